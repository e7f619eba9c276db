"""Tells the file of a running process from one that a killed process left behind.

SQLite's exclusive lock serves: it is portable, and the system drops it when its holder dies.
"""

import sqlite3
from pathlib import Path

from ngram_tui.storage.files.database import connect


def claim(path: Path, journal: str = "OFF") -> sqlite3.Connection | None:
    """Open a database and lock it until closed. None if it is gone, or another process has it."""
    try:
        connection = connect(path, timeout=0)
    except sqlite3.OperationalError:
        return None
    try:
        connection.executescript(
            f"PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = {journal};"
            "BEGIN EXCLUSIVE; COMMIT"
        )
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            connection.close()
            return None
        # A half-written file is no valid database, and nobody holds it.
    return connection


def remove_abandoned(folder: Path, pattern: str) -> None:
    for path in folder.glob(pattern):
        if connection := claim(path):
            connection.close()
            path.unlink(missing_ok=True)
