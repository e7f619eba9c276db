"""Types a word into many n-gram methods of one model at once.

Reading the cursor, setting up the filter and giving words their capitals is the same work for every
method, and takes about as long as ranking. So one predictor does that work once, with a stand-in
method that asks all the real ones. Typing into each method alone makes a benchmark of all methods
take about 60% more CPU time.
"""

from collections.abc import Sequence
from functools import cache
from typing import Self

from ngram_tui.predictor import Predictor
from ngram_tui.predictor.methods.base import Method
from ngram_tui.predictor.opening.language_models import LanguageModels
from ngram_tui.predictor.query import Allowed, Query
from ngram_tui.predictor.registry import open_method
from ngram_tui.predictor.suggestion import Ranked
from ngram_tui.study.typist import Place, TypedWord, WordTyping


class _Union(Method):
    """A method that returns the words of several others, and records the ranking of each."""

    def __init__(self, first: Method) -> None:
        self.ngrams = first.ngrams
        self.ask([], 0)

    def ask(self, methods: Sequence[Method], count: int) -> None:
        self._methods, self._count = methods, count
        self.rankings: list[list[Ranked]] = []
        self.given: list[Ranked] = []

    @classmethod
    def open(cls, models: LanguageModels, order: int | None) -> Self:
        return cls(open_method(models, None, order))

    def rank(self, query: Query, count: int, allowed: Allowed) -> list[Ranked]:
        allowed = cache(allowed)
        rankings = [method.rank(query, self._count, allowed) for method in self._methods]
        union = list({word.text: word for ranking in rankings for word in ranking}.values())
        self.rankings += rankings
        self.given += union
        return union

    def spelling(self, text: str, query: Query) -> str:
        return self.ngrams.spelling(text, query)

    def bytes_read(self) -> int:
        return max(method.bytes_read() for method in [self.ngrams, *self._methods])


class SharedTypist:
    def __init__(self, predictors: Sequence[Predictor]) -> None:
        self._predictors, self._union = predictors, _Union(predictors[0].method)
        self._shared = predictors[0].with_method(self._union)

    def type_word(self, place: Place) -> list[TypedWord]:
        """Return what `typist.type_word` would for each predictor, but without timing the keys."""
        typings = [WordTyping(place) for _ in self._predictors]
        waiting = list(zip(self._predictors, typings, strict=True))
        while waiting:
            predictors, unfinished = zip(*waiting, strict=True)
            offers = self._offers(predictors, *unfinished[0].question())
            for typing, offered in zip(unfinished, offers, strict=True):
                typing.see(offered)
            waiting = [each for each in waiting if not each[1].is_done]
        return [typing.result([]) for typing in typings]

    def _offers(self, predictors: Sequence[Predictor], text: str, count: int) -> list[list[str]]:
        union = self._union
        union.ask([predictor.method for predictor in predictors], count)
        suggestions = self._shared.suggest(text, count * len(predictors))
        is_word_for_word = [each.explain for each in suggestions] == [
            each.explain for each in union.given
        ]
        if is_word_for_word and len(union.rankings) == len(predictors):
            shown = {
                ranked.text: each.word
                for ranked, each in zip(union.given, suggestions, strict=True)
            }
            return [[shown[ranked.text] for ranked in ranking] for ranking in union.rankings]
        # The predictor has added, dropped or merged words, so each must be asked by itself.
        return [[each.word for each in one.suggest(text, count)] for one in predictors]
