"""Finds the likeliest reading of each of many sentences, by a beam search through their lattices.

All sentences move on together, a token at a time, so that each step asks the models once.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, chain
from typing import Any, NamedTuple, cast

import numpy as np

from ngram_tui.arrays import Floats, Ints
from ngram_tui.predictor.spelling.alignment import best_of_each
from ngram_tui.predictor.spelling.context_model import ContextModel
from ngram_tui.predictor.spelling.lattice import Lattice, Reading
from ngram_tui.predictor.spelling.sentences import Sentence
from ngram_tui.predictor.spelling.trie import spread

CONTEXT_WEIGHT = 0.8  # n-grams are surer than they should be
_BEAM, _WIDTH = 10, 8.0  # paths for a sentence, and their distance from the best in natural logs


class Decoded(NamedTuple):
    """A sentence with the best path through its lattice."""

    sentence: Sentence
    lattice: Lattice
    readings: list[Reading]

    def steps(self) -> Iterator[tuple[int, int, Reading]]:
        """Each reading's place in the path, the place of its last token, and the reading."""
        ends = accumulate(each.span for each in self.readings)
        return ((at, end - 1, self.readings[at]) for at, end in enumerate(ends))


class Beam(NamedTuple):
    """Paths through the lattices so far. They are numbered on from one step's beam to the next."""

    sentences: Ints
    slips: Floats  # the log odds of all the slips on each
    fits: Floats  # the log probability of all its words
    parents: Ints  # the number of the path that each continues
    arcs: Ints  # the place of its last reading among those of all lattices
    histories: Ints  # as the context model keeps them

    def where(self, kept: Ints) -> "Beam":
        return Beam(*[cast(Any, each)[..., kept] for each in self])


# Gives the places of the paths that go on: in the order of their sentences, and the best first.
Pruner = Callable[[Beam], Ints]


def by_ngrams(beam: Beam) -> Ints:
    scores = beam.slips + CONTEXT_WEIGHT * beam.fits
    best = np.full(beam.sentences.max() + 1, -np.inf)
    np.maximum.at(best, beam.sentences, scores)
    kept = np.flatnonzero(scores > best[beam.sentences] - _WIDTH)
    # Of paths that end with the same words, only the best can win.
    keys = beam.sentences[kept]
    for ids in beam.histories[..., kept].reshape(-1, len(kept)):
        keys = keys * 1_000_003 + ids
    kept = kept[best_of_each(keys, scores[kept])]
    kept = kept[np.lexsort((-scores[kept], beam.sentences[kept]))]
    sentences = beam.sentences[kept]
    return kept[np.arange(len(kept)) - sentences.searchsorted(sentences) < _BEAM]


def decode(
    model: ContextModel, lattices: Sequence[Lattice], prune: Pruner = by_ngrams, bonus: float = 0
) -> list[list[Reading]]:
    """The best path through each lattice. `bonus` is added to the log odds of every change."""
    readings = list(chain.from_iterable(chain.from_iterable(lattices)))
    words, odds, spans, changes = zip(*readings, strict=True)
    first = np.array([model.numbers[each[0]] for each in words])
    second = np.array([model.numbers[each[1]] if len(each) > 1 else -1 for each in words])
    slips, spanned = np.array(odds) + bonus * np.array(changes), np.array(spans)
    lengths, size = np.array(list(map(len, lattices))), len(lattices)
    edges = np.cumsum([0, *map(len, chain.from_iterable(lattices))])

    nothing, zeros = np.full(size, -1), np.zeros(size)
    beams = [Beam(np.arange(size), zeros, zeros, nothing, nothing, model.starts(size))]
    numbered_from, ends = [0, size], np.zeros(size, int)
    for step in range(lengths.max()):
        going = np.flatnonzero(lengths > step)
        tokens = (lengths.cumsum() - lengths)[going] + step
        places, arcs = spread(edges[tokens], edges[tokens + 1])
        parts = []
        for span in range(1, spanned[arcs].max() + 1):
            beam, has_span = beams[-span], spanned[arcs] == span
            owners = going[places[has_span]]
            at, earlier = spread(*beam.sentences.searchsorted([owners, owners + 1]))
            parents = numbered_from[-span - 1] + earlier
            parts.append(beam.where(earlier)._replace(parents=parents, arcs=arcs[has_span][at]))
        beam = Beam(*(np.concatenate(each, axis=-1) for each in zip(*parts, strict=True)))
        beam.slips[:] += slips[beam.arcs]
        beam.fits[:] += model.advance(beam.histories, first[beam.arcs])
        if len(two := np.flatnonzero(second[beam.arcs] >= 0)):
            histories = beam.histories[..., two]
            beam.fits[two] += model.advance(histories, second[beam.arcs[two]])
            beam.histories[..., two] = histories
        beams.append(beam := beam.where(prune(beam)))
        ends[going] = numbered_from[-1] + beam.sentences.searchsorted(going)
        numbered_from.append(numbered_from[-1] + len(beam.arcs))

    before = np.concatenate([beam.parents for beam in beams]).tolist()
    taken = np.concatenate([beam.arcs for beam in beams]).tolist()

    def path(end: int) -> list[Reading]:
        return [*path(before[end]), readings[taken[end]]] if taken[end] >= 0 else []

    return list(map(path, ends.tolist()))
