"""The seam that every method fills: from a history to a mixture."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from typing import ClassVar

from ngram_tui.predictor.mixture import Mixture
from ngram_tui.predictor.model import History, Model
from ngram_tui.predictor.suggestion import Explanation
from ngram_tui.storage.model.followers import Followers
from ngram_tui.storage.model.patterns import Pattern


class Method(ABC):
    name: ClassVar[str]
    summary: ClassVar[str]  # one sentence for the panel
    sums_to_one: ClassVar[bool] = True
    default_order: ClassVar[int | None] = None

    def __init__(self, model: Model, order: int | None = None) -> None:
        self.model = model
        self.order = min(order or self.default_order or model.info.order, model.info.order)
        self.history_length = self.order - 1
        self._ngrams = [Pattern.ngram(order) for order in range(1, self.order + 1)]
        self._remembered = lru_cache(64)(self._mixture)

    @classmethod
    def obstacle(cls, model: Model) -> str | None:
        """Why a model cannot serve this method, and what to train instead."""
        if model.info.stored:
            return (
                "needs counts, and this model holds only probabilities. "
                "Train one: `ngram-train corpus.db SOURCE`, or `ngram-train demo.db --demo`."
            )
        return None

    def mixture(self, history: History) -> Mixture:
        return self._remembered(history[max(len(history) - self.history_length, 0) :])

    @abstractmethod
    def _mixture(self, history: History) -> Mixture: ...

    def explain(self, history: History, id: int) -> Explanation:
        mixture = self.mixture(history)
        steps, floor = mixture.steps(id, self._words_of)
        total = floor + sum(step.contribution for step in steps)
        return Explanation(self.name, self.summary, mixture.backs_off, steps, floor, total)

    def _words_of(self, context: Sequence[int | None]) -> str:
        joiner = "" if self.model.info.unit == "characters" else " "
        return joiner.join("_" if id is None else self.model.file.word(id).text for id in context)

    def _contexts(self, history: History) -> list[Followers | None]:
        """What follows the history's last 0, 1, 2 ... tokens."""
        after = self.model.file.after
        return [after(pattern, history) for pattern in self._ngrams[: len(history) + 1]]
