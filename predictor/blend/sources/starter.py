"""The starter, or an imported model in its place."""

from collections.abc import Sequence
from typing import Self

from ngram_tui.arrays import Floats
from ngram_tui.predictor.blend import ngram_features
from ngram_tui.predictor.blend.source import Candidates, Context, Source
from ngram_tui.predictor.methods.base import NgramMethod
from ngram_tui.predictor.models.model import LONGEST_HISTORY
from ngram_tui.predictor.query import Query

_JUDGED_WORDS = 30
_UNDECIDED_WORDS = 3  # are added to those judged, so that a text's first few words say little
_LARGE_CORPUS_SHARE, _PROPOSED_BESIDE_LARGE_CORPUS = 0.7, 6


class Starter(Source):
    name = "starter"
    features = ngram_features.FEATURES
    facts = (*ngram_features.FACTS, "recent words favour the corpus")

    def __init__(self, method: NgramMethod, context: Context) -> None:
        before = context.models.variety.as_american(context.before[-LONGEST_HISTORY:])
        history = method.model.history(before, method.history_length)
        self._ngrams = ngram_features.NgramFeatures(method, history)
        self._share = 1 - context.models.trained_share
        is_minor = context.models.trained_share > _LARGE_CORPUS_SHARE
        self._limit = _PROPOSED_BESIDE_LARGE_CORPUS if is_minor else None
        self._unwanted = method.model.disfluent(context.before)
        odds = [
            entry.odds
            for entry in context.recent_entries[:_JUDGED_WORDS]
            if entry.known and entry.known[1].text.isalpha()
        ]
        self._facts = [*self._ngrams.facts, sum(odds) / (len(odds) + _UNDECIDED_WORDS)]

    @classmethod
    def at(cls, context: Context) -> Self | None:
        return cls(context.models.starter, context) if context.models.starter else None

    def propose(self, query: Query, proposed: Sequence[str]) -> list[str]:
        found = self._ngrams.propose(query.cursor.prefix, self._limit)
        return [text for text in found if text not in self._unwanted]

    def describe(self, candidates: Candidates, rows: Floats) -> list[float]:
        known = candidates.known
        probabilities = self._ngrams.describe(
            known.starter_ids, known.starter_values, known.starter_frequencies, rows
        )
        candidates.add_model(self._share, probabilities)
        return self._facts
