"""Changes the personal model, a transaction at a time."""

import os
import sqlite3
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from ngram_tui.errors import ModelError, reason
from ngram_tui.storage.files.locations import make_private_folder
from ngram_tui.storage.personal import sentences
from ngram_tui.storage.personal.connection import digest, open_file, reporting, version_of
from ngram_tui.storage.personal.schema import FORMAT_VERSION, migrate

_SWITCH_ATTEMPTS, _SWITCH_PAUSE = 200, 0.02
# This empty table exists from a removal's commit until no trace of the removed text is left.
_REWRITE_DUE = "rewrite_due"


@dataclass
class Learned:
    """What was learned from one file."""

    source: str
    family: int = 0  # shared by drafts and copies of one text; 0 for a family of its own
    fingerprint: bytes | None = None  # of the file's whole text, even what was not learned
    paragraphs: Counter[str] = field(default_factory=Counter)  # tokens, with spaces between


def storable(source: str) -> str:
    """File names need not be valid Unicode, but SQLite text must."""
    return source.encode(errors="backslashreplace").decode()


def _is_rewrite_due(connection: sqlite3.Connection) -> bool:
    sql = "SELECT count(*) FROM sqlite_master WHERE name = ?"
    return bool(connection.execute(sql, (_REWRITE_DUE,)).fetchone()[0])


class PersonalWriter:
    def __init__(self, connection: sqlite3.Connection, found_version: int) -> None:
        self._connection = connection
        self._run, self._run_many = connection.execute, connection.executemany
        self.found_version = found_version  # before any migration
        self.has_unfinished_removal = _is_rewrite_due(connection)

    def _documents(self, condition: str, *parameters: object) -> list[Learned]:
        sql = f"SELECT id, source, family, fingerprint FROM documents WHERE {condition}"
        paragraphs = "SELECT text, copies FROM paragraphs WHERE document = ?"
        return [
            Learned(source, family, fingerprint, Counter(dict(self._run(paragraphs, (id,)))))
            for id, source, family, fingerprint in self._run(sql, parameters).fetchall()
        ]

    def all(self) -> list[Learned]:
        return self._documents("1")

    def of_source(self, source: str) -> Learned | None:
        return next(iter(self._documents("source = ?", storable(source))), None)

    def with_fingerprint(self, fingerprint: bytes) -> Learned | None:
        return next(iter(self._documents("fingerprint = ? LIMIT 1", fingerprint)), None)

    def family(self, family: int) -> list[Learned]:
        return self._documents("family = ?", family)

    def under(self, source: str) -> list[Learned]:
        """What was learned from a file, or from everything in a folder or an archive."""
        folder = storable(source.rstrip(os.sep) + os.sep)
        after_folder = folder[:-1] + chr(ord(os.sep) + 1)  # a range lets the index find them
        condition = "source = ? OR (source >= ? AND source < ?)"
        return self._documents(condition, storable(source), folder, after_folder)

    def sizes(self) -> list[tuple[str, int]]:
        """Each source with its number of learned paragraphs."""
        sql = (
            "SELECT source, sum(copies) FROM documents JOIN paragraphs ON document = id GROUP BY 1"
        )
        return self._run(sql).fetchall()

    def store(self, new: Learned, old: Learned | None) -> None:
        """Store a document over `old`, its stored version. One with no paragraphs is removed."""
        source, held = storable(new.source), old.paragraphs if old else Counter()
        if not new.family:
            [(new.family,)] = self._run("SELECT coalesce(max(family), 0) + 1 FROM documents")
        self._run(
            "INSERT INTO documents VALUES (NULL, ?1, ?2, ?3)"
            " ON CONFLICT (source) DO UPDATE SET family = ?2, fingerprint = ?3",
            (source, new.family, new.fingerprint),
        )
        [(id,)] = self._run("SELECT id FROM documents WHERE source = ?", (source,))
        self._run_many(
            "DELETE FROM paragraphs WHERE document = ? AND text = ?",
            [(id, text) for text in held if text not in new.paragraphs],
        )
        self._run_many(
            "REPLACE INTO paragraphs VALUES (?, ?, ?)",
            sorted((id, *row) for row in new.paragraphs.items() if held[row[0]] != row[1]),
        )
        if not new.paragraphs:
            self._run("DELETE FROM documents WHERE id = ?", (id,))

    def add_counts(self, change: Counter[tuple[str, str]]) -> None:
        rows = sorted((*gram, by) for gram, by in change.items() if by)
        self._run_many(
            "INSERT INTO grams VALUES (?1, ?2, ?3)"
            " ON CONFLICT (context, word) DO UPDATE SET count = count + ?3",
            rows,
        )
        lowered = [row[:2] for row in rows if row[2] < 0]
        self._run_many("DELETE FROM grams WHERE context = ? AND word = ? AND count <= 0", lowered)
        self._run_many("DELETE FROM contexts WHERE context = ?", {row[:1] for row in lowered})
        self._run_many(
            "REPLACE INTO contexts SELECT context, sum(count), count(*) FROM grams"
            " WHERE context = ? GROUP BY context",
            dict.fromkeys(row[:1] for row in rows),
        )

    def add_sentences(self, change: Counter[str], cues_of: Callable[[str], Iterable[str]]) -> None:
        sentences.change_counts(self._connection, change, cues_of)

    def forget(self, words: Iterable[str]) -> None:
        self.forget_digests(map(digest, words))

    def forget_digests(self, digests: Iterable[bytes]) -> None:
        self._run_many("REPLACE INTO forgotten VALUES (?)", zip(digests))

    def forgotten(self) -> set[bytes]:
        return {each for (each,) in self._run("SELECT digest FROM forgotten")}

    def allow(self, words: Iterable[str]) -> bool:
        sql = "DELETE FROM forgotten WHERE digest = ?"
        return self._run_many(sql, zip(map(digest, words))).rowcount > 0

    def added(self) -> dict[str, str]:
        return dict(self._run("SELECT word, spelling FROM added"))

    def store_added(self, words: dict[str, str]) -> None:
        self._run("DELETE FROM added")
        self._run_many("INSERT INTO added VALUES (?, ?)", sorted(words.items()))

    def snippets(self) -> dict[str, str]:
        return dict(self._run("SELECT name, text FROM snippets ORDER BY name"))

    def set_snippet(self, name: str, text: str) -> None:
        self._run("REPLACE INTO snippets VALUES (?, ?)", (name, text))

    def remove_snippet(self, name: str) -> bool:
        return self._run("DELETE FROM snippets WHERE name = ?", (name,)).rowcount > 0

    def erase_counts(self) -> None:
        self._erase("grams", "contexts", "sentences", "cues")

    def erase_all(self) -> None:
        self._erase("documents", "paragraphs", "grams", "contexts", "sentences", "cues", "added")

    def _erase(self, *tables: str) -> None:
        for table in tables:
            self._run(f"DELETE FROM {table}")


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    """With the log, no reader has to wait for a writer.

    If two processes switch to it at the same time, SQLite fails one at once, so this tries again.
    """
    for attempt in reversed(range(_SWITCH_ATTEMPTS)):
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or not attempt:
                raise
            time.sleep(_SWITCH_PAUSE)


def _empty_log(connection: sqlite3.Connection) -> None:
    [(is_blocked, *_)] = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    if is_blocked:
        raise sqlite3.OperationalError("another program is reading it")


def _rewrite(path: Path, connection: sqlite3.Connection) -> None:
    """Even with `secure_delete`, a page can keep copies of moved rows, and the log old pages."""
    try:
        connection.execute("VACUUM")
        _empty_log(connection)
        connection.execute(f"DROP TABLE IF EXISTS {_REWRITE_DUE}")
    except sqlite3.OperationalError as error:
        raise ModelError(
            f"{path}: the text is removed and will not be suggested, but it may still be read in "
            f"the file, which could not be rewritten ({reason(error)}). "
            "Make room on the disk, and do the same again to finish."
        ) from error


@contextmanager
def writing(path: Path, leaves_no_trace: bool = False) -> Iterator[PersonalWriter]:
    """One transaction. The file is created or migrated first, if it needs to be."""
    with reporting(path):
        make_private_folder(path.parent)
        path.touch(0o600)
        with closing(open_file(path)) as connection:
            version_of(path, connection)
            _use_write_ahead_log(connection)
            connection.executescript(
                "PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY; PRAGMA cache_size = -64000;"
                "BEGIN IMMEDIATE"
            )
            if (version := version_of(path, connection)) < FORMAT_VERSION:
                migrate(connection)
            yield PersonalWriter(connection, version)
            if leaves_no_trace:
                connection.execute(f"CREATE TABLE IF NOT EXISTS {_REWRITE_DUE} (unused)")
            connection.execute("COMMIT")
            if leaves_no_trace:
                _rewrite(path, connection)
            # The change is safe in the log by now, so a failure here is no failure to store it.
            with suppress(sqlite3.OperationalError):
                _empty_log(connection)
