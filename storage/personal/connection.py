"""What reading and writing the personal model share: opening it, and reporting its faults."""

import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ngram_tui.errors import DamagedError, ModelError, reason
from ngram_tui.storage.files.database import connect
from ngram_tui.storage.personal.schema import FORMAT_VERSION

_BUSY_SECONDS = 600  # how long a writer waits for another; readers never wait
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
# Parts of the messages that a damaged byte causes in a text, in the schema, or in the header.
_SIGNS_OF_DAMAGE = ("decode", "no such column", "no such index", "unsupported file format")


def digest(word: str) -> bytes:
    """The hash that is stored for a forgotten word, which must not be readable in the file."""
    return hashlib.sha256(word.encode(errors="replace")).digest()


def open_file(path: Path) -> sqlite3.Connection:
    return connect(path, timeout=_BUSY_SECONDS)


def version_of(path: Path, connection: sqlite3.Connection) -> int:
    """The file's format version, or 0 if it has no tables yet."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT_VERSION:
        raise ModelError(f"{path}: written by a newer ngram-tui. Upgrade this one.")
    return version


@contextmanager
def reporting(path: Path) -> Iterator[None]:
    """Turn the errors of SQLite and the system into errors for the user."""
    try:
        yield
    except (OSError, sqlite3.Error, UnicodeDecodeError) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in _DAMAGE or any(sign in str(error) for sign in _SIGNS_OF_DAMAGE):
            raise DamagedError(f"{path}: the personal model was damaged. Try again.") from error
        raise ModelError(f"{path}: cannot use the personal model ({reason(error)}).") from error
