"""The fitted ranker: a linear term plus two small hidden layers."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ngram_tui.arrays import Floats

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")


class Network(NamedTuple):
    linear: Floats
    first: Floats
    from_facts: Floats
    first_bias: Floats
    second: Floats
    second_bias: Floats
    output: Floats

    def scores(self, features: Floats, bias: Floats) -> tuple[Floats, Floats, Floats]:
        """The candidates' scores, and both hidden layers."""
        first = np.maximum(features @ self.first + bias, 0)
        second = np.maximum(first @ self.second + self.second_bias, 0)
        return features @ self.linear + second @ self.output, first, second

    def bias(self, facts: Floats) -> Floats:
        return facts @ self.from_facts + self.first_bias

    def shares(self, features: Floats, facts: Floats) -> Floats:
        """From (..., candidates, features) to each candidate's share of one."""
        scores = self.scores(features, self.bias(facts))[0]
        odds: Floats = np.exp(scores - scores.max(axis=-1, keepdims=True))
        return odds / odds.sum(axis=-1, keepdims=True)


@cache
def shipped_network() -> Network:
    with np.load(WEIGHTS_FILE) as arrays:
        return Network(**arrays)
