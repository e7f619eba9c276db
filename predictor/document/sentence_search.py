"""Finds the sentence being typed, and others near it in the document that it may be repeating.

The text is searched as it stands, so there is no index for a key to keep up to date.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice

from ngram_tui.predictor.document.document import Document, Position
from ngram_tui.text.casing import capitalised
from ngram_tui.text.language import Language
from ngram_tui.text.sentences import sentence_around, sentence_starts

_LONGEST_BEGUN = 60  # characters; a writer who has typed more of a sentence is not recalling it
_REACH = 50_000  # characters on each side of the cursor, which is some twenty pages
_MOST_PLACES, _AROUND = 4, 250
_SHORTEST_SOUGHT, _SHORTEST_CUE = 2, 4  # fewer letters are found all over a text
_LIST_MARKS = " \t>#*-+•"


def begun(document: Document, position: Position, language: Language) -> str:
    """The sentence before a position. It is empty if it is long, or goes on after the position."""
    line, column = document.lines[position[0]], position[1]
    following = line[column : column + 2].lstrip()[:1]
    if following and not following.isupper():
        return ""
    before = line[max(column - _LONGEST_BEGUN, 0) : column]
    *_, start = sentence_starts(before, language)
    return before[start:].lstrip(_LIST_MARKS) if start or column <= _LONGEST_BEGUN else ""


def matching(
    document: Document, position: Position, typed: str, is_cue: bool, language: Language
) -> Iterator[str]:
    """Nearby sentences that have the typed text at their start, or, if it is a cue, at a word's."""
    if len(typed) < _SHORTEST_SOUGHT:
        return
    text, cursor = document.paragraphs_around(position)
    capital = capitalised(typed, language)
    sought = dict.fromkeys([capital])
    if is_cue and len(typed) >= _SHORTEST_CUE:
        sought[" " + typed.lower()] = None
    for each in sought:
        before, after = _before(text, each, cursor - len(typed)), _after(text, each, cursor)
        for place in islice(chain(before, after), _MOST_PLACES):
            first, last = max(place - _AROUND, 0), place + _AROUND
            start, end = _sentence_around(text[first:last], place + 1 - first, language)
            is_whole = (start or not first) and first + end < last
            if is_whole and not first + start < cursor <= first + end:
                yield text[first + start : first + end].strip().lstrip(_LIST_MARKS)


_sentence_around = lru_cache(64)(sentence_around)


def _before(text: str, sought: str, place: int) -> Iterator[int]:
    limit = max(place - _REACH, 0)
    while (place := text.rfind(sought, limit, max(place, 0))) >= 0:
        yield place


def _after(text: str, sought: str, place: int) -> Iterator[int]:
    limit = place + _REACH
    while (place := text.find(sought, place + 1, limit)) >= 0:
        yield place
