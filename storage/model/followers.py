"""The followers of one context: the words that were seen after it, with their counts."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from ngram_tui.arrays import Ints
from ngram_tui.storage.model.keys import KeyCodec
from ngram_tui.storage.model.shortlists import PAST_ALL_IDS, WIDE, histograms, unpack_shortlist

RunSql = Callable[[str, Sequence[Any]], list[Any]]

_MOST_KEYS_A_QUERY = 512
_WORTH_REMEMBERING = 100  # the ranking of a range is cached if it has more followers than this


class TopFollowers(NamedTuple):
    ids: Ints
    values: Ints
    cut_off: int  # no other word in the range has a higher value


class PatternSql(NamedTuple):
    """The SQL for one pattern."""

    columns: tuple[str, ...]
    context: str
    followers: str

    @classmethod
    def of(
        cls, name: str, columns: tuple[str, ...], context_columns: tuple[str, ...]
    ) -> "PatternSql":
        return cls(
            columns,
            f"SELECT id, ledgers, shortlist, {', '.join(context_columns)} FROM contexts_{name}"
            f" LEFT JOIN shortlists_{name} USING (id) WHERE key = ?",
            f"SELECT key - ?1, {', '.join(columns)} FROM followers_{name} WHERE key ",
        )


@cache
def _among(size: int) -> str:
    return f"IN ({', '.join(f'?1 + ?{place}' for place in range(2, size + 2))})"


def as_ids(ids: Iterable[int]) -> Ints:
    """Use the shortlists' integer type. With any other, NumPy converts them at each search."""
    return np.fromiter(ids, np.int32)


@lru_cache(256)
def _edges(among: range) -> Ints:
    return as_ids((among.start, among.stop))


def as_columns(rows: Sequence[Sequence[int]], width: int, kind: type = np.int64) -> Ints:
    return np.fromiter(chain.from_iterable(rows), kind, len(rows) * width).reshape(-1, width).T


class Followers:
    """A context's totals and followers.

    A context with a shortlist loads only that, and queries for other followers as they are needed.
    """

    def __init__(
        self, query: RunSql, table: PatternSql, keys: KeyCodec, row: Sequence[Any]
    ) -> None:
        self.id: int = row[0]
        self.totals: Sequence[int] = row[3:]
        self._query, self._table, self._base = query, table, keys.pack(self.id)
        self._width = width = len(table.columns) + 1
        self._histograms: Ints | None = None
        self._best: dict[tuple[int, int, range], TopFollowers] = {}
        if row[2] is None:
            sql = f"{table.followers} BETWEEN ?1 AND ?1 + ?2 LIMIT {WIDE}"
            rows = query(sql, (self._base, keys.last_word))
            loaded = as_columns([*rows, (PAST_ALL_IDS, 0, 0)[:width]], width, np.int32).copy()
        else:
            self._histograms, loaded = unpack_shortlist(row[1], row[2], width)
        self._ids, *self._columns = loaded
        self._is_whole = not self._columns[0][-1]

    def values(self, ids: Ints, column: int = 0) -> Ints:
        """One column's values for some words. A word that never followed this context gives 0."""
        places = self._ids.searchsorted(ids)
        found = self._ids.take(places) == ids
        values: Ints = self._columns[column].take(places) * found
        if not self._is_whole:
            missing = (~found).nonzero()[0]
            for start in range(0, len(missing), _MOST_KEYS_A_QUERY):
                some = missing[start : start + _MOST_KEYS_A_QUERY]
                values[some] = self._unlisted(ids[some].tolist(), column)
        return values

    def value(self, id: int, column: int = 0) -> int:
        return int(self.values(as_ids([id]), column)[0])

    def _unlisted(self, ids: list[int], column: int) -> list[int]:
        # Padding to a multiple of 8 keeps the number of prepared statements small.
        padded = ids + ids[:1] * (-len(ids) % 8)
        rows = self._query(self._table.followers + _among(len(padded)), (self._base, *padded))
        found = {row[0]: row[column + 1] for row in rows}
        return [found.get(id, 0) for id in ids]

    def best(self, column: int, among: range, limit: int) -> TopFollowers:
        """Up to `limit` of the words in a range of ids that have the highest values."""
        if self._best and (known := self._best.get((column, limit, among))):
            return known
        start, stop = self._ids.searchsorted(_edges(among)).tolist()
        ids, values = self._ids[start:stop], self._columns[column][start:stop]
        if self._is_whole and len(ids) <= limit:
            return TopFollowers(ids, values, 0)
        if len(ids) >= limit:
            places = values.argpartition(-limit)[-limit:]
            found = TopFollowers(ids.take(places), values.take(places), int(values[places[0]]))
            if found.cut_off >= self._columns[column][-1]:
                if len(ids) > _WORTH_REMEMBERING:
                    self._best[column, limit, among] = found
                return found
        sql = (
            f"{self._table.followers} >= ?1 + ?2 AND key < ?1 + ?3"
            f" ORDER BY {self._table.columns[column]} DESC LIMIT ?4"
        )
        rows = self._query(sql, (self._base, among.start, among.stop, limit))
        table = as_columns(rows, self._width, np.int32)
        return TopFollowers(
            table[0], table[column + 1], rows[-1][column + 1] if len(rows) == limit else 0
        )

    def histogram(self, column: int) -> Ints:
        if self._histograms is not None:
            return self._histograms[column]
        return _one_histogram(tuple(self._columns[column][:-1].tolist()))

    def histogram_below(self, shorter: "Followers") -> Ints:
        """A histogram of the counts that these followers have after the next shorter context."""
        if self._histograms is not None:
            return self._histograms[-1]
        return _one_histogram(tuple(shorter.values(self._ids[:-1]).tolist()))


@lru_cache(1024)
def _one_histogram(counts: tuple[int, ...]) -> Ints:
    """This is cached because contexts with few followers often have the same counts."""
    return histograms(np.zeros(len(counts), np.int64), np.array(counts, np.int64), 1).ravel()
