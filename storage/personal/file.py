"""Reads the personal model's counts. That never creates the file, and never waits for a write."""

import json
import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ngram_tui.errors import DamagedError, ModelError
from ngram_tui.notices import tell
from ngram_tui.storage.files.damage import set_aside
from ngram_tui.storage.model.file import AFTER_ALL_TEXT
from ngram_tui.storage.personal import sentences
from ngram_tui.storage.personal.connection import digest, open_file, reporting, version_of

AFTER_DAMAGE = "Learning starts afresh, and forgotten words must be forgotten again."


class PersonalFile:
    """A file that cannot be read counts as empty, after one notice."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: sqlite3.Connection | None = None
        self._inode: int | None = None  # of the file that is open, or that could not be read
        self._data_version: list[Any] = []
        self._forgotten: set[bytes] = set()
        self.snippets: dict[str, str] = {}
        self.snippet_names: list[str] = []  # in order, so that a beginning is soon found
        self.version = self.sentence_count = 0  # the version is 0 if there is no file

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def has_changed(self) -> bool:
        """Whether the file was made, written to or removed since the last call."""
        try:
            inode = self.path.stat().st_ino
        except OSError:
            inode = None
        is_another_file = inode != self._inode
        if is_another_file:
            self.close()
            self._inode, self._forgotten = inode, set()
            if inode is not None:
                self._open()
        previous, self._data_version = self._data_version, self._read("PRAGMA data_version")
        if not is_another_file and previous == self._data_version:
            return False
        if self._connection:
            self._forgotten = {each for (each,) in self._read("SELECT digest FROM forgotten")}
        self.version = next((each for (each,) in self._read("PRAGMA user_version")), 0)
        self.snippets = dict(self._rows_of("snippets"))
        self.snippet_names = list(self.snippets)
        self.sentence_count = sentences.number(self._read) if self.version > 2 else 0
        return True

    def _open(self) -> None:
        try:
            with reporting(self.path):
                self._connection = open_file(self.path)
                if not version_of(self.path, self._connection):  # it is only just being made
                    self.close()
                    self._inode = None
        except ModelError as error:
            self._give_up(error)

    def _give_up(self, error: ModelError) -> None:
        self.close()
        if isinstance(error, DamagedError):
            set_aside(self.path, AFTER_DAMAGE)
        else:
            tell(f"{error} Suggestions go on without it.", is_fault=True)

    def _rows_of(self, table: str) -> list[Any]:
        """For the tables of added words and snippets, which a file of version 1 lacks."""
        has_table = self.version > 1
        return self._read(f"SELECT * FROM {table} ORDER BY 1") if has_table else []

    def added(self) -> dict[str, str]:
        """Each added word with its spelling."""
        return dict(self._rows_of("added"))

    def is_forgotten(self, word: str) -> bool:
        return bool(self._forgotten) and digest(word) in self._forgotten

    def totals(self, context: str) -> tuple[int, int]:
        """How often a context was seen, and how many different words followed it."""
        rows = self._read("SELECT total + 0, size + 0 FROM contexts WHERE context = ?", context)
        return rows[0] if rows and all(rows[0]) else (0, 0)

    def followers(self, context: str) -> list[tuple[str, int]]:
        return self._read("SELECT word, count FROM grams WHERE context = ?", context)

    def counts(self, context: str, words: Sequence[str]) -> dict[str, int]:
        sql = (
            "SELECT word, count FROM json_each(?) CROSS JOIN grams ON context = ? AND word = value"
        )
        return dict(self._read(sql, json.dumps(words), context))

    def best(self, context: str, prefix: str, limit: int) -> list[str]:
        """The commonest words after a context that begin with a prefix."""
        # A short prefix matches many words, and the commonest are soonest found by count.
        index = "INDEXED BY repeated_grams WHERE count > 1 AND" if len(prefix) < 2 else "WHERE"
        sql = (
            f"SELECT word FROM grams {index} context = ? AND word >= ? AND word < ?"
            " ORDER BY count DESC LIMIT ?"
        )
        rows = self._read(sql, context, prefix or "A", prefix + AFTER_ALL_TEXT, limit)
        return [word for (word,) in rows]

    def sentences(self, cue: str, limit: int) -> list[tuple[str, float]]:
        cue = cue.encode(errors="replace").decode()
        return sentences.best(self._read, cue, limit) if self.sentence_count else []

    def begun(self, prefixes: Sequence[str]) -> list[str]:
        """The prefixes that some learned word begins with."""
        sql = (
            "SELECT value FROM json_each(?) WHERE EXISTS"
            " (SELECT 1 FROM grams WHERE context = '' AND word >= value AND word < value || ?)"
        )
        return [text for (text,) in self._read(sql, json.dumps(prefixes), AFTER_ALL_TEXT)]

    def _read(self, sql: str, *parameters: object) -> list[Any]:
        if self._connection:
            try:
                with reporting(self.path):
                    return self._connection.execute(sql, parameters).fetchall()
            except ModelError as error:
                self._give_up(error)
        return []
