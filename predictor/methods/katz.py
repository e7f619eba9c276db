"""Katz backoff (Katz 1987) with Good-Turing discounts."""

import numpy as np

from ngram_tui.arrays import Floats
from ngram_tui.predictor.methods.smoothing import HistoryCounts, Share, Smoothing
from ngram_tui.storage.model.shortlists import DISCOUNTED_COUNTS

_FALLBACK_DISCOUNT = 0.5


def good_turing(tally: list[int]) -> list[float] | None:
    """What to take off counts of 1 to 5; None if the corpus gives impossible values."""
    top = DISCOUNTED_COUNTS + 1
    if not all(tally[1 : top + 1]) or top * tally[top] >= tally[1]:
        return None
    reserved = top * tally[top] / tally[1]
    found = [
        (count - (count + 1) * tally[count + 1] / tally[count]) / (1 - reserved)
        for count in range(1, top)
    ]
    return found if all(0 < taken < count for count, taken in enumerate(found, 1)) else None


class Katz(Smoothing):
    name = "katz"
    gist = "Good-Turing discounts; backs off if unseen"
    summary = "The longest history that has met the word answers, scaled by what longer ones left."
    backs_off = True

    def _discounts(self, order: int) -> Floats:
        found = good_turing(self.counts_of_counts(order))
        return np.array([0, *(found or [_FALLBACK_DISCOUNT] * DISCOUNTED_COUNTS), 0])

    def share(self, context: HistoryCounts) -> Share:
        mass, followers = (
            self.mass(context.order, context.histogram),
            context.histogram[..., :-1].sum(-1),
        )
        if context.order == 1:
            taken_below = followers / self.model.size
        else:
            taken_below = (
                self.mass(context.order - 1, context.histogram_below()) / context.total_below
            )
        # If every word was seen here, no unseen word is left to take the freed mass.
        is_full = followers == self.model.size
        total = np.where(is_full, mass, context.total + (mass >= context.total))
        return Share(total, 1, (1 - mass / total) / np.where(is_full, 1, 1 - taken_below))
