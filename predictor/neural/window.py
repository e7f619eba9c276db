"""The text that the transformer reads before a word."""

from typing import NamedTuple

from ngram_tui.predictor.neural import answered
from ngram_tui.predictor.query import Query
from ngram_tui.text.tokens import normalise


class Reach(NamedTuple):
    """How many characters before a word are read.

    The window's start moves in long steps, since after each move all of it must be read again.
    """

    least: int
    step: int


FAR, NEAR = Reach(1000, 2000), Reach(50, 100)


def text_before_word(query: Query, reach: Reach) -> tuple[str, str]:
    """The text, and the space after it if there is one: that belongs to the word's first token."""
    document, (line, column) = query.document, query.position
    word_start = line, column - query.begun
    offset = document.offset_of(word_start)
    size = offset - max(offset - reach.least, 0) // reach.step * reach.step
    text = document.text_before(word_start, size)
    if size < offset:  # begin with a whole word
        text = text[max(text.find(" "), 0) :]
    elif reach is FAR:
        text = answered.text_below(document.lines, line) + text
    text = normalise(text + query.accepted)
    if text.endswith(" "):
        return text[:-1], " "
    return text, " " * query.cursor.needs_space
