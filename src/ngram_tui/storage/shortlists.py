"""Summaries of contexts with many followers, so that no key press has to read them all.

A shortlist holds a context's best followers. A ledger holds all that smoothing needs to know of
the rest: how many followers have count 0, 1, ... 5 and above, and the sum of their counts.
"""

from collections.abc import Iterator

import numpy as np

from ngram_tui.arrays import Ints, sum_by

DISCOUNTED_COUNTS = 5
LEDGER_SIZE = DISCOUNTED_COUNTS + 3

WIDE = 48  # a context with more followers than this has a shortlist
_LISTED_SHARE = 8  # one follower in this many is listed, if that is more than WIDE
_LONGEST = 16_384


def ledgers(contexts: Ints, counts: Ints, size: int) -> Ints:
    """One ledger for each of `size` contexts, from the context and count of each follower."""
    cells = contexts * LEDGER_SIZE + np.minimum(counts, DISCOUNTED_COUNTS + 1)
    table = np.bincount(cells, minlength=size * LEDGER_SIZE).reshape(size, LEDGER_SIZE)
    table[:, -1] = sum_by(contexts, counts, size)
    return table


def pack_shortlists(
    contexts: Ints, words: Ints, values: list[Ints], shorter_counts: Ints | None
) -> Iterator[tuple[int, bytes, bytes]]:
    """(context, ledgers, best followers) for each wide context. Rows come in key order.

    There is a ledger for each column of `values`, then one for the same followers' counts after
    the next shorter context, which Katz needs. The first row of the best followers is no word:
    it gives each column's highest value among the unlisted.
    """
    sizes = np.bincount(contexts)
    wide = np.flatnonzero(sizes > WIDE)
    if not len(wide):
        return
    rows = np.flatnonzero(sizes[contexts] > WIDE)
    sizes = sizes[wide]
    owner = np.repeat(np.arange(len(wide)), sizes)
    starts = np.cumsum(sizes) - sizes
    table = np.stack([words[rows], *(column[rows] for column in values)], axis=1)

    counted = [*table.T[1:], *([] if shorter_counts is None else [shorter_counts[rows]])]
    summaries = np.stack([ledgers(owner, column, len(wide)) for column in counted], axis=1)

    ranked = np.sort(owner << 32 | table[:, 1]) & 0xFFFFFFFF
    lengths = np.clip(sizes // _LISTED_SHARE, WIDE, _LONGEST)
    listed = table[:, 1] > ranked[starts + sizes - 1 - lengths][owner]
    ceilings = np.maximum.reduceat(table * ~listed[:, None], starts)
    best = table[listed].astype("<i4")
    ends = np.cumsum(np.bincount(owner[listed], minlength=len(wide))).tolist()
    for context, summary, ceiling, start, end in zip(
        wide.tolist(),
        summaries.astype("<i8"),
        ceilings.astype("<i4"),
        [0, *ends],
        ends,
        strict=False,
    ):
        yield context, summary.tobytes(), ceiling.tobytes() + best[start:end].tobytes()


def unpack_shortlist(summary: bytes, best: bytes, columns: int) -> tuple[Ints, Ints, list[int]]:
    """The ledgers; the best followers as a row of ids and a row for each column; the ceilings."""
    table = np.frombuffer(best, "<i4").reshape(-1, columns + 1)
    return (
        np.frombuffer(summary, "<i8").reshape(-1, LEDGER_SIZE),
        table[1:].T.astype(np.int64, order="C"),
        table[0, 1:].tolist(),
    )
