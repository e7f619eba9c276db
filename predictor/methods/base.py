"""What every method declares and does. The rest of the program asks nothing else of one."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from typing import ClassVar, Self

import numpy as np

from ngram_tui.arrays import Floats, Ints
from ngram_tui.predictor.methods import search
from ngram_tui.predictor.methods.mixture import Mixture
from ngram_tui.predictor.models.events import Events
from ngram_tui.predictor.models.model import History, Model
from ngram_tui.predictor.opening.language_models import LanguageModels
from ngram_tui.predictor.query import Allowed, Query
from ngram_tui.predictor.suggestion import Explanation, Ranked
from ngram_tui.storage.model.contexts import Histories
from ngram_tui.storage.model.followers import Followers
from ngram_tui.storage.model.info import START_ID
from ngram_tui.storage.model.patterns import Pattern


class Method(ABC):
    name: ClassVar[str]
    gist: ClassVar[str]  # half a line, for a list of methods
    summary: ClassVar[str]
    needs_counts: ClassVar[bool] = True
    scores_every_token: ClassVar[bool] = True  # False if it only ranks some candidates
    gives_probabilities: ClassVar[bool] = True  # False if its figures are mere scores
    sums_to_one: ClassVar[bool] = True
    compared_by_order: ClassVar[bool] = True
    takes_laplace_k: ClassVar[bool] = False
    is_vote: ClassVar[bool] = False  # True if its steps are voters, and not ever shorter histories

    ngrams: "NgramMethod"  # itself, or the method that makes its first guess

    @classmethod
    @abstractmethod
    def open(cls, models: LanguageModels, order: int | None) -> Self: ...

    @classmethod
    def obstacle(cls, model: Model) -> str | None:
        """Why a model cannot serve this method, and what to train instead."""
        if cls.needs_counts and model.info.stored:
            return (
                "needs counts, and this model holds only probabilities. "
                "Train one: `ngram-train corpus.db SOURCE`, or `ngram-train demo.db --demo`."
            )
        return None

    @classmethod
    def suits(cls, model: Model) -> bool:
        """Whether it may be the default for a model that can serve it."""
        return True

    @property
    def label(self) -> str:
        """Its name as it is shown, such as "blend+neural"."""
        return self.name

    @property
    def could_be_neural(self) -> bool:
        """Whether a transformer would join it, if one were installed and wanted."""
        return False

    @property
    def uses_transformer(self) -> bool:
        return False

    @property
    def models(self) -> list[Model]:
        """The model files that its words come from."""
        return [self.ngrams.model]

    def read_ahead(self, query: Query, inserts: Sequence[str]) -> None:  # noqa: B027
        """Start slow work for the next word, in case the present one ends in one of these ways."""

    @abstractmethod
    def rank(self, query: Query, count: int, allowed: Allowed) -> list[Ranked]:
        """The best allowed words, in the model's own case."""

    def score(self, tokens: Sequence[str], place: int, history: History, id: int) -> float:
        """The score of the token at a place in a paragraph. The model knows it by `id`."""
        return self.ngrams.mixture(history).score(id)

    def score_events(self, events: Events) -> Floats:
        places = ((tokens, at) for tokens in events.paragraphs for at in range(len(tokens)))
        predicted = compress(places, events.stream != START_ID)
        each = zip(predicted, events.histories(), events.ids.tolist(), strict=True)
        return np.array([self.score(*place, history, id) for place, history, id in each])

    @abstractmethod
    def spelling(self, text: str, query: Query) -> str: ...

    @abstractmethod
    def bytes_read(self) -> int:
        """The size of the model's tables that it uses."""


class NgramMethod(Method):
    """A method that turns a history into a mixture, which gives it exact search."""

    default_order: ClassVar[int | None] = None

    def __init__(self, model: Model, order: int | None = None) -> None:
        self.model, self.ngrams = model, self
        self.order = min(order or self.default_order or model.info.order, model.info.order)
        self.history_length = self.order - 1
        self._patterns = [Pattern.ngram(order) for order in range(1, self.order + 1)]
        self._remembered = lru_cache(64)(self._mixture)

    @classmethod
    def open(cls, models: LanguageModels, order: int | None) -> Self:
        return cls(models.model, order)

    def rank(self, query: Query, count: int, allowed: Allowed) -> list[Ranked]:
        find = search.spelled_words if self.model.info.unit == "characters" else search.best_words
        return find(self, query.cursor, count, allowed)

    def spelling(self, text: str, query: Query) -> str:
        word = self.model.file.find(text)
        return self.model.spelling(word, query.cursor) if word else text

    def bytes_read(self) -> int:
        sizes = self.model.info.bytes
        return sum(size for name, size in sizes.items() if self._reads(Pattern.parse(name)))

    def _reads(self, pattern: Pattern) -> bool:
        return pattern in self._patterns

    def mixture(self, history: History) -> Mixture:
        return self._remembered(history[max(len(history) - self.history_length, 0) :])

    @abstractmethod
    def _mixture(self, history: History) -> Mixture: ...

    def score_events(self, events: Events) -> Floats:
        return np.concatenate([self._scores(*part) for part in events.parts(self.history_length)])

    def scores(self, before: Ints, ids: Ints) -> Floats:
        """Score many words, each after its own history. `before` is as `Histories` takes it."""
        return self._scores(Histories(self.model.file.bulk, before[: self.history_length]), ids)

    def _scores(self, histories: Histories, ids: Ints) -> Floats:
        """Score by one mixture at a time. A method that has a quicker way overrides this."""
        each = zip(histories.each(), ids.tolist(), strict=True)
        return np.array([self.mixture(history).score(id) for history, id in each])

    def explain(self, history: History, id: int) -> Explanation:
        mixture = self.mixture(history)
        steps, floor = mixture.steps(id, self._words_of)
        total = floor + sum(step.contribution for step in steps)
        return Explanation(
            self.name, self.summary, mixture.backs_off, steps, floor, total, context=history
        )

    def _words_of(self, context: Sequence[int | None]) -> str:
        joiner = "" if self.model.info.unit == "characters" else " "
        return joiner.join("_" if id is None else self.model.file.word(id).text for id in context)

    def _contexts(self, history: History) -> list[Followers | None]:
        """What follows the history's last 0, 1, 2 ... tokens."""
        after = self.model.file.after
        return [after(pattern, history) for pattern in self._patterns[: len(history) + 1]]
