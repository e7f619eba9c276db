"""The probabilities and backoff weights of the starter or of an imported ARPA model."""

from typing import Any

import numpy as np

from ngram_tui.arrays import Floats, Ints
from ngram_tui.predictor.methods.base import NgramMethod
from ngram_tui.predictor.methods.mixture import Mixture, Term, with_term
from ngram_tui.predictor.models.model import History, Model
from ngram_tui.storage.model.contexts import Histories
from ngram_tui.storage.model.schema import LOG_SCALE

_UNKNOWN_PROBABILITY = 1e-8  # for a model that gives unknown words none


def backoff_weight(stored: Any) -> Any:
    return 10 ** (stored / LOG_SCALE)


class Stored(NgramMethod):
    name = "stored"
    gist = "The probabilities that the model came with"
    summary = "The longest history that lists the word answers, × the backoff weights on the way."
    needs_counts = False

    @classmethod
    def obstacle(cls, model: Model) -> str | None:
        if model.info.stored:
            return None
        return "is for the starter and imported ARPA models. This one has counts: try kneser-ney."

    def _mixture(self, history: History) -> Mixture:
        terms, reaching = [], 1.0
        for length, followers in reversed(list(enumerate(self._contexts(history)))):
            context = history[len(history) - length :]
            passed = backoff_weight(followers.totals[0]) if followers else 1
            name = f"{length + 1}-gram"
            terms.append(Term(name, context, followers, reaching, discounts=None, passed=passed))
            reaching *= passed
        return Mixture(terms, reaching * _UNKNOWN_PROBABILITY, backs_off=True)

    def _scores(self, histories: Histories, ids: Ints) -> Floats:
        scores: Floats = np.full(len(ids), _UNKNOWN_PROBABILITY)
        for found in map(histories.after, self._patterns):
            passed = found.each(backoff_weight(found.contexts.totals[0]), 1)
            scores = with_term(passed * scores, found.values(ids), 1, None, backs_off=True)
        return scores
