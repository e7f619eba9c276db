"""How much likelier than usual a word's class is after the classes before it."""

import math
from typing import Self

import numpy as np

from ngram_tui.arrays import Floats
from ngram_tui.predictor.blend.lexicon import class_of
from ngram_tui.predictor.blend.patterns import CLASS_PATTERNS, MOST_CLASSES
from ngram_tui.predictor.blend.source import Candidates, Context, Source, padded
from ngram_tui.predictor.models.model import History, Model
from ngram_tui.storage.model.patterns import CLASS, Pattern

_ALL_CLASSES = np.arange(MOST_CLASSES, dtype=np.int32)
_TRUST = 30  # a context seen so often counts as much as the next shorter one


class WordClasses(Source):
    name = "word classes"
    features = ("log frequency", *(f"{each.order}-gram lift" for each in CLASS_PATTERNS))
    facts = tuple(f"{each.order}-gram total" for each in CLASS_PATTERNS)

    def __init__(self, model: Model, history: History) -> None:
        classes = [class_of(model.file.word(id)) for id in history[-len(CLASS_PATTERNS) :]]
        table = np.empty((len(self.features), MOST_CLASSES), np.float32)
        chances: Floats = np.float32(1 / MOST_CLASSES) * np.ones(1)
        sizes = []
        for row, pattern in enumerate([Pattern((), CLASS), *CLASS_PATTERNS]):
            if followers := model.file.after(pattern, classes):
                total = followers.totals[0]
                chances = (followers.values(_ALL_CLASSES) + _TRUST * chances) / (total + _TRUST)
                sizes.append(math.log1p(total))
            table[row] = chances
        self._table = np.log(table)
        self._table[1:] -= self._table[0]
        self._facts = padded(sizes[1:], len(self.facts))

    @classmethod
    def at(cls, context: Context) -> Self | None:
        model = context.models.with_traits
        return cls(model, context.trained_history) if model else None

    def describe(self, candidates: Candidates, rows: Floats) -> list[float]:
        rows[:] = self._table.take(candidates.known.classes, axis=1)
        return self._facts
