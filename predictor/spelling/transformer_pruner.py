"""Lets the transformer choose among the paths of one sentence, as the decoder extends them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ngram_tui.arrays import Floats, Ints
from ngram_tui.predictor.neural.pieces import Pieces
from ngram_tui.predictor.neural.runs import Tokens
from ngram_tui.predictor.neural.tree import Node, TokenTree
from ngram_tui.predictor.spelling.decoder import CONTEXT_WEIGHT, Beam

_TRANSFORMER_WEIGHT, _NGRAM_WEIGHT = 0.55, 0.32
_READ, _KEPT = 8, 6  # paths at each step
# These are natural logarithms. A path that is further behind is dropped: by the n-grams, and then
# by both. And the transformer is too ready to spell out an unknown word.
_NGRAM_WIDTH, _WIDTH, _UNKNOWN_COST = 9.0, 7.0, 2.5
_RARE = 2e-8


class Arc(NamedTuple):
    """A reading, as the transformer needs it."""

    text: str  # with the blank before it
    log_frequency: float
    is_known: bool


class TransformerPruner:
    """A path's last word is judged by its first token alone, until it is among the best few."""

    def __init__(self, tree: TokenTree, pieces: Pieces, start: Node, arcs: Sequence[Arc]) -> None:
        self._costs = np.array([_UNKNOWN_COST * (not arc.is_known) for arc in arcs])
        self._tree, self._pieces, self._arcs = tree, pieces, arcs
        self._ends = [start]  # of each path that has gone on, by its number

    def __call__(self, beam: Beam) -> Ints:
        beam.slips[:] -= self._costs[beam.arcs]
        by_ngrams = beam.slips + CONTEXT_WEIGHT * beam.fits
        kept = np.flatnonzero(by_ngrams > by_ngrams.max() - _NGRAM_WIDTH)
        parents = [self._ends[number] for number in beam.parents[kept]]
        arcs = [self._arcs[arc] for arc in beam.arcs[kept]]
        tokens = [self._pieces.encode(arc.text) for arc in arcs]
        ends = [parent.after(each) for parent, each in zip(parents, tokens, strict=True)]
        order: Ints = np.arange(len(kept))
        if len(kept) > 1:
            rest, depth = (beam.slips + _NGRAM_WEIGHT * beam.fits)[kept], _shared_depth(parents)
            firsts = [parent.after(each[:1]) for parent, each in zip(parents, tokens, strict=True)]
            guesses = list(map(self._rest_of_word, tokens, (arc.log_frequency for arc in arcs)))
            order = _best(rest + _TRANSFORMER_WEIGHT * (self._logs(firsts, depth) + guesses), _READ)
            logs = self._logs([ends[place] for place in order], depth, reads_on=True)
            order = order[_best(rest[order] + _TRANSFORMER_WEIGHT * logs, _KEPT)]
        self._ends += [ends[place] for place in order]
        return kept[order]

    def _rest_of_word(self, tokens: Tokens, log_frequency: float) -> float:
        """A guess at the log probability of a word's later tokens, from word frequencies."""
        if len(tokens) == 1:
            return 0
        return min(log_frequency - math.log(self._pieces.begins.item(tokens[0]) + _RARE), 0)

    def _logs(self, ends: list[Node], depth: int, reads_on: bool = False) -> Floats:
        """The log probability of each path from a depth on."""
        paths = [end.since(depth) for end in ends]
        self._tree.score([node for path in paths for node in path], ends if reads_on else ())
        return np.array([sum(node.log or 0 for node in path) for path in paths])


def _best(scores: Floats, count: int) -> Ints:
    order = (-scores).argsort(kind="stable")[:count]
    return order[scores[order] > scores.max() - _WIDTH]


def _shared_depth(nodes: list[Node]) -> int:
    """The depth of the last node that all these have in common."""
    distinct = set(nodes)
    while len(distinct) > 1:
        deepest = max(distinct, key=lambda node: node.depth)
        distinct = distinct - {deepest} | {deepest.parent or deepest}
    return distinct.pop().depth
