"""Packed copies of contexts with many followers, so that no key press reads all their rows.

Such a context is called wide, and any other narrow. Its shortlist holds its best followers. Its
histogram holds all that smoothing needs to know of the whole list: how many followers have count
0, 1, ... 5, how many have more, and the sum of their counts. The file stores the histograms in a
column named `ledgers`.
"""

from collections.abc import Iterator

import numpy as np

from ngram_tui.arrays import Ints, sum_by

DISCOUNTED_COUNTS = 5
HISTOGRAM_SIZE = DISCOUNTED_COUNTS + 3
WIDE = 32  # a context with more followers than this has a shortlist

# This ends every list of ids, so that a binary search always lands on an entry.
PAST_ALL_IDS = 2**31 - 1
_LONGEST = 50_000
_BRIEF_SHARE = 8  # a brief shortlist keeps the best eighth of the followers


def histograms(contexts: Ints, counts: Ints, size: int) -> Ints:
    """One histogram for each of `size` contexts, from the context and count of each follower."""
    cells = contexts * HISTOGRAM_SIZE + np.minimum(counts, DISCOUNTED_COUNTS + 1)
    table = np.bincount(cells, minlength=size * HISTOGRAM_SIZE).reshape(size, HISTOGRAM_SIZE)
    table[:, -1] = sum_by(contexts, counts, size)
    return table


def pack_shortlists(
    contexts: Ints, words: Ints, values: list[Ints], shorter_counts: Ints | None, is_brief: bool
) -> Iterator[tuple[int, bytes, bytes]]:
    """Yield (context, histograms, shortlist) for each wide context, given rows in key order.

    There is a histogram for each column of `values`. One more, which Katz backoff needs, is of the
    same followers' counts after the next shorter context. A shortlist is a row of ids and a row for
    each column. Its last entry is not a word, but gives the highest values that were left out.

    Brief shortlists are enough to find the best words. The blend needs long ones, because it also
    looks up unlikely words.
    """
    sizes = np.bincount(contexts)
    wide = np.flatnonzero(sizes > WIDE)
    if not len(wide):
        return
    rows = np.flatnonzero(sizes[contexts] > WIDE)
    sizes = sizes[wide]
    owner = np.repeat(np.arange(len(wide)), sizes)
    ends = np.cumsum(sizes)
    table = np.stack([words[rows], *(column[rows] for column in values)])

    counted = [*table[1:], *([] if shorter_counts is None else [shorter_counts[rows]])]
    summaries = np.stack([histograms(owner, column, len(wide)) for column in counted], axis=1)

    lengths = np.clip(sizes // _BRIEF_SHARE if is_brief else sizes, WIDE, _LONGEST)
    least = np.zeros(len(wide), np.int64)
    if (is_cut := lengths < sizes).any():
        ranked = np.sort(owner << 32 | table[1]) & 0xFFFFFFFF
        least[is_cut] = ranked[(ends - 1 - lengths)[is_cut]]
    listed = table[1] > least[owner]
    ceilings = np.maximum.reduceat(table * ~listed, ends - sizes, axis=1)
    ceilings[0] = PAST_ALL_IDS
    ends = np.cumsum(listed)[ends - 1]
    packed = np.insert(table[:, listed], ends, ceilings, axis=1).astype("<i4")
    edges = [0, *(ends + np.arange(1, len(wide) + 1)).tolist()]
    for place, (context, summary) in enumerate(
        zip(wide.tolist(), summaries.astype("<i8"), strict=True)
    ):
        yield context, summary.tobytes(), packed[:, edges[place] : edges[place + 1]].tobytes()


def unpack_shortlist(summary: bytes, shortlist: bytes, rows: int) -> tuple[Ints, Ints]:
    return (
        np.frombuffer(summary, "<i8").reshape(-1, HISTOGRAM_SIZE),
        np.frombuffer(shortlist, "<i4").reshape(rows, -1),
    )
