"""Recovery copies of unsaved text. Each editor keeps its own locked for as long as it runs.

The lock is SQLite's exclusive one. It is portable, and the system drops it when its holder dies.
"""

import hashlib
import os
import sqlite3
import tempfile
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from ngram_tui.errors import SaveError, reason
from ngram_tui.storage.files import locations
from ngram_tui.storage.files.damage import set_aside
from ngram_tui.storage.files.database import connect
from ngram_tui.storage.files.text_file import TextFile

_EMPTY_DATABASE = 4096  # bytes


def _hash(line: str) -> str:
    return hashlib.sha256(line.strip().encode(errors="surrogatepass")).hexdigest()[:16]


class Copy(NamedTuple):
    file: TextFile
    text: str
    private_hashes: frozenset[str]  # of the lines that were written in private mode

    def is_private(self, line: str) -> bool:
        return bool(self.private_hashes and line) and _hash(line) in self.private_hashes


def _claim(path: Path) -> sqlite3.Connection | None:
    """Open a copy and lock it until closed. None if it is gone, or another editor has it."""
    try:
        connection = connect(path, timeout=0)
    except sqlite3.OperationalError:
        return None
    try:
        # With a journal, a kill in mid-write leaves the previous text.
        connection.executescript(
            "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = TRUNCATE;"
            "PRAGMA secure_delete = ON; BEGIN EXCLUSIVE; COMMIT"
        )
    except (sqlite3.DatabaseError, ValueError) as error:  # reading will report any damage
        if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_BUSY:
            connection.close()
            return None
    return connection


def _read(connection: sqlite3.Connection) -> Copy | None:
    with suppress(sqlite3.Error, ValueError, LookupError, TypeError, AttributeError, MemoryError):
        [(_, path, codec, has_byte_order_mark, digest, text, *private)] = connection.execute(
            "SELECT * FROM draft"
        )
        file = TextFile(
            Path(os.fsdecode(path)) if path else None, codec, bool(has_byte_order_mark), digest
        )
        file.encode("")  # this fails if damage has changed the codec's name
        if not (path and b"\0" in path):
            return Copy(
                file, text.decode(errors="surrogatepass"), frozenset(" ".join(private).split())
            )
    return None


def abandoned() -> list[tuple[Path, TextFile]]:
    """The copies that no running editor holds, newest first, each with its document's file."""
    found = []
    for path in locations.recovery_folder().glob("*.db"):
        if connection := _claim(path):
            with closing(connection), suppress(FileNotFoundError):
                copy, status = _read(connection), path.stat()
                if copy:
                    found.append((status.st_mtime, path, copy.file))
                elif status.st_size > _EMPTY_DATABASE:
                    connection.close()
                    set_aside(path, "It was a copy of unsaved text, which may still be read in it.")
    return [(path, file) for _, path, file in sorted(found, key=lambda row: -row[0])]


class Recovery:
    def __init__(self) -> None:
        self._held: tuple[Path, sqlite3.Connection] | None = None

    def adopt(self, path: Path) -> Copy | None:
        """Take over an abandoned copy, and return what it holds."""
        self.discard()
        if (connection := _claim(path)) is None:
            return None
        self._held = path, connection
        return _read(connection)

    def keep(self, file: TextFile, parts: Iterable[str], private_lines: Iterable[str]) -> None:
        text = b"".join([part.encode(errors="surrogatepass") for part in parts])
        path = os.fsencode(locations.real(file.path)) if file.path else None
        hashes = " ".join(set(map(_hash, private_lines)))
        row = path, file.codec, file.has_byte_order_mark, file.digest, text, hashes
        try:
            _, connection = self._held = self._held or self._create()
            # This is plain SQL, since importing sqlite-utils would hold up the keys. Making the
            # table anew also migrates an adopted copy from an earlier release.
            with connection:
                connection.execute("BEGIN")
                connection.execute("DROP TABLE IF EXISTS draft")
                connection.execute(
                    "CREATE TABLE draft (id, path, codec, mark, digest, text, private)"
                )
                connection.execute("INSERT INTO draft VALUES (1, ?, ?, ?, ?, ?, ?)", row)
        except (OSError, sqlite3.Error) as error:
            raise SaveError(
                f"{locations.recovery_folder()}: cannot keep a recovery copy ({reason(error)}). "
                "Save often."
            ) from error

    def _create(self) -> tuple[Path, sqlite3.Connection]:
        locations.make_private_folder(locations.recovery_folder())
        handle, name = tempfile.mkstemp(".db", dir=locations.recovery_folder())
        os.close(handle)
        if (connection := _claim(Path(name))) is None:
            raise OSError("the new copy is locked")
        return Path(name), connection

    def discard(self) -> None:
        if self._held:
            path = self._held[0]
            self.release()
            for each in (path, Path(f"{path}-journal")):
                each.unlink(missing_ok=True)

    def release(self) -> None:
        """Leave the copy for the next editor."""
        if self._held:
            self._held[1].close()
            self._held = None
