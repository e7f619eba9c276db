"""Reads many rows as arrays, without making a Python object of each.

Keys go in as one JSON array, and each column comes back as one string for NumPy to parse.
"""

import json
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ngram_tui.arrays import Ints
from ngram_tui.storage.model.followers import RunSql
from ngram_tui.storage.model.info import UNKNOWN_ID, ModelInfo
from ngram_tui.storage.model.shortlists import HISTOGRAM_SIZE

_ROWS_A_PAGE = 500_000
# A cross join keeps the wanted keys as the outer loop, whatever the planner estimates.
_EACH_WANTED = "json_each(?1) wanted CROSS JOIN"


class BulkReader:
    """Each answer is a 2-D array with one row for each SQL column, sorted by the first column."""

    def __init__(self, query: RunSql, damaged: Callable[[], Exception], info: ModelInfo) -> None:
        self._query, self._damaged, self.info = query, damaged, info

    def _columns(self, columns: Sequence[str], source: str, *parameters: Any) -> Ints:
        joined = ", ".join(f"group_concat({column})" for column in columns)
        [texts] = self._query(f"SELECT {joined} FROM {source}", parameters)
        try:
            table = np.stack([np.fromstring(text or "", np.int64, sep=",") for text in texts])
        except ValueError as error:
            raise self._damaged() from error
        return table if (table[0, 1:] > table[0, :-1]).all() else table[:, table[0].argsort()]

    def whole(self, table: str, columns: Sequence[str]) -> Ints:
        """Read every row of a table."""
        source = f"(SELECT * FROM {table} WHERE key > ? ORDER BY key LIMIT {_ROWS_A_PAGE})"
        pages = [self._columns(["key", *columns], source, -1)]
        while pages[-1].shape[1] == _ROWS_A_PAGE:
            pages.append(self._columns(["key", *columns], source, int(pages[-1][0, -1])))
        return np.concatenate(pages, axis=1)

    def with_keys(self, table: str, columns: Sequence[str], keys: Ints) -> Ints:
        """Read the rows that have these keys. This is quickest if the keys are sorted."""
        source = f"{_EACH_WANTED} {table} found ON found.key = wanted.value"
        return self._columns(_qualified(columns), source, json.dumps(keys.tolist()))

    def with_owners(self, table: str, columns: Sequence[str], owners: Ints) -> Ints:
        """Read the rows whose keys belong to these owners. `keys.py` explains owners."""
        codec = self.info.keys
        source = (
            f"{_EACH_WANTED} {table} found"
            f" ON found.key BETWEEN wanted.value AND wanted.value + {codec.last_word}"
        )
        return self._columns(_qualified(columns), source, json.dumps(codec.pack(owners).tolist()))

    def histograms(self, table: str, contexts: Ints) -> tuple[Ints, Ints]:
        """Find which contexts have a shortlist. Return their places, and their histograms."""
        sql = f"SELECT wanted.key, ledgers FROM {_EACH_WANTED} {table} found ON found.id = value"
        if not (rows := self._query(sql, (json.dumps(contexts.tolist()),))):
            return np.zeros(0, np.int64), np.zeros((0, 0, HISTOGRAM_SIZE), np.int64)
        places, packed = zip(*rows, strict=True)
        try:
            histograms = np.frombuffer(b"".join(packed), "<i8").reshape(
                len(rows), -1, HISTOGRAM_SIZE
            )
        except (TypeError, ValueError) as error:
            raise self._damaged() from error
        return np.array(places), histograms

    def ids_of(self, tokens: Sequence[str]) -> Ints:
        """The id of each token, or UNKNOWN_ID for one that the model does not have."""
        distinct = sorted(set(tokens))
        places, found = self._columns(
            ["wanted.key", "words.id"],
            f"{_EACH_WANTED} words ON word = wanted.value",
            # Invalid text on a command line arrives as lone surrogates, which match no word.
            json.dumps(distinct, ensure_ascii=False).encode(errors="backslashreplace").decode(),
        )
        ids = np.full(len(distinct), UNKNOWN_ID)
        ids[places] = found
        id_of = dict(zip(distinct, ids.tolist(), strict=True))
        return np.fromiter(map(id_of.__getitem__, tokens), np.int64, len(tokens))


def _qualified(columns: Sequence[str]) -> list[str]:
    return [f"found.{column}" for column in ("key", *columns)]
