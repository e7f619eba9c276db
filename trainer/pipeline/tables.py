"""Decides which patterns a model needs, and drives their counting and writing."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

import numpy as np

from ngram_tui.arrays import Ints, sum_by
from ngram_tui.predictor.blend.patterns import CLASS_PATTERNS, SKIP_PATTERNS
from ngram_tui.predictor.methods.multi_weighted import NEEDED_PATTERNS
from ngram_tui.progress import Report
from ngram_tui.storage.model.info import START_ID, ModelInfo
from ngram_tui.storage.model.patterns import CLASS, WORD, Pattern
from ngram_tui.storage.model.writer import ModelWriter
from ngram_tui.trainer.options import TrainOptions
from ngram_tui.trainer.pipeline.counting import (
    Counted,
    PartitionCounter,
    counts_of_counts,
    empty_context_rows,
)
from ngram_tui.trainer.pipeline.parallel import ordered_map
from ngram_tui.trainer.pipeline.partitions import Partitions
from ngram_tui.trainer.pipeline.spill import Spill
from ngram_tui.trainer.pipeline.stream import Stream

_TOKENS_WORTH_PRUNING = 2_000_000
_BYTES_A_POSITION = 250  # the memory that counting a partition takes, its rows included


def pruning(options: TrainOptions, tokens: int) -> list[int]:
    """Return the count at or below which each order's n-grams are dropped.

    If `--prune` gives fewer numbers than there are orders, its last number repeats.
    """
    given = options.prune
    if given is None:
        given = (0, 0, 1) if tokens >= _TOKENS_WORTH_PRUNING and options.unit != "raw" else (0,)
    return [given[min(place, len(given) - 1)] for place in range(options.order)]


def _thresholds(options: TrainOptions, info: ModelInfo, has_classes: bool) -> dict[Pattern, int]:
    """List the patterns to count, parents first, each with the count at which it is pruned."""
    wanted = [Pattern.ngram(info.order)]
    if has_classes:
        wanted += [*SKIP_PATTERNS, *CLASS_PATTERNS]
    if options.all_patterns:
        wanted += NEEDED_PATTERNS
    patterns = {ancestor for pattern in wanted for ancestor in pattern.lineage()[1:]}
    return {
        # A child is pruned at least as hard as its parent, whose contexts lead to its own.
        pattern: info.prune[min(pattern.order, info.order) - 1 if pattern.is_ngram else -1]
        for pattern in sorted(patterns, key=lambda pattern: (pattern.unit != WORD, pattern))
    }


def _count_family(
    family: dict[Pattern, int],
    chunks: Iterator[Ints],
    counts: Ints,
    info: ModelInfo,
    options: TrainOptions,
    spill: Spill,
) -> Iterator[tuple[float, Counted]]:
    """Count the patterns whose contexts have the same nearest position.

    Yield each partition's share of the work, and its result.
    """
    partitions = Partitions([0, *sorted({pattern.reach for pattern in family})], counts, spill)
    partitions.fill(chunks, options.threads)
    count, sizes = PartitionCounter(family, info, counts), partitions.sizes
    return ordered_map(
        lambda place: (sizes[place] / max(sum(sizes), 1), count(partitions.read(place))),
        range(len(sizes)),
        options.threads,
        # Half of the budget is left for the libraries and for what the allocator holds back.
        lambda place: sizes[place] * _BYTES_A_POSITION / (options.memory / 2),
    )


def _predicted(counts: Ints) -> Ints:
    """Return the counts without that of the start marker, which is never predicted."""
    return counts * (np.arange(len(counts)) != START_ID)


def write_tables(
    writer: ModelWriter,
    info: ModelInfo,
    stream: Stream,
    classes: Ints | None,
    options: TrainOptions,
    report: Report,
) -> None:
    thresholds = _thresholds(options, info, classes is not None)
    counts = {WORD: stream.counts}
    if classes is not None:
        counts[CLASS] = sum_by(classes, stream.counts, 0)
        writer.add_rows(empty_context_rows(Pattern((), CLASS), [_predicted(counts[CLASS])]), info)
    preceded = np.zeros_like(stream.counts)
    tallies: dict[int, Ints] = {}
    totals = Counter({1: int(_predicted(stream.counts).sum())})
    done = 0.0
    for root, members in groupby(thresholds, lambda pattern: pattern.lineage()[1]):
        family = {pattern: thresholds[pattern] for pattern in members}
        chunks = iter(stream.chunks)
        if classes is not None and root.unit == CLASS:
            chunks = map(classes.take, chunks)
        with Spill(writer.path.parent) as spill:
            for share, counted in _count_family(
                family, chunks, counts[root.unit], info, options, spill
            ):
                for rows in counted.rows:
                    writer.add_rows(rows, info)
                for order, tally in counted.counts_of_counts.items():
                    tallies[order] = tallies.get(order, 0) + tally
                totals.update(counted.totals)
                if counted.bigram_words is not None:
                    np.add.at(preceded, counted.bigram_words, 1)
                done += share * len(family) / len(thresholds)
                report("Counting", done)
    columns = [_predicted(stream.counts), preceded][: info.order]
    writer.add_rows(empty_context_rows(Pattern(()), columns), info)
    tallies[1] = np.array([counts_of_counts(column[column > 0]) for column in columns])
    info.totals = [totals[order] for order in range(1, info.order + 1)]
    info.counts_of_counts = [tallies[order].tolist() for order in range(1, info.order + 1)]
