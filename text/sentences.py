"""Finds the sentences in running text, and turns tokens back into running text."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

import regex

from ngram_tui.text.language import Language
from ngram_tui.text.tokens import ELIDED, OPENING_QUOTE, UNSPACED, ends_sentence

# A mark that may end a sentence, with what closes behind it and the blanks after that.
_POSSIBLE_END = r"""(\p{STerm})\p{STerm}*["'\p{Pf}\p{Pe}]*(?:\s+|(?<=[。！？]))|\n\s*"""
_last_word = re.compile(r"\w*$").search
_LONGEST_ABBREVIATION = 8
_SPACE_NOT_WRITTEN = "|".join(
    [
        r""" (?=[,;:…%"'/\-\p{STerm}\p{Pf}\p{Pe}])""",
        r"(?<=[/\-¿¡#\p{Pi}\p{Ps}]) ",
        rf"(?<=(?<!\S){ELIDED}') ",
        r"(?<=(?<!\S)\p{L} \.) (?=\p{L} \.)",  # p.m.
        rf"(?<={UNSPACED}|[、。，！？]) | (?={UNSPACED}|[、，])",
    ]
)


@cache
def _compiled(pattern: str) -> regex.Pattern[str]:
    return regex.compile(pattern, regex.VERSION1)


def sentence_starts(text: str, language: Language) -> Iterator[int]:
    """Where each sentence begins. A line end is the end of a paragraph, and so of a sentence."""
    yield 0
    for end in _compiled(_POSSIBLE_END).finditer(text):
        word = _last_word(text[max(end.start() - _LONGEST_ABBREVIATION, 0) : end.start()])
        if "\n" in end[0] or ends_sentence(word[0] if word else "", end[1], language):
            yield end.end()


def sentences(text: str, language: Language) -> list[str]:
    starts = list(sentence_starts(text, language))
    found = (text[start:end].strip() for start, end in pairwise([*starts, len(text)]))
    return list(filter(None, found))


def sentence_around(text: str, offset: int, language: Language) -> tuple[int, int]:
    """The start and the end of the sentence that has the character at an offset."""
    start = 0
    for following in sentence_starts(text, language):
        if following > offset:
            return start, following
        start = following
    return start, len(text)


def written_out(tokens: str) -> str:
    """Tokens with spaces between them, as they would usually be written."""
    text = _compiled(_SPACE_NOT_WRITTEN).sub("", tokens)
    return text.replace(OPENING_QUOTE, '"').replace("‘", "'")
