"""Turn a cursor into ranked words with one classic method."""

import heapq
from collections.abc import Callable
from functools import partial
from typing import Protocol

from ngram_tui.predictor.document import Document
from ngram_tui.predictor.methods.base import Method
from ngram_tui.predictor.suggestion import Ranked
from ngram_tui.text.cursor import Cursor
from ngram_tui.text.tokens import LONGEST_WORD, is_unspaced, is_word

Allowed = Callable[[str], bool]


class Ranker(Protocol):
    def rank(
        self, cursor: Cursor, document: Document, count: int, allowed: Allowed
    ) -> list[Ranked]:
        """The best allowed words, in the model's own case."""

    def spelling(self, text: str, cursor: Cursor, document: Document) -> str: ...


class WordRanker:
    def __init__(self, method: Method) -> None:
        self._method, self._model = method, method.model

    def rank(
        self, cursor: Cursor, document: Document, count: int, allowed: Allowed
    ) -> list[Ranked]:
        method, model, file = self._method, self._model, self._model.file

        unwanted = model.disfluent(cursor.before)

        def is_offered(id: int) -> bool:
            text = file.word(id).text
            return allowed(text) and text not in unwanted

        history = model.history(cursor.before, method.history_length)
        best = method.mixture(history).best(file.starting_with(cursor.prefix), count, is_offered)
        return [
            Ranked(file.word(id).text, score, partial(method.explain, history, id))
            for id, score in best
        ]

    def spelling(self, text: str, cursor: Cursor, document: Document) -> str:
        word = self._model.file.find(text)
        return self._model.spelling(word, cursor) if word else text


class CharacterRanker:
    """Spells out whole words from a character model, likeliest beginnings first."""

    _BRANCHES, _MOST_STEPS = 5, 80

    def __init__(self, method: Method) -> None:
        self._method, self._model = method, method.model

    def rank(
        self, cursor: Cursor, document: Document, count: int, allowed: Allowed
    ) -> list[Ranked]:
        method, file = self._method, self._model.file
        before = (*cursor.before, *self._model.tokeniser.split(cursor.typed))
        history = self._model.history(before, method.history_length)
        everything = range(self._model.info.vocabulary)
        found: list[Ranked] = []
        # (minus the probability, whether the word has ended, its new characters)
        frontier: list[tuple[float, bool, tuple[int, ...]]] = [(-1.0, False, ())]
        steps = 0
        while frontier and len(found) < count:
            cost, has_ended, ids = heapq.heappop(frontier)
            text = cursor.prefix + "".join(file.word(id).text for id in ids)
            if has_ended or (ids and is_unspaced(text[-1])):
                if ids and is_word(text) and allowed(text):
                    found.append(Ranked(text, -cost, partial(method.explain, history, ids[0])))
            elif (steps := steps + 1) <= self._MOST_STEPS and len(text) < LONGEST_WORD:
                ending = 0.0
                mixture = method.mixture(history + ids)
                for id, probability in mixture.best(everything, self._BRANCHES, lambda _: True):
                    if id >= self._model.info.first_word or file.word(id).text == "'":
                        heapq.heappush(frontier, (cost * probability, False, (*ids, id)))
                    else:
                        ending += probability
                if ending:
                    heapq.heappush(frontier, (cost * ending, True, ids))
        return found

    def spelling(self, text: str, cursor: Cursor, document: Document) -> str:
        return text
