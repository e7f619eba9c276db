"""Types a text into a predictor, key by key, and notes what was offered and saved."""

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
    """A word of a document. `keys` counts the characters typed since the previous place."""

    document: str
    start: int
    end: int
    keys: int

    @property
    def word(self) -> str:
        return self.document[self.start : self.end]


class Typed(NamedTuple):
    word: str
    offered: list[str]  # before its first letter
    rank: int | None  # its place among those, from 1
    saved1: int  # keystrokes, with one suggestion on show
    saved3: int
    letters: int | None  # typed before it came first
    seconds: list[float]


def places(documents: Iterable[str], limit: int | None = None) -> Iterator[Place]:
    """The words to predict. Numbers, and words joined to them, are typed but never predicted."""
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


def type_word(predictor: Predictor, place: Place) -> Typed:
    """Taking a suggestion costs one key, and brings the following space."""
    word = place.word.lower()
    keys = len(place.word) + (place.document[place.end : place.end + 1] == " ")
    first: list[str] = []
    seconds: list[float] = []
    among_three = letters = None
    for typed in range(len(place.word)):
        began = time.perf_counter()
        suggestions = predictor.suggest(place.document[: place.start + typed], 3 if typed else 5)
        seconds.append(time.perf_counter() - began)
        if not typed:
            first = [suggestion.word for suggestion in suggestions]
        offered = [suggestion.word.lower() for suggestion in suggestions[:3]]
        if among_three is None and word in offered:
            among_three = typed
        if offered[:1] == [word]:
            letters = typed
            break
    rank = next((rank for rank, text in enumerate(first, 1) if text.lower() == word), None)
    saved1, saved3 = (0 if at is None else keys - at - 1 for at in (letters, among_three))
    return Typed(place.word, first, rank, saved1, saved3, letters, seconds)
