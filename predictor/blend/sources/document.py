"""What the open document says, and how recently it used each word."""

from collections.abc import Sequence
from itertools import repeat
from typing import Self

from ngram_tui.arrays import Floats
from ngram_tui.predictor.blend import tally_features
from ngram_tui.predictor.blend.source import Candidates, Context, Source
from ngram_tui.predictor.query import Query
from ngram_tui.text.cursor import REACH
from ngram_tui.text.letters import bare

_PROPOSED_RECENT = 4
_NEARNESS = [distance**-0.5 for distance in range(2 * REACH, 0, -1)]


class ThisDocument(Source):
    name = "this document"
    features = (*tally_features.FEATURES, "nearness", "is the last word", "is recent")
    facts = tally_features.FACTS

    def __init__(self, context: Context) -> None:
        self._keys, self._recent = context.tally_keys, context.recent
        self._accented = [(bare(text), text) for text in context.recent if not text.isascii()]
        self._nearness = dict(zip(context.folded, _NEARNESS[-len(context.folded) :], strict=True))

    @classmethod
    def at(cls, context: Context) -> Self:
        return cls(context)

    def propose(self, query: Query, proposed: Sequence[str]) -> list[str]:
        prefix = query.cursor.prefix
        texts = [
            text
            for seen in filter(None, map(query.document.after, self._keys))
            for text in seen.best(prefix, tally_features.PROPOSED)
        ]
        if prefix:
            texts += [text for text in self._recent if text.startswith(prefix)][:_PROPOSED_RECENT]
        return texts

    def accented(self, prefix: str) -> list[str]:
        return [text for plain, text in self._accented if plain.startswith(prefix)]

    def describe(self, candidates: Candidates, rows: Floats) -> list[float]:
        rows[-3] = list(map(self._nearness.get, candidates.texts, repeat(0)))
        rows[-2], rows[-1] = rows[-3] == 1, rows[-3] > 0
        query = candidates.query
        return tally_features.describe(
            query.document, self._keys, candidates, rows, 1, query.cursor.prefix
        )
