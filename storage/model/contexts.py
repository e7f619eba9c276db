"""What follows many contexts at once: the arrays' counterpart of `Followers`."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from ngram_tui.arrays import Floats, Ints
from ngram_tui.storage.model.bulk import BulkReader
from ngram_tui.storage.model.patterns import Pattern
from ngram_tui.storage.model.shortlists import ledgers

ABSENT = -1  # for an id before a history's start, and for the place of what was not found


def places_in(ordered: Ints, wanted: Ints) -> Ints:
    if not len(ordered):
        return np.full(len(wanted), ABSENT)
    places = ordered.searchsorted(wanted)
    return np.where(ordered.take(places, mode="clip") == wanted, places, ABSENT)


def _distinct(keys: Ints) -> Ints:
    """Quicker than `np.unique`, which hashes and then sorts."""
    keys = np.sort(keys)
    return keys[np.diff(keys, prepend=ABSENT) > 0]


class Contexts:
    """Some contexts of one pattern, or all if no keys are given. Each is known by its place."""

    def __init__(
        self, reader: BulkReader, pattern: Pattern, shorter: Self | None, keys: Ints | None = None
    ) -> None:
        self._reader, self._name, self._shorter = reader, pattern.name, shorter
        self._codec, self._columns = reader.info.keys, reader.info.columns(pattern)
        self._is_whole = keys is None
        table, columns = f"contexts_{self._name}", ("id", *reader.info.context_columns(pattern))
        self.keys, self.ids, *self.totals = (
            reader.whole(table, columns) if keys is None else reader.with_keys(table, columns, keys)
        )

    @cached_property
    def parents(self) -> Ints:
        """The place of each among the shorter contexts."""
        return (self._shorter or self).ids.searchsorted(self._codec.owner(self.keys))

    @cached_property
    def _summaries(self) -> tuple[Ints, Ints]:
        """The places and ledgers of the contexts that have too many followers to read."""
        return self._reader.ledgers(
            f"shortlists_{self._name}", self.ids[: 0 if self._is_whole else None]
        )

    @cached_property
    def followers(self) -> Ints:
        """A row of keys and a row for each column: of all contexts, or else of the narrow ones."""
        table = f"followers_{self._name}"
        if self._is_whole:
            return self._reader.whole(table, self._columns)
        narrow = np.delete(self.ids, self._summaries[0])
        return self._reader.with_owners(table, self._columns, narrow)

    @cached_property
    def owners(self) -> Ints:
        """The place of each follower's context."""
        return self.ids.searchsorted(self._codec.owner(self.followers[0]))

    def values(self, places: Ints, words: Ints, column: int = 0) -> Ints:
        """One column's value for a word after each of some contexts; 0 if never seen there."""
        keys = self._codec.pack(self.ids[places], words)
        if self._is_whole or "followers" in vars(self):
            values = _values(self.followers[0], self.followers[column + 1], keys)
            unread = np.isin(places, self._summaries[0], kind="table")
        else:
            values, unread = np.zeros(len(keys), np.int64), np.ones(len(keys), bool)
        if len(keys := keys[unread]):
            table, columns = f"followers_{self._name}", [self._columns[column]]
            found, stored = self._reader.with_keys(table, columns, _distinct(keys))
            values[unread] = _values(found, stored, keys)
        return values

    def ledger(self, column: int) -> Ints:
        return self._ledgers(self.followers[column + 1], column)

    def ledger_below(self) -> Ints:
        """The ledgers of the same words' counts after the next shorter contexts."""
        words = self._codec.word(self.followers[0])
        return self._ledgers((self._shorter or self).values(self.parents[self.owners], words), -1)

    def _ledgers(self, counts: Ints, summary: int) -> Ints:
        table, (wide, summaries) = ledgers(self.owners, counts, len(self.ids)), self._summaries
        if len(wide):
            table[wide] = summaries[:, summary]
        return table


def _values(keys: Ints, values: Ints, wanted: Ints) -> Ints:
    return np.append(values, 0)[places_in(keys, wanted)]


class Matches(NamedTuple):
    """The context that each of many histories has under one pattern."""

    contexts: Contexts
    places: Ints  # ABSENT where it was never seen

    def each(self, figures: Any, unseen: float) -> Floats:
        """From one figure for each context, or for all, to one for each history."""
        return np.append(np.broadcast_to(figures, len(self.contexts.ids)), unseen)[self.places]

    def values(self, words: Ints, column: int = 0) -> Ints:
        seen, values = self.places != ABSENT, np.zeros(len(words), np.int64)
        values[seen] = self.contexts.values(self.places[seen], words[seen], column)
        return values


class Histories:
    """`before` has a column for each history, and a row for each token back, nearest first."""

    def __init__(self, reader: BulkReader, before: Ints) -> None:
        self._reader, self.before = reader, before
        self.lengths: Ints = (before != ABSENT).sum(axis=0)
        self._matches: dict[Pattern, Matches] = {}

    def each(self) -> Iterator[tuple[int, ...]]:
        """One at a time, oldest token first."""
        for before, length in zip(self.before.T, self.lengths.tolist(), strict=True):
            yield tuple(before[:length][::-1].tolist())

    def after(self, pattern: Pattern) -> Matches:
        if pattern not in self._matches:
            self._matches[pattern] = self._match(pattern)
        return self._matches[pattern]

    def _match(self, pattern: Pattern) -> Matches:
        keys, shorter = np.zeros(len(self.lengths), np.int64), None
        if pattern.offsets:
            shorter, places = self.after(pattern.parent)
            is_open = (places != ABSENT) & (self.lengths >= pattern.reach)
            words = self.before[pattern.reach - 1, is_open]
            keys[:] = ABSENT
            keys[is_open] = self._reader.info.keys.pack(shorter.ids[places[is_open]], words)
        contexts = Contexts(self._reader, pattern, shorter, _distinct(keys))
        return Matches(contexts, places_in(contexts.keys, keys))
