"""Turns the sources' evidence into a share for each candidate, and explains each share."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from ngram_tui.arrays import Floats
from ngram_tui.predictor.blend.layout import FIRST_RANKING, PRIOR, Layout
from ngram_tui.predictor.blend.network import WEIGHTS, Network, softmax
from ngram_tui.predictor.blend.source import TINY, Candidates
from ngram_tui.predictor.suggestion import Influence


class Evidence(NamedTuple):
    candidates: Candidates
    features: Floats  # a row for each candidate
    facts: Floats  # these hold for all candidates alike
    consulted: list[str]  # the sources that had a say


class Ranker:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self.network = Network.load(WEIGHTS / "counts.npz", layout)
        self.own_network = cache(lambda name: Network.load(WEIGHTS / f"{name}.npz", layout))
        self._revisers = {source.name for source in layout.sources if source.has_own_network}

    def shares(self, features: Floats, facts: Floats, consulted: Sequence[str]) -> Floats:
        """The first network ranks. A source with a network of its own then revises that ranking."""
        shares = softmax(self.network.scores(features, facts))
        for name in filter(self._revisers.__contains__, consulted):
            features = features.copy()
            features[..., FIRST_RANKING] = np.log(shares + TINY)
            shares = softmax(self.own_network(name).scores(features, facts))
        return shares

    def stages(self, evidence: Evidence) -> Floats:
        """A row of shares for each stage, as the sources are consulted one by one.

        A source that is not yet consulted says the same of every candidate.
        """
        candidates, features, facts, consulted = evidence
        stages = np.tile(features.mean(axis=0), (len(consulted), len(features), 1))
        for stage, source in enumerate(consulted):
            rows = self._layout.feature_rows[source]
            stages[stage:, :, rows] = features[:, rows]
        stages[:, :, PRIOR] = features[:, PRIOR]
        by_first_model = candidates.priors[1] / (candidates.models.trained_share or 1)
        stages[0, :, PRIOR] = np.log(by_first_model + TINY)
        shares = self.shares(stages, facts, ())
        if consulted[-1] in self._revisers:
            shares[-1] = self.shares(features, facts, consulted)
        return shares

    def influences(self, evidence: Evidence, place: int) -> tuple[Influence, ...]:
        shares, consulted = self.stages(evidence)[:, place].tolist(), evidence.consulted
        return tuple(
            Influence(source, share / max(earlier, 1e-30), share)
            for source, share, earlier in zip(consulted, shares, [shares[0], *shares], strict=False)
        )
