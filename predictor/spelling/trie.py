"""A tree of the beginnings of many words, held in arrays so that many nodes move on at once."""

import numpy as np

from ngram_tui.arrays import Floats, Ints
from ngram_tui.predictor.spelling.alphabet import END


def spread(starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
    """Every number in some ranges: the place of its range, and the number."""
    sizes = stops - starts
    places = np.arange(len(sizes)).repeat(sizes)
    return places, np.arange(len(places)) + (stops - sizes.cumsum()).take(places)


class Trie:
    """Node 0 is the root. Nodes are numbered level by level, so a node's children are a range.

    The rows are kept sorted, so the rows that pass through a node are a range too.
    """

    def __init__(self, rows: Ints, weights: Floats) -> None:
        count, width = rows.shape
        order = np.ascontiguousarray(rows).view(f"S{width}").ravel().argsort(kind="stable")
        self.order: Ints = order.astype(np.int32)  # the place that each sorted row came from
        columns, weights = rows[order].T.copy(), weights[order]
        levels = [([0], [count], [0], [weights.max(initial=-np.inf)])]
        is_new = np.arange(count) == 0
        for column in columns if count else ():
            is_new[1:] |= column[1:] != column[:-1]
            starts = np.flatnonzero(is_new)
            stops, best = np.append(starts[1:], count), np.maximum.reduceat(weights, starts)
            is_node = column[starts] > 0
            levels.append((starts[is_node], stops[is_node], column[starts[is_node]], best[is_node]))
        starts, stops, symbols, best = zip(*levels, strict=True)
        self.starts: Ints = np.concatenate(starts, dtype=np.int32)
        self.stops: Ints = np.concatenate(stops, dtype=np.int32)
        self.symbols: Ints = np.concatenate(symbols).astype(np.uint8)
        self.best: Floats = np.concatenate(best, dtype=np.float32)  # the highest weight below
        keys = self.starts + np.arange(len(levels)).repeat(list(map(len, starts))) * (count + 1)
        self._first_child = np.append(keys.searchsorted(keys + count + 1), len(keys))
        self._first_child = self._first_child.astype(np.int32)
        self.symbols_before: Ints = np.append(
            np.uint8(0), self.symbols.repeat(np.diff(self._first_child))
        )

    def children(self, nodes: Ints) -> tuple[Ints, Ints]:
        """The place of each child's parent among the nodes, and the child."""
        return spread(self._first_child.take(nodes), self._first_child.take(nodes + 1))

    def rows_through(self, nodes: Ints) -> tuple[Ints, Ints]:
        """For each row that passes through one of the nodes: that node's place, and the row's."""
        places, rows = spread(self.starts.take(nodes), self.stops.take(nodes))
        return places, self.order.take(rows)

    @property
    def ends_word(self) -> Ints:
        """For each node, whether a word ends with it. END sorts before every other symbol."""
        first = self._first_child
        return (self.symbols.take(first[:-1], mode="clip") == END) & (first[1:] > first[:-1])
