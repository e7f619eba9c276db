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
    first_bias: Floats
    second: Floats
    second_bias: Floats
    output: Floats

    def hidden(self, features: Floats) -> tuple[Floats, Floats]:
        first = np.maximum(features @ self.first + self.first_bias, 0)
        return first, np.maximum(first @ self.second + self.second_bias, 0)

    def shares(self, features: Floats) -> Floats:
        """From (..., candidates, features) to each candidate's share of one."""
        scores = features @ self.linear + self.hidden(features)[1] @ self.output
        odds: Floats = np.exp(scores - scores.max(axis=-1, keepdims=True))
        return odds / odds.sum(axis=-1, keepdims=True)  # type: ignore[no-any-return]


@cache
def shipped_network() -> Network:
    with np.load(WEIGHTS_FILE) as arrays:
        return Network(**arrays)
