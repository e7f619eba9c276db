"""Reads a model file on demand: opening takes the same time and memory whatever its size."""

import json
import sqlite3
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ngram_tui.arrays import Ints
from ngram_tui.errors import ModelError, reason
from ngram_tui.storage.files import locations
from ngram_tui.storage.files.database import connect
from ngram_tui.storage.model.bulk import BulkReader
from ngram_tui.storage.model.followers import Followers, PatternSql
from ngram_tui.storage.model.info import UNKNOWN_ID, ModelInfo
from ngram_tui.storage.model.patterns import Pattern
from ngram_tui.storage.model.recognise import format_version
from ngram_tui.storage.model.schema import FORMAT_VERSION
from ngram_tui.storage.model.word_cache import Word, WordCache

AFTER_ALL_TEXT = "\U0010ffff"


class SourceFigures(NamedTuple):
    name: str
    lines: int
    words: int
    distinct_words: int
    shortest: int
    longest: int


def _check_header(path: Path) -> None:
    try:
        path.stat()
        version = format_version(path)
    except OSError as error:
        raise ModelError(
            f"{path}: {reason(error)}. Check the path, or make a model with `ngram-train`."
        ) from error
    if version is None:
        raise ModelError(f"{path}: not a model. Make one with `ngram-train corpus.db SOURCE`.")
    if version > FORMAT_VERSION:
        raise ModelError(
            f"{path}: format version {version} is newer than this program's {FORMAT_VERSION}. "
            "Upgrade ngram-tui."
        )


class ModelFile:
    def __init__(self, path: Path) -> None:
        _check_header(path)
        self.path, status = path, path.stat()
        self.identity = status.st_ino, status.st_size, status.st_mtime_ns
        self._turn = threading.Lock()  # two threads must not run one prepared statement at once
        # A model is only ever replaced by renaming, so it cannot change while open, and
        # `immutable` saves the locking calls around each query.
        self._connection = connect(path, "mode=ro&immutable=1", cached_statements=512)
        try:
            self._query("PRAGMA cache_size = -32000")
            rows = self._query("SELECT name, value FROM info")
            self.info = info = ModelInfo.from_stored(
                {name: json.loads(value) for name, value in rows}
            )
        except (ModelError, TypeError, ValueError) as error:
            self.close()
            raise self._damaged() from error
        self._tables = {
            pattern: PatternSql.of(
                pattern.name, info.columns(pattern), info.context_columns(pattern)
            )
            for pattern in map(Pattern.parse, info.patterns)
        }
        value, *_, continuation = info.columns(Pattern(())) * 2
        self._select_word = (
            f"SELECT id, word, coalesce(spelling, word), coalesce({value}, 0),"
            f" coalesce({continuation}, 0), class, topic FROM words"
            " LEFT JOIN followers_0 ON key = id LEFT JOIN traits USING (id) WHERE"
        )
        self._keys = info.keys
        self.bulk = BulkReader(self._query, self._damaged, info)
        self._words = WordCache(self._read_word)
        self.find: Callable[[str], Word | None] = self._words.__getitem__
        self.starting_with = lru_cache(4096)(self._starting_with)
        self.followers = lru_cache(4096)(self._followers)

    def close(self) -> None:
        self._connection.close()

    def has(self, pattern: Pattern) -> bool:
        return pattern in self._tables

    def _read_word(self, key: int | str) -> Word | None:
        column = "word" if isinstance(key, str) else "id"
        rows = self._query(f"{self._select_word} {column} = ?", (key,))
        return Word._make(rows[0]) if rows else None

    def word(self, id: int) -> Word:
        if word := self._words[id]:
            return word
        raise self._damaged()

    def id_of(self, text: str) -> int:
        word = self.find(text)
        return word.id if word else UNKNOWN_ID

    def _starting_with(self, prefix: str) -> range:
        """The ids of the words that may be suggested for a prefix."""
        first = self.info.first_word
        if not prefix:
            return range(first, self.info.vocabulary)
        edge = (
            "(SELECT id FROM words WHERE word >= ?1 AND word < ?2 AND +id >= ?3 ORDER BY word {})"
        )
        [(low, high)] = self._query(
            f"SELECT {edge.format('ASC')}, {edge.format('DESC')}",
            (prefix, prefix + AFTER_ALL_TEXT, first),
        )
        return range(0) if low is None else range(low, high + 1)

    def begun(self, prefixes: Sequence[str]) -> list[str]:
        """Keep only the prefixes with which some word of the model begins."""
        sql = (
            "SELECT value FROM json_each(?1)"
            " WHERE EXISTS (SELECT 1 FROM words WHERE word >= value AND word < value || ?2)"
        )
        return [text for (text,) in self._query(sql, (json.dumps(prefixes), AFTER_ALL_TEXT))]

    def _followers(self, pattern: Pattern, context: tuple[int, ...]) -> Followers | None:
        """The followers of a context, or None if it was never seen. Its ids come nearest first."""
        key = 0
        if len(context) > 1:
            parent = self.followers(pattern.parent, context[:-1])
            if parent is None:
                return None
            key = self._keys.pack(parent.id)
        table = self._tables[pattern]
        rows = self._query(table.context, (key + context[-1] if context else 0,))
        try:
            return Followers(self._query, table, self._keys, rows[0]) if rows else None
        except (TypeError, ValueError, IndexError) as error:
            raise self._damaged() from error

    def after(self, pattern: Pattern, history: Sequence[int]) -> Followers | None:
        """The followers of the context that a pattern takes from a history, given oldest first."""
        if pattern.reach > len(history):
            return None
        return self.followers(pattern, tuple([history[-offset] for offset in pattern.offsets]))

    @property
    def unigrams(self) -> Followers:
        if found := self.followers(Pattern(()), ()):
            return found
        raise self._damaged()

    def spelling_after(self, previous: int, word: int) -> tuple[str, float] | None:
        """An unusual spelling of a word after another, and its share of that bigram."""
        key = self._keys.pack(previous, word)
        rows = self._query("SELECT spelling, share FROM spellings WHERE key = ?", (key,))
        return rows[0] if rows else None

    def spellings(self) -> list[tuple[str, str]]:
        """Every word with its usual spelling."""
        return self._query("SELECT word, coalesce(spelling, word) FROM words", ())

    def pair_spellings(self) -> dict[tuple[str, str], tuple[str, float]]:
        """All that `spelling_after` knows, by the text of the two words."""
        keys, rows = self._keys, self._query("SELECT key, spelling, share FROM spellings", ())
        texts = self.texts(range(self.info.vocabulary))
        return {
            (texts[keys.owner(key)], texts[keys.word(key)]): (spelling, share)
            for key, spelling, share in rows
        }

    def texts(self, ids: Iterable[int]) -> list[str]:
        """The text of many words at once, in id order."""
        sql = "SELECT word FROM words WHERE id IN (SELECT value FROM json_each(?))"
        return [text for (text,) in self._query(sql, (json.dumps(list(ids)),))]

    def commonest_spellings(self, limit: int) -> tuple[list[str], list[str], Ints]:
        """The commonest words, their usual spellings, and their counts or levels."""
        value = self.info.columns(Pattern(()))[0]
        [(texts, spellings, values)] = self._query(
            "SELECT group_concat(word, ' '), group_concat(coalesce(spelling, word), ' '),"
            f" group_concat({value}) FROM (SELECT key, {value} FROM followers_0 WHERE key >= ?"
            f" ORDER BY {value} DESC, key LIMIT ?) CROSS JOIN words ON id = key",
            (self.info.first_word, limit),
        )
        if not texts:
            return [], [], np.zeros(0, np.int64)
        return texts.split(" "), spellings.split(" "), np.fromstring(values, np.int64, sep=",")

    def held_out(self, name: str) -> list[str]:
        rows = self._query("SELECT paragraph FROM held_out WHERE slice = ?", (name,))
        return [paragraph for (paragraph,) in rows]

    def sources(self) -> list[SourceFigures]:
        return [SourceFigures._make(row) for row in self._query("SELECT * FROM sources")]

    def commonest(self, order: int, limit: int) -> list[tuple[str, int]]:
        """The most frequent n-grams of one order, with their counts."""
        pattern = Pattern.ngram(order)
        sql = f"SELECT key, count FROM followers_{pattern.name} ORDER BY count DESC LIMIT ?"
        rows = self._query(sql, (limit,))
        keys = [key for key, _ in rows]
        ngrams = [[self._keys.word(key)] for key in keys]
        for place, ancestor in enumerate(pattern.lineage()[:0:-1]):
            ids = [self._keys.owner(key) for key in keys]
            marks = ", ".join("?" * len(ids))
            sql = f"SELECT id, key FROM contexts_{ancestor.name} WHERE id IN ({marks})"
            key_of = dict(self._query(sql, ids))
            keys = [key_of[id] for id in ids]
            for ngram, key in zip(ngrams, keys, strict=True):
                ngram.insert(place, self._keys.word(key))
        return [
            (" ".join(self.word(id).text for id in ngram), count)
            for ngram, (_, count) in zip(ngrams, rows, strict=True)
        ]

    def all_followers(self, pattern: Pattern) -> Ints:
        """Every follower under a pattern, as a row of keys and then a row for each column."""
        return self.bulk.whole(f"followers_{pattern.name}", self.info.columns(pattern))

    def _query(self, sql: str, parameters: Sequence[Any] = ()) -> list[Any]:
        try:
            with self._turn:
                return self._connection.execute(sql, parameters).fetchall()
        except sqlite3.ProgrammingError:  # such as use after closing, which is no fault of the file
            raise
        except sqlite3.DatabaseError as error:
            raise self._damaged() from error

    def _damaged(self) -> ModelError:
        if locations.is_built_in(self.path):
            with suppress(OSError):
                self.path.unlink()
            return ModelError(f"{self.path}: was damaged. It is built again at the next start.")
        return ModelError(
            f"{self.path}: the model is damaged. Restore it from a copy, "
            "or train it again with `ngram-train --replace`."
        )


def read_info(path: Path) -> ModelInfo | None:
    """Return a model's info, or None if the path holds no model that can be opened."""
    try:
        with closing(ModelFile(path)) as file:
            return file.info
    except ModelError:
        return None
