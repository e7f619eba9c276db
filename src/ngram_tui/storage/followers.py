"""What follows one context, read on demand."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from ngram_tui.arrays import Ints
from ngram_tui.storage.shortlists import WIDE, ledgers, unpack_shortlist

Query = Callable[[str, Sequence[Any]], list[Any]]

_MOST_KEYS_A_QUERY = 512
_WORTH_REMEMBERING = 500  # followers in a range, for their ranking to be kept
# Sorts after every id, so that a search always lands on some column.
_PAST_ALL_IDS = 1 << 40


class Best(NamedTuple):
    ids: Ints
    values: Ints
    cut_off: int  # no other word in the range has a higher value


class Table(NamedTuple):
    """The SQL for one pattern."""

    columns: tuple[str, ...]
    context: str
    followers: str

    @classmethod
    def of(cls, name: str, columns: tuple[str, ...], context_columns: tuple[str, ...]) -> "Table":
        return cls(
            columns,
            f"SELECT id, ledgers, best, {', '.join(context_columns)} FROM contexts_{name}"
            f" LEFT JOIN shortlists_{name} USING (id) WHERE key = ?",
            f"SELECT key - ?1, {', '.join(columns)} FROM followers_{name} WHERE key ",
        )


@cache
def _among(size: int) -> str:
    return f"IN ({', '.join(f'?1 + ?{place}' for place in range(2, size + 2))})"


def as_columns(rows: Sequence[Sequence[int]], width: int) -> Ints:
    return np.fromiter(chain.from_iterable(rows), np.int64, len(rows) * width).reshape(-1, width).T


class Followers:
    """A context's totals and followers. All are at hand, or the best if the context is wide."""

    def __init__(self, query: Query, table: Table, word_bits: int, row: Sequence[Any]) -> None:
        self.id: int = row[0]
        self.totals: Sequence[int] = row[3:]
        self._query, self._table, self._base = query, table, self.id << word_bits
        self._width = len(table.columns) + 1
        self._ledgers: Ints | None = None
        self._ceilings: list[int] | None = None
        self._best: dict[tuple[int, int, range], Best] = {}
        stop = (_PAST_ALL_IDS, 0, 0)[: self._width]
        if row[2] is None:
            sql = f"{table.followers} BETWEEN ?1 AND ?1 + ?2 LIMIT {WIDE}"
            at_hand = as_columns(
                [*query(sql, (self._base, (1 << word_bits) - 1)), stop], self._width
            )
        else:
            self._ledgers, at_hand, self._ceilings = unpack_shortlist(*row[1:3], self._width - 1)
            at_hand = np.column_stack((at_hand, stop))
        self._ids, self._values = np.ascontiguousarray(at_hand[0]), at_hand[1:]

    def values(self, ids: Ints) -> Ints:
        """A row for each column, with the values of these words; 0 for words never seen here."""
        places = self._ids.searchsorted(ids)
        found = self._ids[places] == ids
        values: Ints = self._values[:, places] * found
        if self._ceilings is not None and not found.all():
            missing = np.flatnonzero(~found)
            for start in range(0, len(missing), _MOST_KEYS_A_QUERY):
                self._fill(values, ids, missing[start : start + _MOST_KEYS_A_QUERY])
        return values

    def _fill(self, values: Ints, ids: Ints, places: Ints) -> None:
        wanted = ids[places].tolist()
        # Padding to a multiple of 8 keeps the number of prepared statements small.
        padded = wanted + wanted[:1] * (-len(wanted) % 8)
        sql = self._table.followers + _among(len(padded))
        if rows := {row[0]: row for row in self._query(sql, (self._base, *padded))}:
            absent = (0,) * self._width
            values[:, places] = as_columns([rows.get(id, absent) for id in wanted], self._width)[1:]

    def best(self, column: int, among: range, limit: int) -> Best:
        """Up to `limit` of the words in a range of ids that have the highest values."""
        start, stop = self._ids.searchsorted((among.start, among.stop)).tolist()
        ids, values = self._ids[start:stop], self._values[column, start:stop]
        if self._ceilings is None and len(ids) <= limit:
            return Best(ids, values, 0)
        if (key := (column, limit, among)) in self._best:
            return self._best[key]
        if len(ids) >= limit:
            places = np.argpartition(values, -limit)[-limit:]
            found = Best(ids[places], values[places], int(values[places[0]]))
            if self._ceilings is None or found.cut_off >= self._ceilings[column]:
                if len(ids) > _WORTH_REMEMBERING:
                    self._best[key] = found
                return found
        sql = (
            f"{self._table.followers} >= ?1 + ?2 AND key < ?1 + ?3"
            f" ORDER BY {self._table.columns[column]} DESC LIMIT ?4"
        )
        rows = self._query(sql, (self._base, among.start, among.stop, limit))
        table = as_columns(rows, self._width)
        return Best(table[0], table[column + 1], rows[-1][column + 1] if len(rows) == limit else 0)

    def ledger(self, column: int) -> Ints:
        if self._ledgers is not None:
            return self._ledgers[column]  # type: ignore[no-any-return]
        return _one_ledger(self._values[column, :-1])

    def ledger_under(self, shorter: "Followers") -> Ints:
        """The ledger of these same words' counts after the next shorter context."""
        if self._ledgers is not None:
            return self._ledgers[-1]  # type: ignore[no-any-return]
        return _one_ledger(shorter.values(self._ids[:-1])[0])


def _one_ledger(counts: Ints) -> Ints:
    return ledgers(np.zeros(len(counts), np.int64), counts, 1).ravel()
