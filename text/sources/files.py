"""Finds the files in a source: through folders, archives and compression, as streams."""

import bz2
import gzip
import lzma
import os
import sys
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path
from typing import IO, Any

from ngram_tui.errors import SourceError, UnreadableError, reason
from ngram_tui.progress import Report, silent
from ngram_tui.storage.files.locations import real
from ngram_tui.storage.files.sensitive import holds_secrets
from ngram_tui.text.sources.options import ReadOptions
from ngram_tui.text.sources.skipped import Skipped

BLOCK = 1 << 20
# Prose packs about threefold. Whatever unpacks to more than both limits is taken for a bomb.
MOST_EXPANSION, ALWAYS_ALLOWED = 100, 100_000_000
_DECOMPRESSORS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
}
_SHORT_SUFFIXES = {".tgz": ".gz", ".tbz": ".bz2", ".tbz2": ".bz2", ".txz": ".xz"}  # of a tar
PACKED = (".zip", ".tar", *_DECOMPRESSORS, *_SHORT_SUFFIXES)
_DEEPEST = 3  # archives inside one another; one that holds itself would never end
_MAILDIR = ("cur", "new")  # where its messages are
SECRETS = "as a file of secrets"  # the reason that the summary gives
FAULTS = (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError)


@dataclass
class File:
    name: str  # for messages
    suffix: str  # of its format, such as .txt for a.txt.gz
    blocks: Iterator[bytes]
    is_member: bool = False  # found in a folder or archive, not named by the user


@contextmanager
def reading(name: str) -> Iterator[None]:
    try:
        yield
    except (*FAULTS, NotImplementedError, UnicodeDecodeError) as error:
        raise UnreadableError(
            f"{name}: cannot be read ({reason(error)}). Check the path, and that the file is whole."
        ) from error


def _is_hidden(part: str) -> bool:
    return (part.startswith((".", "~$")) and part not in (".", "..")) or part == "__MACOSX"


def _is_maildir(folder: str) -> bool:
    """A Maildir's subfolders, such as ".Sent", look hidden but must be read."""
    return all(os.path.isdir(Path(folder, name)) for name in _MAILDIR)  # noqa: PTH112


def _is_file_of_secrets(name: str) -> bool:
    path = Path(name)
    return holds_secrets(path) or (
        path.suffix.lower() in PACKED and holds_secrets(path.parent / path.stem)
    )


def refuse_bomb(name: str, packed: int, unpacked: int) -> None:
    if unpacked > max(ALWAYS_ALLOWED, MOST_EXPANSION * packed):
        raise SourceError(
            f"{name}: expands past {ALWAYS_ALLOWED // 10**6} MB and more than "
            f"{MOST_EXPANSION}-fold, which text does not. If you trust it, unpack it first."
        )


class Finder:
    def __init__(
        self, options: ReadOptions, report: Report, skipped: Skipped, taken: set[Path]
    ) -> None:
        """A folder passes over the files in `taken`, which are read elsewhere, and adds its own."""
        self._include, self._skips_secrets = options.include, not options.verbatim
        self._report, self._skipped, self._taken = report, skipped, taken
        self._unpacked = 0
        self._on_block: Callable[[], None] = lambda: None

    def files(self, source: Path | None) -> Iterator[File]:
        """Yield each file in a source. A source of None stands for standard input."""
        if source is None:
            self._on_block = lambda: self._report("Reading", None)
            yield File(
                "standard input", "", self._blocks("standard input", sys.stdin.buffer), False
            )
            return
        with reading(str(source)):
            is_folder = source.is_dir()
            paths = list(self._walk(str(source), "")) if is_folder else [str(source)]
        for place, path in enumerate(paths):
            with reading(path), open(path, "rb") as stream:  # noqa: PTH123
                self._unpacked, self._on_block = 0, self._watcher(path, stream, place, len(paths))
                yield from self._open(path, path.lower(), stream, is_folder)

    def _watcher(self, name: str, stream: IO[bytes], place: int, files: int) -> Callable[[], None]:
        size = os.fstat(stream.fileno()).st_size

        def on_block() -> None:
            read = stream.tell() if size else self._unpacked  # a pipe has neither size nor place
            refuse_bomb(name, read, self._unpacked)
            self._report("Reading", (place + read / size) / files if size else None)

        return on_block

    def _walk(self, folder: str, relative: str) -> Iterator[str]:
        for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
            if _is_hidden(entry.name) and not _is_maildir(entry.path):
                self._skipped.add("hidden", entry.path)
            elif entry.name == "tmp" and _is_maildir(folder):
                continue  # mail that is still being delivered
            elif entry.is_dir(follow_symlinks=False):
                yield from self._walk(entry.path, f"{relative}{entry.name}/")
            elif not entry.is_file():
                self._skipped.add("linked or special", entry.path)
            elif not self._is_included(relative + entry.name):
                continue
            elif (path := real(Path(entry.path))) in self._taken:
                self._skipped.add("as counted already", entry.path)
            else:
                self._taken.add(path)
                yield entry.path

    def _is_included(self, path: str) -> bool:
        name = path.rpartition("/")[2]
        return not self._include or any(
            fnmatch(path, pattern) or fnmatch(name, pattern) for pattern in self._include
        )

    def _open(
        self, name: str, rest: str, stream: IO[bytes], is_member: bool, depth: int = 0
    ) -> Iterator[File]:
        """Unpack a stream. `rest` is its lower-case name, less the suffixes already unpacked."""
        stem, suffix = os.path.splitext(rest)  # noqa: PTH122
        if suffix in _SHORT_SUFFIXES:
            stem, suffix = f"{stem}.tar", _SHORT_SUFFIXES[suffix]
        if self._skips_secrets and _is_file_of_secrets(name):
            self._skipped.add(SECRETS, name)
        elif suffix in _DECOMPRESSORS:
            with _DECOMPRESSORS[suffix](stream) as unpacked:
                yield from self._open(name, stem, unpacked, is_member, depth)
        elif suffix not in (".zip", ".tar"):
            yield File(name, suffix, self._blocks(name, stream), is_member)
        elif depth >= _DEEPEST:
            self._skipped.add("as too deep in archives", name)
        elif depth:
            # A zip is read from its end, and the outer archive may be a stream.
            with tempfile.TemporaryFile() as copy:
                copy.writelines(self._blocks(name, stream))
                copy.seek(0)
                try:
                    yield from self._members(name, suffix, copy, depth)
                except (zipfile.BadZipFile, tarfile.TarError):
                    self._skipped.add("damaged", name)
        else:
            yield from self._members(name, suffix, stream, depth)

    def _members(self, name: str, suffix: str, stream: IO[bytes], depth: int) -> Iterator[File]:
        members = self._zip_members if suffix == ".zip" else self._tar_members
        for path, member in members(name, stream):
            with member:
                yield from self._open(f"{name}/{path}", path.lower(), member, True, depth + 1)

    def _is_wanted(self, archive: str, path: str) -> bool:
        parts = path.split("/")
        if len(parts) > 2 and parts[-2] in _MAILDIR:
            del parts[-3]
        if any(map(_is_hidden, parts)):
            self._skipped.add("hidden", f"{archive}/{path}")
            return False
        return self._is_included(path)

    def _zip_members(self, name: str, stream: IO[bytes]) -> Iterator[tuple[str, IO[bytes]]]:
        with zipfile.ZipFile(stream) as archive:
            members = [
                m
                for m in archive.infolist()
                if not m.is_dir() and self._is_wanted(name, m.filename)
            ]
            packed = min(sum(m.compress_size for m in members), stream.seek(0, os.SEEK_END))
            refuse_bomb(name, packed, sum(member.file_size for member in members))
            for member in sorted(members, key=lambda member: member.filename.split("/")):
                if member.flag_bits & 1:
                    raise SourceError(f"{name}: it has a password. Unpack it first.")
                yield member.filename, archive.open(member)

    def _tar_members(self, name: str, stream: IO[bytes]) -> Iterator[tuple[str, IO[bytes]]]:
        with tarfile.open(fileobj=stream, mode="r|") as archive:
            for member in archive:
                is_wanted = member.isfile() and self._is_wanted(name, member.name)
                if is_wanted and (found := archive.extractfile(member)):
                    yield member.name, found

    def _blocks(self, name: str, stream: IO[bytes]) -> Iterator[bytes]:
        with reading(name):
            while block := stream.read(BLOCK):
                self._unpacked += len(block)
                self._on_block()
                yield block


def files_in(path: Path, report: Report = silent) -> Iterator[File]:
    """The files in a folder or archive, or else the file itself, for a reader of data."""
    return Finder(ReadOptions(verbatim=True), report, Skipped(), set()).files(path)
