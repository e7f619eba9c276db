"""The recursion shared by methods in which each order keeps a share and passes the rest down."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar, NamedTuple

import numpy as np

from ngram_tui.arrays import Floats, Ints
from ngram_tui.predictor.methods.base import NgramMethod
from ngram_tui.predictor.methods.mixture import NO_DISCOUNTS, Mixture, Term, with_term
from ngram_tui.predictor.models.model import History, Model
from ngram_tui.storage.model.contexts import Contexts, Histories

# A number while typing. In bulk, an array with an entry for each of many contexts.
Numbers = Any


class HistoryCounts(NamedTuple):
    """What a method knows of one history, in order to decide its `Share`.

    A histogram sums up a history's followers: how many have each small count, and their total.
    """

    order: int
    total: Numbers  # the count of all followers, before pruning
    histogram: Ints  # covers only the followers that pruning kept
    histogram_below: Callable[[], Ints]  # covers the same words, counted one order down
    total_below: Numbers  # what that order divides by


class Share(NamedTuple):
    """A word gets `weight × discounted count / total`, and lower orders get `passed`."""

    total: Numbers
    weight: Numbers
    passed: Numbers


class Smoothing(NgramMethod):
    backs_off: ClassVar[bool] = False
    passed_when_unseen: ClassVar[float] = 1

    def __init__(self, model: Model, order: int | None = None) -> None:
        super().__init__(model, order)
        self.discounts = {order: self._discounts(order) for order in range(1, self.order + 1)}
        self._mass_terms = {order: np.append(-taken, 1) for order, taken in self.discounts.items()}

    def column(self, order: int) -> int:
        return 0

    def _discounts(self, order: int) -> Floats:
        return NO_DISCOUNTS

    @abstractmethod
    def share(self, context: HistoryCounts) -> Share: ...

    def mass(self, order: int, histogram: Ints) -> Numbers:
        """The sum of the discounted counts in a histogram."""
        return histogram @ self._mass_terms[order]

    def counts_of_counts(self, order: int) -> list[int]:
        return self.model.info.counts_of_counts[order - 1][self.column(order)]

    def _mixture(self, history: History) -> Mixture:
        contexts = self._contexts(history)
        shares: list[Share] = []
        below = None
        for order, followers in enumerate(contexts, 1):
            if followers is None:
                shares.append(Share(1, 1, self.passed_when_unseen))
                continue
            column = self.column(order)
            context = HistoryCounts(
                order,
                followers.totals[column],
                followers.histogram(column),
                partial(followers.histogram_below, below or followers),
                shares[-1].total if shares else 1,
            )
            shares.append(Share(*map(float, self.share(context))))
            below = followers
        terms, reaching = [], 1.0
        for order in range(len(contexts), 0, -1):
            share = shares[order - 1]
            terms.append(
                Term(
                    f"{order}-gram",
                    history[len(history) + 1 - order :],
                    contexts[order - 1],
                    reaching * share.weight,
                    share.total,
                    self.column(order),
                    self.discounts[order],
                    share.passed,
                )
            )
            reaching *= share.passed
        return Mixture(terms, reaching / self.model.size, self.backs_off)

    def shares(self, order: int, contexts: Contexts, below: Share | None) -> Share:
        """The shares of many contexts at once. `below` holds the next shorter contexts."""
        column = self.column(order)
        context = HistoryCounts(
            order,
            contexts.totals[column],
            contexts.histogram(column),
            contexts.histogram_below,
            below.total[contexts.parents] if below else 1,
        )
        return Share(*np.broadcast_arrays(*self.share(context)))

    def raised(self, order: int, share: Share, counts: Ints, lower: Floats | float) -> Floats:
        """Words' scores at one order, from their scores at the order below."""
        scales = share.weight / share.total
        return with_term(
            share.passed * lower, counts, scales, self.discounts[order], self.backs_off
        )

    def _scores(self, histories: Histories, ids: Ints) -> Floats:
        scores: Floats = np.full(len(ids), 1 / self.model.size)
        shares, unseen = None, Share(1, 1, self.passed_when_unseen)
        for order, pattern in enumerate(self._patterns, 1):
            found = histories.after(pattern)
            shares = self.shares(order, found.contexts, shares)
            share = Share(*map(found.each, shares, unseen))
            raised = self.raised(order, share, found.values(ids, self.column(order)), scores)
            scores = np.where(histories.lengths >= pattern.reach, raised, scores)
        return scores
