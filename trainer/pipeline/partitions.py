"""Splits the token stream into partitions, by the nearest token of each context.

All occurrences of a context then lie in one partition, however long the context is. So each
partition can be counted by itself, in bounded memory, and the rows come out in key order.
"""

from collections.abc import Iterator

import numpy as np

from ngram_tui.arrays import Ints
from ngram_tui.storage.model.info import END_ID, START_ID
from ngram_tui.trainer.pipeline.parallel import ordered_map
from ngram_tui.trainer.pipeline.spill import Spill

# No context holds an end marker, so it can stand for "before the paragraph began".
NOTHING = END_ID
_USUAL_SIZE = 250_000  # sorts run fastest on what fits the processor's cache
_MOST_PARTITIONS = 1024


class Partitions:
    """Stores, for each token to be predicted, the tokens at some offsets before it."""

    def __init__(self, offsets: list[int], counts: Ints, spill: Spill) -> None:
        """`offsets` starts with 0, then the offset to split by. `counts` has each id's count."""
        self.offsets, self._spill = offsets, spill
        size = max(_USUAL_SIZE, int(counts.sum()) // _MOST_PARTITIONS)
        # A frequent token gets a partition to itself, which keeps the largest one small.
        weights = np.minimum(counts, size)
        starts = np.diff(np.cumsum(weights) // size, prepend=0) > 0
        starts[1:] |= weights[:-1] == size
        self._partition_of = np.cumsum(starts).astype(np.uint16)
        self._bounds = np.zeros((0, int(self._partition_of[-1]) + 2), np.int64)

    def fill(self, chunks: Iterator[Ints], threads: int) -> None:
        bounds = []
        for records, edges in ordered_map(self._distribute, chunks, threads):
            self._spill.append(records)
            bounds.append(edges)
        self._bounds = np.array(bounds)

    def _distribute(self, tokens: Ints) -> tuple[Ints, Ints]:
        """Return a chunk's records sorted by partition, and where each partition begins."""
        starts = np.flatnonzero(tokens == START_ID)
        # How many tokens of its paragraph stand before each, the start marker included.
        depth = np.arange(len(tokens)) - np.repeat(starts, np.diff(starts, append=len(tokens)))
        positions = np.flatnonzero(depth >= self.offsets[1])
        partition = self._partition_of.take(tokens.take(positions - self.offsets[1]))
        sizes = np.bincount(partition, minlength=self._bounds.shape[1] - 1)
        positions = positions.take(np.argsort(partition, kind="stable"))
        records = np.empty((len(tokens), len(self.offsets)), np.int32)
        for column, offset in enumerate(self.offsets):
            records[:, column] = np.roll(tokens, offset) * (depth >= offset)
        return records.take(positions, axis=0), np.concatenate([[0], np.cumsum(sizes)])

    @property
    def sizes(self) -> list[int]:
        return np.diff(self._bounds).sum(axis=0).tolist()

    def read(self, partition: int) -> dict[int, Ints]:
        """Return the tokens of one partition, as an array for each offset."""
        width = len(self.offsets)
        spans = self._bounds[:, partition : partition + 2] * width
        flat = np.empty(int(np.diff(spans).sum()), np.int32)
        filled = 0
        for chunk, (start, end) in enumerate(spans.tolist()):
            self._spill.read_into(flat[filled : filled + end - start], chunk, start)
            filled += end - start
        return dict(zip(self.offsets, flat.reshape(-1, width).T.copy(), strict=True))
