"""How much likelier than usual a word is after patterns that skip nearer words."""

import math
from typing import Self

import numpy as np

from ngram_tui.arrays import Floats
from ngram_tui.predictor.blend.patterns import SKIP_PATTERNS
from ngram_tui.predictor.blend.source import Candidates, Context, Source
from ngram_tui.predictor.models.model import History, Model

_PSEUDO_COUNT = 0.5


class SkipPatterns(Source):
    name = "skip patterns"
    features = tuple(f"{each.name} {kind}" for kind in ("count", "lift") for each in SKIP_PATTERNS)
    facts = tuple(f"{each.name} total" for each in SKIP_PATTERNS)

    def __init__(self, model: Model, history: History) -> None:
        self._contexts = [model.file.after(pattern, history) for pattern in SKIP_PATTERNS]
        totals = [followers.totals[0] if followers else 0 for followers in self._contexts]
        self._totals = np.array(totals, np.float32)[:, None]
        self._facts = list(map(math.log1p, totals))

    @classmethod
    def at(cls, context: Context) -> Self | None:
        model = context.models.with_traits
        return cls(model, context.trained_history) if model else None

    def describe(self, candidates: Candidates, rows: Floats) -> list[float]:
        known, counts, lifts = candidates.known, rows[: len(self.facts)], rows[len(self.facts) :]
        for row, followers in enumerate(self._contexts):
            if followers:
                counts[row] = followers.values(known.trained_ids)
        counts += _PSEUDO_COUNT
        np.divide(counts, self._totals * known.trained_frequencies + _PSEUDO_COUNT, out=lifts)
        np.log(rows, out=rows)
        return self._facts
