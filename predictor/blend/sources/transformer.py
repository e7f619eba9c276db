"""What the transformer expects, if one is installed and has answered in time."""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, Self

import numpy as np

from ngram_tui.arrays import Floats
from ngram_tui.predictor.blend.models import BlendModels
from ngram_tui.predictor.blend.source import TINY, Candidates, Context, Source
from ngram_tui.predictor.neural.transformer import Transformer
from ngram_tui.predictor.neural.words import WordSearch
from ngram_tui.predictor.query import Query
from ngram_tui.text.tokens import is_unspaced, normalise

_TRUST = 0.8  # its share in a word's chance, which sets corrections against completions


class _Reading(NamedTuple):
    """What `propose` learned from the transformer for one query."""

    search: WordSearch
    facts: list[float]


class TransformerSource(Source):
    name = "transformer"
    features = ("log probability", "log share", "log first token", "tokens", "is exact")
    facts = ("log tokens read", "log highest probability")
    has_own_network = True

    def __init__(self, transformer: Transformer, models: BlendModels) -> None:
        self._transformer, self._lexicon = transformer, models.lexicon

    @classmethod
    def at(cls, context: Context) -> Self | None:
        transformer = context.models.transformer
        return cls(transformer, context.models) if transformer else None

    def _look_up(self, word: str) -> tuple[str, float] | None:
        known = self._lexicon[word].known
        return (known[1].spelling, known[0].frequency(known[1])) if known else None

    def propose(self, query: Query, proposed: Sequence[str]) -> list[str]:
        transformer, cursor = self._transformer, query.cursor
        if not (pieces := transformer.pieces) or (cursor.glued and is_unspaced(cursor.before[-1])):
            return []
        passage = transformer.passage(query, pieces)
        if not (found := transformer.read(passage, [()])):
            return []
        facts = [math.log(len(passage.tokens)), math.log(found[0].probabilities.max() + TINY)]
        search = WordSearch(pieces, found[0], passage.lead, normalise(cursor.typed), self._look_up)
        query.notes[self.name] = _Reading(search, facts)
        candidates = [*proposed, *filter(None, [cursor.prefix])]
        return search.run(candidates, partial(transformer.read, passage))

    def describe(self, candidates: Candidates, rows: Floats) -> list[float] | None:
        if not (reading := self._reading(candidates.query)):
            return None
        search = reading.search
        found = np.array([search.estimate(text)[:4] for text in candidates.texts]).T
        total = float(found[0].sum())
        rows[0], rows[2] = np.log(found[:2] + TINY**2)
        rows[1], rows[3:] = np.log(found[0] / (total + TINY**2) + TINY), found[2:]
        # Within a phrase, a punctuation mark may come instead of any word.
        possible = 1 if candidates.query.accepted else search.fitting
        candidates.covered = total / max(possible, total, TINY**2)
        # For a word that no model knows it has only a guess, unless it has read all of it. And
        # that it can spell out the typed letters does not show that they were meant.
        is_sure = (candidates.frequencies > 0) | (found[3] > 0)
        is_sure[-1] &= candidates.frequencies[-1] > 0 or not candidates.query.cursor.prefix
        candidates.chances = _TRUST * is_sure * found[0] + (1 - _TRUST) * candidates.chances
        return reading.facts

    def spelling(self, text: str, query: Query) -> str | None:
        reading = self._reading(query)
        return reading.search.estimate(text).spelling if reading else None

    def _reading(self, query: Query) -> _Reading | None:
        return query.notes.get(self.name)
