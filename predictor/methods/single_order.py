"""Methods that look at one order only."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Self

import numpy as np

from ngram_tui.arrays import Floats, Ints
from ngram_tui.predictor.methods.base import NgramMethod
from ngram_tui.predictor.methods.mixture import NO_DISCOUNTS, Mixture, Term, with_term
from ngram_tui.predictor.methods.smoothing import Numbers
from ngram_tui.predictor.models.model import History, Model
from ngram_tui.predictor.opening.language_models import LanguageModels
from ngram_tui.predictor.suggestion import Explanation
from ngram_tui.storage.model.contexts import Histories
from ngram_tui.storage.model.shortlists import HISTOGRAM_SIZE

_NO_FOLLOWERS = np.zeros(HISTOGRAM_SIZE, np.int64)


class SingleOrder(NgramMethod):
    """Uses the longest history that there is, whether or not it was seen."""

    default_order = 2
    _discounts = NO_DISCOUNTS

    @abstractmethod
    def _spread(self, total: Numbers, histogram: Callable[[], Ints]) -> tuple[Numbers, Numbers]:
        """What counts are divided by after a context, and the score of a word unseen there."""

    def _spread_unseen(self) -> tuple[Numbers, Numbers]:
        return self._spread(0, _NO_FOLLOWERS.view)

    def _mixture(self, history: History) -> Mixture:
        if followers := self._contexts(history)[-1]:
            total, floor = self._spread(followers.totals[0], partial(followers.histogram, 0))
        else:
            total, floor = self._spread_unseen()
        name = f"{len(history) + 1}-gram"
        term = Term(name, history, followers, 1, total, discounts=self._discounts)
        return Mixture([term], float(floor), True, self.model.file.unigrams)

    def _scores(self, histories: Histories, ids: Ints) -> Floats:
        scores = np.zeros(len(ids))
        for pattern in self._patterns:
            chosen = histories.lengths == pattern.reach
            found = Histories(self.model.file.bulk, histories.before[:, chosen]).after(pattern)
            spread = self._spread(found.contexts.totals[0], partial(found.contexts.histogram, 0))
            total, floor = map(found.each, spread, self._spread_unseen())
            counts = found.values(ids[chosen])
            scores[chosen] = with_term(floor, counts, 1 / total, self._discounts, backs_off=True)
        return scores


class MaximumLikelihood(SingleOrder):
    name = "mle"
    gist = "One order's plain frequency, or nothing"
    summary = "How often the word followed this history. An unseen history gives no answer."
    sums_to_one = False

    def _spread(self, total: Numbers, histogram: Callable[[], Ints]) -> tuple[Numbers, Numbers]:
        return total + (total == 0), 0


class Laplace(SingleOrder):
    name = "laplace"
    gist = "One order, with 1 added to every count"
    summary = "Every word's count is raised by k, so that nothing is impossible."
    takes_laplace_k = True

    def __init__(self, model: Model, order: int | None = None, added: float = 1) -> None:
        super().__init__(model, order)
        self.added = added
        self._discounts = np.append(0, NO_DISCOUNTS[1:] - added)

    @classmethod
    def open(cls, models: LanguageModels, order: int | None) -> Self:
        return cls(models.model, order, models.options.laplace_k)

    def _spread(self, total: Numbers, histogram: Callable[[], Ints]) -> tuple[Numbers, Numbers]:
        kept, size = histogram(), self.model.size
        pruned, unseen_words = total - kept[..., -1], size - kept[..., :-1].sum(-1)
        raised = total + self.added * size
        return raised, (self.added + pruned / np.maximum(unseen_words, 1)) / raised

    def explain(self, history: History, id: int) -> Explanation:
        """An unseen word's share is its added count, so it is shown as the textbook writes it."""
        found = super().explain(history, id)
        step, share = found.steps[0], found.floor
        if step.probability or not (step.seen and step.total):
            return found
        added = round(share * step.total, 9)
        step = replace(step, discount=-added, probability=share, contribution=share)
        return replace(found, steps=(step,), floor=0)
