"""Opens SQLite files by path."""

import sqlite3
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any

from ngram_tui.storage.files.locations import real

if TYPE_CHECKING:
    from sqlite_utils import Database


def file_uri(absolute: PurePath) -> str:
    """SQLite refuses a host in a URI, so that of a Windows share goes into the path."""
    rest = absolute.as_uri().removeprefix("file:")
    return f"file:{rest}" if rest.startswith("///") else f"file://{rest}"


def connect(path: Path, query: str = "mode=rw", **options: Any) -> sqlite3.Connection:
    """The file must exist. Transactions are explicit, and the connection may change threads."""
    connection: sqlite3.Connection = sqlite3.connect(
        f"{file_uri(real(path))}?{query}",
        uri=True,
        isolation_level=None,
        check_same_thread=False,
        **options,
    )
    return connection


def schema_editor(connection: sqlite3.Connection) -> "Database":
    """For creating and migrating tables. The import takes 90 ms, so no key or start calls this."""
    from sqlite_utils import Database

    return Database(connection, execute_plugins=False)
