"""Interpolated modified Kneser-Ney (Chen and Goodman 1998), as KenLM's lmplz computes it."""

import numpy as np

from ngram_tui.arrays import Floats
from ngram_tui.predictor.methods.mixture import NO_DISCOUNTS
from ngram_tui.predictor.methods.smoothing import HistoryCounts, Share, Smoothing

FALLBACK_DISCOUNTS = [0.5, 1.0, 1.5]


def estimate_discounts(tally: list[int]) -> list[float] | None:
    """The discounts for counts of 1, 2 and more (equation 26). None if the corpus is too small."""
    if not all(tally[1:4]):
        return None
    ratio = tally[1] / (tally[1] + 2 * tally[2])
    found = [count - (count + 1) * ratio * tally[count + 1] / tally[count] for count in (1, 2, 3)]
    return found if all(0 < taken <= count for count, taken in enumerate(found, 1)) else None


class KneserNey(Smoothing):
    name = "kneser-ney"
    gist = "Discounts, and how many words came before"
    summary = (
        "Each order gives up a little of every count, and shorter histories share it out. "
        "They count how many different words came before."
    )

    def column(self, order: int) -> int:
        """The highest order reads plain counts, and the others read continuation counts."""
        return int(order < self.order)

    def _discounts(self, order: int) -> Floats:
        found = estimate_discounts(self.counts_of_counts(order)) or FALLBACK_DISCOUNTS
        return np.array([0, *found]).take(range(len(NO_DISCOUNTS)), mode="clip")

    def share(self, context: HistoryCounts) -> Share:
        return Share(
            context.total, 1, 1 - self.mass(context.order, context.histogram) / context.total
        )
