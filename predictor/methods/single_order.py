"""Methods that look at one order only."""

from dataclasses import replace
from typing import Self

import numpy as np

from ngram_tui.predictor.methods.base import NgramMethod
from ngram_tui.predictor.methods.mixture import NO_DISCOUNTS, Mixture, Term
from ngram_tui.predictor.model import History, Model
from ngram_tui.predictor.resources import Resources
from ngram_tui.predictor.suggestion import Explanation


class MaximumLikelihood(NgramMethod):
    name = "mle"
    gist = "One order's plain frequency, or nothing"
    summary = "How often the word followed this history. An unseen history gives no answer."
    sums_to_one = False
    default_order = 2

    def _mixture(self, history: History) -> Mixture:
        followers = self._contexts(history)[-1]
        total = followers.totals[0] if followers else 1
        term = Term(f"{len(history) + 1}-gram", history, followers, 1, total)
        return Mixture([term], 0, True, self.model.file.unigrams)


class Laplace(NgramMethod):
    name = "laplace"
    gist = "One order, with 1 added to every count"
    summary = "Every word's count is raised by k, so that nothing is impossible."
    takes_laplace_k = True
    default_order = 2

    def __init__(self, model: Model, order: int | None = None, added: float = 1) -> None:
        super().__init__(model, order)
        self.added = added
        self._discounts = np.append(0, NO_DISCOUNTS[1:] - added)

    @classmethod
    def open(cls, resources: Resources, order: int | None) -> Self:
        return cls(resources.model, order, resources.options.laplace_k)

    def _mixture(self, history: History) -> Mixture:
        followers, size = self._contexts(history)[-1], self.model.size
        total, unseen_count = self.added * size, self.added
        if followers:
            ledger = followers.ledger(0)
            total += followers.totals[0]
            pruned = followers.totals[0] - int(ledger[-1])
            unseen_count += pruned / max(size - int(ledger[:-1].sum()), 1)
        name = f"{len(history) + 1}-gram"
        term = Term(name, history, followers, 1, total, discounts=self._discounts)
        return Mixture([term], unseen_count / total, True, self.model.file.unigrams)

    def explain(self, history: History, id: int) -> Explanation:
        """An unseen word's share is its added count, so it is shown as the textbook writes it."""
        found = super().explain(history, id)
        step, share = found.steps[0], found.floor
        if step.probability or not (step.seen and step.total):
            return found
        added = round(share * step.total, 9)
        step = replace(step, discount=-added, probability=share, contribution=share)
        return replace(found, steps=(step,), floor=0)
