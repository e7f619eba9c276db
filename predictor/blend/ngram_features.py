"""Features from an n-gram model: its probability for a word, and the counts behind that."""

import math

import numpy as np

from ngram_tui.arrays import Floats, Ints
from ngram_tui.predictor.blend.source import TINY, padded, regularity
from ngram_tui.predictor.methods.base import NgramMethod
from ngram_tui.predictor.models.model import History

_ORDERS = range(1, 6)
FEATURES = ("log probability", "log frequency", *(f"{order}-gram" for order in _ORDERS))
FACTS = ("is present", *(f"{order}-gram history" for order in _ORDERS))
_PROPOSED, _PROPOSED_FOR_LETTERS = 18, 12


class NgramFeatures:
    def __init__(self, method: NgramMethod, history: History) -> None:
        self.model, self._mixture = method.model, method.mixture(history)
        self._is_stored = self.model.info.stored
        sizes = [
            math.log(term.weight + TINY if self._is_stored else term.total)
            for term in reversed(self._mixture.terms)
            if term.followers
        ]
        self.facts = padded([1, *sizes], len(FACTS))

    def propose(self, prefix: str, limit: int | None = None) -> list[str]:
        limit = limit or (_PROPOSED_FOR_LETTERS if prefix else _PROPOSED)
        word, among = self.model.file.word, self.model.file.starting_with(prefix)
        return [word(id).text for id in self._mixture.propose(among, limit)]

    def describe(self, ids: Ints, alone: Ints, frequencies: Floats, rows: Floats) -> Floats:
        """Fill the rows and return the probabilities. `alone` has the words' values at order 1."""
        values = self._mixture.look_up(ids, alone)
        probabilities = self._mixture.combine(values) * (alone > 0)
        rows[0], rows[1] = probabilities, frequencies
        np.log(rows[:2] + TINY, out=rows[:2])
        shortest_first = values[: -len(_ORDERS) - 1 : -1]
        rows[2 : 2 + len(shortest_first)] = (
            shortest_first > 0 if self._is_stored else np.log1p(shortest_first)
        )
        return probabilities

    def repeat_chance(self, text: str) -> float:
        """How regularly a word followed the longest history that the model can use."""
        longest = self._mixture.terms[0]
        if not (longest.followers and longest.context):
            return 0
        count = longest.followers.value(self.model.file.id_of(text))
        return regularity(count, longest.followers.totals[0])
