"""What the personal model has learned from the writer."""

from collections.abc import Sequence
from typing import Self

from ngram_tui.arrays import Floats
from ngram_tui.predictor.blend import tally_features
from ngram_tui.predictor.blend.source import Candidates, Context, Source
from ngram_tui.predictor.personal.model import PLACES_NEEDED, Personal
from ngram_tui.predictor.query import Query


class YourWriting(Source):
    name = "your writing"
    features, facts = tally_features.FEATURES, tally_features.FACTS

    def __init__(self, personal: Personal, keys: list[str]) -> None:
        self._personal, self._keys = personal, keys

    @classmethod
    def at(cls, context: Context) -> Self | None:
        personal = context.models.personal
        return cls(personal, context.tally_keys) if personal else None

    def propose(self, query: Query, proposed: Sequence[str]) -> list[str]:
        return self._beginning([query.cursor.prefix])

    def accented(self, prefix: str) -> list[str]:
        return self._beginning(
            [each for each in self._personal.beginnings(prefix) if each != prefix]
        )

    def _beginning(self, starts: list[str]) -> list[str]:
        if not (starts and (vocabulary := self._personal.after(""))):
            return []
        learned = [
            text
            for seen in filter(None, map(self._personal.after, self._keys))
            for start in starts
            for text in seen.best(start, tally_features.PROPOSED)
        ]
        counts = zip(learned, vocabulary.counts(learned), strict=True)
        return [text for text, count in counts if count >= PLACES_NEEDED]

    def describe(self, candidates: Candidates, rows: Floats) -> list[float] | None:
        if not self._personal.after(""):
            return None
        return tally_features.describe(self._personal, self._keys, candidates, rows, PLACES_NEEDED)

    def repeat_chance(self, text: str, query: Query) -> float:
        return tally_features.repeat_chance(self._personal, self._keys, text)
