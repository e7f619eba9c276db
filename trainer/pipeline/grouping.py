"""Brings equal keys together, which is most of the work of counting."""

from typing import NamedTuple

import numpy as np
import polars as pl

from ngram_tui.arrays import Ints, Mask


class Groups(NamedTuple):
    """The distinct keys of an array, in ascending order, and where they occur in it."""

    keys: Ints
    sizes: Ints
    example: Ints  # a position that holds each key
    of_position: Ints  # the group of each position


def _run_starts(ordered: Ints) -> Mask:
    starts = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=starts[1:])
    return starts


def distinct(keys: Ints) -> tuple[Ints, Ints]:
    """Return the distinct keys in ascending order, and how often each occurs."""
    ordered = np.sort(keys)
    starts = np.flatnonzero(_run_starts(ordered))
    return ordered.take(starts), np.diff(starts, append=len(keys))


def group(keys: Ints) -> Groups:
    """Like `np.unique` with every output, for non-negative int64 keys, which it overwrites."""
    size, highest = len(keys), int(keys.max(initial=0))
    if highest < 2 * size:
        return _group_dense(keys)
    position_bits = size.bit_length()
    if highest.bit_length() + position_bits < 64:
        # Sorting key and position as one integer is twice as fast as an argsort.
        packed: Ints = keys
        packed <<= position_bits
        packed |= np.arange(size)
        packed = np.sort(packed)
        order, keys = packed & ((1 << position_bits) - 1), packed >> position_bits
        del packed
    else:
        order = pl.Series(keys).arg_sort().to_numpy()
        keys = keys[order]
    is_start = _run_starts(keys)
    starts = np.flatnonzero(is_start)
    of_position = np.empty(size, np.int32)
    of_position[order] = np.cumsum(is_start, dtype=np.int32) - 1
    sizes = np.diff(starts, append=size).astype(np.int32)
    return Groups(keys.take(starts), sizes, order.take(starts).astype(np.int32), of_position)


def _group_dense(keys: Ints) -> Groups:
    """Keys from a small range need no sort."""
    sizes = np.bincount(keys)
    found = np.flatnonzero(sizes)
    of_position = (np.cumsum(sizes > 0, dtype=np.int32) - 1).take(keys)
    example = np.empty(len(found), np.int64)
    example[of_position] = np.arange(len(keys))
    return Groups(found, sizes[found], example, of_position)
