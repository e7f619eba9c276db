"""A writer's file: read exactly, and written back exactly and atomically."""

import hashlib
import os
import shutil
import stat
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from ngram_tui.errors import BinaryFileError, ChangedOnDiskError, SaveError, SourceError, reason
from ngram_tui.storage.files.atomic import replacing
from ngram_tui.storage.files.decoding import decode, has_byte_order_mark

LARGEST = 20_000_000  # bytes; War and Peace has 3.3 million


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


@dataclass(frozen=True)
class TextFile:
    path: Path | None = None
    codec: str = "utf-8"
    has_byte_order_mark: bool = False
    digest: str | None = None  # of the bytes last read or written; None if there were none

    @property
    def name(self) -> str:
        return self.path.name if self.path else "Untitled"

    def encode(self, text: str) -> bytes:
        try:
            return ("\ufeff" * self.has_byte_order_mark + text).encode(self.codec)
        except UnicodeEncodeError as error:
            line, character = text.count("\n", 0, error.start) + 1, error.object[error.start]
            raise SaveError(
                f"{self.path or self.name}: {self.codec} cannot hold “{character}” in line {line}.",
                needs_utf8=True,
            ) from error

    def save(self, text: str, overwrite: bool = False) -> "TextFile":
        """Unless told to overwrite, refuse if another program has written the file."""
        assert self.path
        data = self.encode(text)
        try:
            _decoded(self.path, data, self.codec)
        except BinaryFileError as error:
            raise SaveError(
                "Not saved, since it would not open again: it looks like binary data. "
                "Delete its control characters, which show as symbols such as ␇."
            ) from error
        except SourceError as error:
            raise SaveError(f"Not saved, since it would not open again. {error}") from error
        try:
            existing = self.path.stat() if self.path.exists() else None
            if existing:
                self._check_replaceable(self.path, existing, overwrite)
            with replacing(self.path) as scratch:
                if existing:
                    _inherit(self.path, existing, scratch)
                else:
                    scratch.chmod(0o666 & ~_umask())
                scratch.write_bytes(data)
        except OSError as error:
            raise SaveError(f"{self.path}: cannot be saved ({reason(error)}).") from error
        return replace(self, digest=_digest(data))

    def _check_replaceable(self, path: Path, existing: os.stat_result, overwrite: bool) -> None:
        if not stat.S_ISREG(existing.st_mode):
            raise SaveError(f"{path}: is not an ordinary file.")
        # Renaming would replace even a read-only file.
        if not (existing.st_mode & 0o222 and os.access(path, os.W_OK)):
            raise SaveError(f"{path}: is read-only.")
        if not overwrite and (
            existing.st_size > 4 * LARGEST or _digest(path.read_bytes()) != self.digest
        ):
            happened = "was changed by another program" if self.digest else "already exists"
            raise ChangedOnDiskError(f"{path} {happened}.")


def _umask() -> int:
    mask = os.umask(0o077)
    os.umask(mask)
    return mask


def _inherit(original: Path, status: os.stat_result, scratch: Path) -> None:
    """Give the new file the original's owner and permissions, as far as that is allowed."""
    if hasattr(os, "chown"):
        for owner in (-1, status.st_uid):  # the group may be allowed where the owner is not
            with suppress(PermissionError):
                os.chown(scratch, owner, status.st_gid)
    shutil.copystat(original, scratch)


def _decoded(path: Path | str, data: bytes, encoding: str) -> tuple[str, str]:
    """The text and its codec. Saving calls this too, so that every saved file opens again."""
    if len(data) > LARGEST:
        raise SourceError(f"{path}: is larger than the editor's {LARGEST // 10**6} MB. Split it.")
    pieces, codec = decode(str(path), [data], encoding)
    return "".join(pieces), codec


def load(path: Path, encoding: str = "utf-8") -> tuple[TextFile, str]:
    """A file and its text. A file that does not exist yet is empty."""
    data = None
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise SourceError(f"{path}: is not an ordinary file. Name a text file.")
        with path.open("rb") as opened:
            data = opened.read(LARGEST + 1)
    except FileNotFoundError:
        pass
    except OSError as error:
        raise SourceError(f"{path}: cannot be read ({reason(error)}). Check the path.") from error
    file, text = from_bytes(path, data or b"", encoding)
    return replace(file, path=path, digest=None if data is None else _digest(data)), text


def from_bytes(origin: Path | str, data: bytes, encoding: str) -> tuple[TextFile, str]:
    """A text, and how to write it back unchanged. `origin` names the data in messages."""
    text, codec = _decoded(origin, data, encoding)
    file = TextFile(None, codec, has_byte_order_mark(data))
    if file.encode(text) != data:
        raise SourceError(
            f"{origin}: could not be saved unchanged as {codec}. Convert it to UTF-8."
        )
    return file, text
