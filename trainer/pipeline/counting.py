"""Counts the n-grams, skip-grams and class n-grams of one partition, and makes their table rows.

A pattern says which earlier positions form a context, and its children reach one position further
back. A "gram" is a context together with the word that follows it.

Totals, continuation counts and counts of counts are taken before pruning, so that pruning does not
change the probabilities of the rows that remain.
"""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from ngram_tui.arrays import Ints, Mask, sum_by
from ngram_tui.storage.model.info import TALLIED_COUNTS, ModelInfo
from ngram_tui.storage.model.patterns import Pattern
from ngram_tui.storage.model.shortlists import pack_shortlists
from ngram_tui.storage.model.writer import PatternRows
from ngram_tui.trainer.pipeline.grouping import group
from ngram_tui.trainer.pipeline.partitions import NOTHING


def counts_of_counts(counts: Ints) -> Ints:
    return np.bincount(np.minimum(counts, TALLIED_COUNTS + 1), minlength=TALLIED_COUNTS + 2)


@dataclass
class Counted:
    """The result of counting one partition."""

    rows: list[PatternRows] = field(default_factory=list)  # parents before their children
    counts_of_counts: dict[int, Ints] = field(default_factory=dict)  # by order, then column
    totals: Counter[int] = field(default_factory=Counter)  # by order
    bigram_words: Ints | None = None  # the second word of each distinct bigram


@dataclass
class _Counts:
    """A pattern's counts, from which its children are counted."""

    positions: Ints  # those of the partition at which the pattern was counted
    context: Ints  # the number of the context at each of those positions
    gram: Ints  # the number of the gram at each
    context_sizes: Ints
    counts: Ints
    kept_id: Ints  # each context's number among those that are kept


class PartitionCounter:
    def __init__(self, thresholds: dict[Pattern, int], info: ModelInfo, unigrams: Ints) -> None:
        """`thresholds` maps a pattern and its descendants to the count at which each is pruned."""
        self._thresholds, self._info, self._unigrams = thresholds, info, unigrams
        self._root = min(thresholds)

    def __call__(self, tokens: dict[int, Ints]) -> Counted:
        counted, size = Counted(), len(tokens[0])
        top = _Counts(
            np.arange(size, dtype=np.int32),
            np.zeros(size, np.int32),
            tokens[0],
            np.array([2]),  # the empty context is never too rare to extend
            self._unigrams,
            np.zeros(1, np.int64),
        )
        self._count(self._root, top, tokens, counted)
        counted.rows.reverse()
        return counted

    def _count(
        self, pattern: Pattern, parent: _Counts, tokens: dict[int, Ints], counted: Counted
    ) -> Ints:
        """Count a pattern and its descendants.

        For each of the pattern's grams, return the number of the shorter gram that it extends.
        """
        threshold, ids = self._thresholds[pattern], np.int64(len(self._unigrams))
        # `take` is faster than indexing, with int32 indices.
        farthest = tokens[pattern.reach].take(parent.positions)
        wanted = farthest != NOTHING
        if threshold:
            # A context seen once can only lead to singletons, which would be pruned.
            wanted &= (parent.context_sizes > 1).take(parent.context)
        alive = np.flatnonzero(wanted)
        positions = parent.positions.take(alive)
        contexts = group(parent.context.take(alive) * ids + farthest.take(alive))
        grams = group(contexts.of_position * ids + tokens[0].take(positions))
        parent_gram = parent.gram.take(alive.take(grams.example))
        context_of_gram = contexts.of_position.take(grams.example)
        del farthest, wanted, alive

        kept = np.flatnonzero(grams.sizes > threshold)
        is_kept: Mask = np.zeros(len(contexts.keys), bool)
        is_kept[context_of_gram.take(kept)] = True
        kept_id = np.cumsum(is_kept, dtype=np.int32) - 1
        own = _Counts(
            positions, contexts.of_position, grams.of_position, contexts.sizes, grams.sizes, kept_id
        )
        values, totals = [grams.sizes], [contexts.sizes]
        words = grams.keys[kept] % ids
        shorter_context, farthest_id = np.divmod(contexts.keys[is_kept], ids)
        del grams, contexts  # the recursion would hold them at every depth

        for child in [other for other in self._thresholds if other.parent == pattern]:
            extended = self._count(child, own, tokens, counted)
            if child.is_ngram and child.order <= self._info.order:
                # Nothing precedes a start marker, so such n-grams keep their own count.
                preceded = np.bincount(extended, minlength=len(own.counts))
                values.append(np.where(preceded > 0, preceded, own.counts))
                totals.append(sum_by(context_of_gram, values[1], len(is_kept)))
        if pattern.is_ngram:
            tally = counted.counts_of_counts[pattern.order] = np.array(
                [*map(counts_of_counts, values)]
            )
            counted.totals[pattern.order] = int(np.count_nonzero(tokens[pattern.reach]))
            tally[:, 1] += counted.totals[pattern.order] - len(positions)
            if pattern.order == 2:
                counted.bigram_words = parent_gram

        pack = self._info.keys.pack
        owner = kept_id.take(context_of_gram.take(kept)).astype(np.int64)
        values = [column[kept] for column in values]
        shorter_counts = parent.counts.take(parent_gram.take(kept)) if pattern.is_ngram else None
        counted.rows.append(
            PatternRows(
                pattern,
                pack(parent.kept_id[shorter_context].astype(np.int64), farthest_id),
                [total[is_kept] for total in totals],
                pack(owner, words),
                values,
                list(pack_shortlists(owner, words, values, shorter_counts, self._info.plain)),
            )
        )
        return parent_gram


def empty_context_rows(pattern: Pattern, values: list[Ints]) -> PatternRows:
    """Make the rows of a pattern without context, such as unigrams, from columns indexed by id."""
    words = np.flatnonzero(values[0])
    values = [column[words] for column in values]
    owner = np.zeros(len(words), np.int64)
    return PatternRows(
        pattern,
        np.zeros(1, np.int64),
        [column.sum(keepdims=True) for column in values],
        words,
        values,
        list(pack_shortlists(owner, words, values, None, is_brief=False)),
    )
