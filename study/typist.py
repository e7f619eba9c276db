"""A simulated typist, who types a text key by key and notes what was offered and saved."""

import time
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import regex

from ngram_tui.predictor import Predictor
from ngram_tui.text.tokens import UNSPACED

# As in Python's own `re`, on which other scorers are built, signs such as ½ and ² count as letters.
_LETTER = rf"[[\p{{L}}\p{{Nl}}\p{{No}}]--{UNSPACED}]"
_JOINED = rf"[[\p{{L}}\p{{M}}\p{{N}}_]--{UNSPACED}]"
_RUN = rf"{_LETTER}[{_LETTER}[\p{{M}}--{UNSPACED}]]*"
_WORD = regex.compile(
    rf"{UNSPACED}|(?<![{_JOINED}']){_RUN}(?:'{_RUN})*(?!{_JOINED})", regex.VERSION1
)


class Place(NamedTuple):
    """One word of a document, for the typist to type.

    `keys` counts the characters that the word accounts for: its own, one after it, and any numbers
    and punctuation since the previous word.
    """

    document: str
    start: int
    end: int
    keys: int

    @property
    def word(self) -> str:
        return self.document[self.start : self.end]


class TypedWord(NamedTuple):
    """What happened while one word was typed."""

    word: str
    offered: list[str]  # the suggestions before its first letter
    rank: int | None  # the word's place among those suggestions, from 1
    saved1: int  # keystrokes saved with one suggestion on show
    saved3: int  # and with three
    letters: int | None  # how many were typed before it became the first suggestion
    seconds: list[float]  # the time of each answer


def places(documents: Iterable[str], limit: int | None = None) -> Iterator[Place]:
    """Find the words to predict. Numbers, and words joined to them, are typed but not predicted."""
    wordless = count = 0
    for text in documents:
        document = text.replace("’", "'")
        matches = list(_WORD.finditer(document))
        done = 0
        for match in matches:
            count += 1
            is_last = match is matches[-1] and count != limit
            reached = len(document) if is_last else min(match.end() + 1, len(document))
            yield Place(document, *match.span(), wordless + reached - done)
            if count == limit:
                return
            wordless, done = 0, reached
        wordless += len(document) - done


class WordTyping:
    """Follows the typing of one word, until it is the first suggestion or is fully typed."""

    def __init__(self, place: Place) -> None:
        self._place, self._word, self.is_done = place, place.word.lower(), False
        self._typed = 0
        self._first: list[str] = []
        self._letters: int | None = None
        self._among_three: int | None = None

    def question(self) -> tuple[str, int]:
        """Return the text typed so far, and how many suggestions to ask for."""
        return self._place.document[: self._place.start + self._typed], 3 if self._typed else 5

    def see(self, offered: list[str]) -> None:
        """Take the word if it comes first, or else type a letter."""
        if not self._typed:
            self._first = offered
        folded = list(map(str.lower, offered[:3]))
        if self._word in folded:
            if self._among_three is None:
                self._among_three = self._typed
            if folded[0] == self._word:
                self._letters = self._typed
        self._typed += 1
        place = self._place
        self.is_done = self._letters is not None or place.start + self._typed == place.end

    def result(self, seconds: list[float]) -> TypedWord:
        """Taking a suggestion costs one key, and brings the following space."""
        place, first, letters = self._place, self._first, self._letters
        keys = len(place.word) + (place.document[place.end : place.end + 1] == " ")
        rank = next((at for at, text in enumerate(first, 1) if text.lower() == self._word), None)
        saved1, saved3 = (0 if at is None else keys - at - 1 for at in (letters, self._among_three))
        return TypedWord(place.word, first, rank, saved1, saved3, letters, seconds)


def type_word(predictor: Predictor, place: Place) -> TypedWord:
    typing, seconds = WordTyping(place), []
    while not typing.is_done:
        began = time.perf_counter()
        suggestions = predictor.suggest(*typing.question())
        seconds.append(time.perf_counter() - began)
        typing.see([suggestion.word for suggestion in suggestions])
    return typing.result(seconds)
