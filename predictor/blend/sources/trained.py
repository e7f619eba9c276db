"""The user's own model, under Kneser-Ney."""

from collections.abc import Sequence
from typing import Self

from ngram_tui.arrays import Floats
from ngram_tui.predictor.blend import ngram_features
from ngram_tui.predictor.blend.source import Candidates, Context, Source
from ngram_tui.predictor.methods.base import NgramMethod
from ngram_tui.predictor.models.model import History
from ngram_tui.predictor.query import Query


class TrainedModel(Source):
    name = "trained model"
    features, facts = ngram_features.FEATURES, ngram_features.FACTS

    def __init__(self, method: NgramMethod, history: History) -> None:
        self._ngrams = ngram_features.NgramFeatures(method, history)

    @classmethod
    def at(cls, context: Context) -> Self | None:
        trained = context.models.trained
        return cls(trained, context.trained_history) if trained else None

    def propose(self, query: Query, proposed: Sequence[str]) -> list[str]:
        return self._ngrams.propose(query.cursor.prefix)

    def describe(self, candidates: Candidates, rows: Floats) -> list[float]:
        known = candidates.known
        probabilities = self._ngrams.describe(
            known.trained_ids, known.trained_values, known.trained_frequencies, rows
        )
        candidates.add_model(candidates.models.trained_share, probabilities)
        return self._ngrams.facts

    def repeat_chance(self, text: str, query: Query) -> float:
        return self._ngrams.repeat_chance(text)
