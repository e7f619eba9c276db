"""The personal model's SQLite file. It is created by the first write, never by a read."""

import hashlib
import json
import os
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from ngram_tui.errors import ModelError, reason
from ngram_tui.storage.files.locations import make_private_folder
from ngram_tui.storage.model.file import AFTER_ALL_TEXT

Passage = tuple[str, int]  # a paragraph's tokens, and which copy of it in its file this is
Grams = Callable[[str], Iterable[tuple[str, str]]]

FORMAT_VERSION = 1
_SCHEMA = [
    "CREATE TABLE passages (id INTEGER PRIMARY KEY, text TEXT, copy INTEGER, UNIQUE (text, copy))",
    "CREATE TABLE holdings (source TEXT, passage INTEGER REFERENCES passages ON DELETE CASCADE,"
    " PRIMARY KEY (source, passage)) WITHOUT ROWID",
    "CREATE INDEX holdings_by_passage ON holdings (passage)",
    "CREATE TABLE grams (context TEXT, word TEXT, count INTEGER, PRIMARY KEY (context, word))"
    " WITHOUT ROWID",
    "CREATE INDEX repeated_grams ON grams (context, count) WHERE count > 1",
    "CREATE TABLE contexts (context TEXT PRIMARY KEY, total INTEGER, size INTEGER) WITHOUT ROWID",
    "CREATE TABLE forgotten (digest BLOB PRIMARY KEY) WITHOUT ROWID",
    f"PRAGMA user_version = {FORMAT_VERSION}",
]
_PASSAGES = "SELECT text, copy FROM holdings JOIN passages ON id = passage WHERE "
_PATIENCE = 30  # seconds to wait for another editor's write


class Change(NamedTuple):
    source: str
    held: set[Passage]
    dropped: set[Passage]  # from every source


def _digest(word: str) -> bytes:
    """Stands for a forgotten word, which must not be readable in the file."""
    return hashlib.sha256(word.encode(errors="replace")).digest()


def _storable(source: str) -> str:
    """File names need not be valid Unicode, but SQLite text must."""
    return source.encode(errors="backslashreplace").decode()


class PersonalFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._reader: sqlite3.Connection | None = None
        self._stamp: tuple[int, ...] | None = None
        self._forgotten: set[bytes] = set()

    def close(self) -> None:
        if self._reader:
            self._reader.close()
        self._reader = self._stamp = None

    def has_changed(self) -> bool:
        """Whether the file was made, written to or removed since the last call."""
        try:
            identity = self.path.stat().st_ino
        except OSError:
            identity = None
        if self._stamp and self._stamp == (identity, *self._data_version()):
            return False
        was_open = self._reader is not None
        self.close()
        self._forgotten = set()
        if identity is None:
            return was_open
        self._reader = self._connect()
        version = self._read("PRAGMA user_version")[0][0]
        if not version:  # another process is only just creating it
            self.close()
            return was_open
        self._check(version)
        self._stamp = (identity, *self._data_version())
        self._forgotten = {digest for (digest,) in self._read("SELECT digest FROM forgotten")}
        return True

    def _data_version(self) -> tuple[int, ...]:
        return tuple(self._read("PRAGMA data_version")[0])

    def _check(self, version: int) -> None:
        if version > FORMAT_VERSION:
            raise ModelError(f"{self.path}: written by a newer ngram-tui. Upgrade this one.")

    def is_forgotten(self, word: str) -> bool:
        return bool(self._forgotten) and _digest(word) in self._forgotten

    def totals(self, context: str) -> tuple[int, int]:
        rows = self._read("SELECT total, size FROM contexts WHERE context = ?", context)
        return rows[0] if rows else (0, 0)

    def followers(self, context: str) -> list[tuple[str, int]]:
        return self._read("SELECT word, count FROM grams WHERE context = ?", context)

    def counts(self, context: str, words: Sequence[str]) -> dict[str, int]:
        sql = (
            "SELECT word, count FROM json_each(?) CROSS JOIN grams ON context = ? AND word = value"
        )
        return dict(self._read(sql, json.dumps(words), context))

    def best(self, context: str, prefix: str, limit: int) -> list[str]:
        # A short prefix matches many words, and the commonest are soonest found by count.
        index = "INDEXED BY repeated_grams WHERE count > 1 AND" if len(prefix) < 2 else "WHERE"
        sql = (
            f"SELECT word FROM grams {index} context = ? AND word >= ? AND word < ?"
            " ORDER BY count DESC LIMIT ?"
        )
        rows = self._read(sql, context, prefix or "A", prefix + AFTER_ALL_TEXT, limit)
        return [word for (word,) in rows]

    def sources(self) -> list[tuple[str, int]]:
        """Each source with its number of learned paragraphs."""
        return self._read("SELECT source, count(*) FROM holdings GROUP BY source")

    def passages_of(self, source: str, other: str) -> set[Passage]:
        return set(self._read(_PASSAGES + "source IN (?, ?)", _storable(source), _storable(other)))

    def passages_under(self, source: str) -> set[Passage]:
        """Those of a file, or of everything in a folder or archive."""
        self.has_changed()
        sql = _PASSAGES + "source = ?1 OR substr(source, 1, length(?2)) = ?2"
        return set(self._read(sql, _storable(source), _storable(source.rstrip(os.sep) + os.sep)))

    def update(self, changes: list[Change], grams: Grams, compact: bool = False) -> list[Passage]:
        """Return the passages that no source held before."""
        if not any(held or (dropped and self._reader) for _, held, dropped in changes):
            return []
        with self._writing() as database:
            removed = [
                each for change in changes for each in change.dropped if _remove(database, each)
            ]
            added = [
                each
                for change in changes
                for each in sorted(change.held)
                if _add(database, each, [change.source])
            ]
            lost_words = _recount(database, added, removed, grams)
        if compact or lost_words:
            self._compact()
        return added

    def forget(self, word: str, without_word: Callable[[str], str], grams: Grams) -> None:
        with self._writing() as database:
            database.execute("INSERT OR IGNORE INTO forgotten VALUES (?)", (_digest(word),))
            removed, added = [], []
            for id, text, copy in database.execute("SELECT * FROM passages").fetchall():
                if word in text.lower() and (cleaned := without_word(text)) != text:
                    sql = "SELECT source FROM holdings WHERE passage = ?"
                    sources = [source for (source,) in database.execute(sql, (id,))]
                    _remove(database, (text, copy))
                    removed.append((text, copy))
                    if _add(database, (cleaned, copy), sources):
                        added.append((cleaned, copy))
            _recount(database, added, removed, grams)
        self._compact()

    def allow(self, word: str) -> bool:
        with self._writing() as database:
            sql = "DELETE FROM forgotten WHERE digest = ?"
            return database.execute(sql, (_digest(word),)).rowcount > 0

    def erase_all(self) -> None:
        """Unlearn everything. Forgotten words stay forgotten."""
        if self.path.exists():
            with self._writing() as database:
                for table in ("holdings", "passages", "grams", "contexts"):
                    database.execute(f"DELETE FROM {table}")
            self._compact()

    def _compact(self) -> None:
        """Rewrite the file: even `secure_delete` can leave copies of moved rows in a page."""
        with self._reporting(), closing(self._connect()) as database:
            database.executescript("PRAGMA temp_store = MEMORY; VACUUM")

    def _connect(self) -> sqlite3.Connection:
        with self._reporting():
            return sqlite3.connect(
                f"{self.path.resolve().as_uri()}?mode=rw",
                _PATIENCE,
                isolation_level=None,
                check_same_thread=False,
                uri=True,
            )

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._reporting():
            make_private_folder(self.path.parent)
            self.path.touch(0o600)
            with closing(self._connect()) as database:
                # Without spilling, readers are locked out only while the commit is written.
                database.executescript(
                    "PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON; PRAGMA cache_spill = OFF;"
                    "BEGIN IMMEDIATE"
                )
                version = database.execute("PRAGMA user_version").fetchone()[0]
                self._check(version)
                for statement in () if version else _SCHEMA:
                    database.execute(statement)
                yield database
                database.execute("COMMIT")

    def _read(self, sql: str, *parameters: object) -> list[Any]:
        if self._reader is None:
            return []
        with self._reporting():
            return self._reader.execute(sql, parameters).fetchall()

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            raise ModelError(
                f"{self.path}: cannot use the personal model ({reason(error)}). "
                "If the disk has room and the fault stays, move the file away to start afresh."
            ) from error


def _remove(database: sqlite3.Connection, passage: Passage) -> bool:
    return (
        database.execute("DELETE FROM passages WHERE text = ? AND copy = ?", passage).rowcount > 0
    )


def _add(database: sqlite3.Connection, passage: Passage, sources: list[str]) -> bool:
    is_new = database.execute(
        "INSERT OR IGNORE INTO passages VALUES (NULL, ?, ?)", passage
    ).rowcount
    database.executemany(
        "INSERT OR IGNORE INTO holdings SELECT ?, id FROM passages WHERE text = ? AND copy = ?",
        [(_storable(source), *passage) for source in sources],
    )
    return is_new > 0


def _recount(
    database: sqlite3.Connection, added: list[Passage], removed: list[Passage], grams: Grams
) -> bool:
    """Bring the counts in line with the passages. Return whether any word is now gone."""
    change = Counter(gram for text, _ in added for gram in grams(text))
    change.subtract(Counter(gram for text, _ in removed for gram in grams(text)))
    rows = sorted((*gram, by) for gram, by in change.items() if by)
    database.executemany(
        "INSERT INTO grams VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET count = count + ?3", rows
    )
    sql = "DELETE FROM grams WHERE context = ? AND word = ? AND count <= 0"
    emptied = [row[0] for row in rows if row[2] < 0 and database.execute(sql, row[:2]).rowcount]
    database.executemany("DELETE FROM contexts WHERE context = ?", zip(emptied))
    database.executemany(
        "INSERT OR REPLACE INTO contexts SELECT context, sum(count), count(*) FROM grams"
        " WHERE context = ? GROUP BY context",
        zip(dict.fromkeys(context for context, _, _ in rows)),
    )
    return "" in emptied
