"""Private copies of unsaved text. Each editor keeps its own locked for as long as it runs."""

import os
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from ngram_tui.errors import SaveError, reason
from ngram_tui.storage.files import locations
from ngram_tui.storage.files.locks import claim
from ngram_tui.storage.files.text_file import TextFile

_JOURNAL = "TRUNCATE"  # a kill in mid-write must leave the previous copy


def _read(connection: sqlite3.Connection) -> tuple[TextFile, str] | None:
    with suppress(sqlite3.DatabaseError):
        for _, path, codec, has_mark, digest, text in connection.execute("SELECT * FROM draft"):
            file = TextFile(
                Path(os.fsdecode(path)) if path else None, codec, bool(has_mark), digest
            )
            return file, text.decode(errors="surrogatepass")
    return None


def abandoned() -> list[tuple[Path, TextFile]]:
    """The copies that no running editor holds, newest first, each with the file that it is of."""
    found = []
    for path in locations.recovery_folder().glob("*.db"):
        if connection := claim(path, _JOURNAL):
            with closing(connection):
                if draft := _read(connection):
                    found.append((path.stat().st_mtime, path, draft[0]))
    return [(path, file) for _, path, file in sorted(found, key=lambda row: -row[0])]


class Recovery:
    def __init__(self) -> None:
        self._held: tuple[Path, sqlite3.Connection] | None = None

    def adopt(self, path: Path) -> tuple[TextFile, str] | None:
        """Take over an abandoned copy, and return what it holds."""
        self.discard()
        if (connection := claim(path, _JOURNAL)) is None:
            return None
        self._held = path, connection
        return _read(connection)

    def keep(self, file: TextFile, text: str) -> None:
        path = os.fsencode(file.path.resolve()) if file.path else None
        row = path, file.codec, file.has_mark, file.digest, text.encode(errors="surrogatepass")
        try:
            self._held = self._held or self._create()
            self._held[1].execute(
                "REPLACE INTO draft VALUES (1, ?, ?, ?, ?, ?)",
                row,
            )
        except (OSError, sqlite3.Error) as error:
            raise SaveError(
                f"{locations.recovery_folder()}: cannot keep a recovery copy ({reason(error)}). "
                "Save often."
            ) from error

    def _create(self) -> tuple[Path, sqlite3.Connection]:
        locations.make_private_folder(locations.recovery_folder())
        handle, name = tempfile.mkstemp(".db", dir=locations.recovery_folder())
        os.close(handle)
        if (connection := claim(Path(name), _JOURNAL)) is None:
            raise OSError("the new copy is locked")
        connection.execute("CREATE TABLE draft (id PRIMARY KEY, path, codec, mark, digest, text)")
        return Path(name), connection

    def discard(self) -> None:
        if self._held:
            (path, connection), self._held = self._held, None
            connection.close()
            path.unlink(missing_ok=True)
            Path(f"{path}-journal").unlink(missing_ok=True)

    def release(self) -> None:
        """Leave the copy for the next editor."""
        if self._held:
            self._held[1].close()
            self._held = None
