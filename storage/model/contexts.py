"""Looks up the followers of many contexts at once, in arrays. `Followers` does it for one."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from ngram_tui.arrays import Floats, Ints
from ngram_tui.storage.model.bulk import BulkReader
from ngram_tui.storage.model.patterns import Pattern
from ngram_tui.storage.model.shortlists import histograms

ABSENT = -1  # stands for a token before a history's start, or a place that was not found


def places_in(ordered: Ints, wanted: Ints) -> Ints:
    """The index of each wanted value in a sorted array, or ABSENT."""
    if not len(ordered):
        return np.full(len(wanted), ABSENT)
    places = ordered.searchsorted(wanted)
    return np.where(ordered.take(places, mode="clip") == wanted, places, ABSENT)


def _distinct(keys: Ints) -> Ints:
    """Sort keys, and drop repeats and ABSENT. This is quicker than `np.unique`."""
    keys = np.sort(keys)
    return keys[np.diff(keys, prepend=ABSENT) > 0]


class Contexts:
    """The contexts of one pattern that have the given keys, or all of them if no keys are given.

    Methods refer to a context by its place, which is its index in `keys` and `ids`.
    """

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
        """For each context, the place of its parent among the shorter contexts."""
        return (self._shorter or self).ids.searchsorted(self._codec.owner(self.keys))

    @cached_property
    def _summaries(self) -> tuple[Ints, Ints]:
        """The places and histograms of the contexts that have too many followers to read."""
        return self._reader.histograms(
            f"shortlists_{self._name}", self.ids[: 0 if self._is_whole else None]
        )

    @cached_property
    def followers(self) -> Ints:
        """The followers' keys and columns. Wide contexts are left out if keys were given."""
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
        """Look up each word after the context at the same index. An unseen pair gives 0."""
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

    def histogram(self, column: int) -> Ints:
        return self._histograms(self.followers[column + 1], column)

    def histogram_below(self) -> Ints:
        """For each context, a histogram of its followers' counts after its parent context."""
        words = self._codec.word(self.followers[0])
        return self._histograms(
            (self._shorter or self).values(self.parents[self.owners], words), -1
        )

    def _histograms(self, counts: Ints, summary: int) -> Ints:
        table, (wide, summaries) = histograms(self.owners, counts, len(self.ids)), self._summaries
        if len(wide):
            table[wide] = summaries[:, summary]
        return table


def _values(keys: Ints, values: Ints, wanted: Ints) -> Ints:
    return np.append(values, 0)[places_in(keys, wanted)]


class Matches(NamedTuple):
    """The context that each of many histories has under one pattern."""

    contexts: Contexts
    places: Ints  # ABSENT for a history whose context was never seen

    def each(self, figures: Any, unseen: float) -> Floats:
        """Give each history its context's figure, or `unseen`. One figure may serve for all."""
        return np.append(np.broadcast_to(figures, len(self.contexts.ids)), unseen)[self.places]

    def values(self, words: Ints, column: int = 0) -> Ints:
        seen, values = self.places != ABSENT, np.zeros(len(words), np.int64)
        values[seen] = self.contexts.values(self.places[seen], words[seen], column)
        return values


class Histories:
    """Many histories, each of which is the tokens before one position in a text.

    `before` has a column for each history. Its first row has the nearest token, and so on back.
    """

    def __init__(self, reader: BulkReader, before: Ints) -> None:
        self._reader, self.before = reader, before
        self.lengths: Ints = (before != ABSENT).sum(axis=0)
        self._matches: dict[Pattern, Matches] = {}

    def each(self) -> Iterator[tuple[int, ...]]:
        """Yield each history as a tuple, with its oldest token first."""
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
