"""Which sentences may be recalled, and the cues that bring each back.

A cue is a sentence's opening, after a mark, or one of its telling words. Cues are stored, and are
worked out again to remove a sentence, as the sentence is from its passage. So a change to
`cues_of` or `sentences_of` needs a migration.
"""

import re
from collections.abc import Iterator

from ngram_tui.text.language import ENGLISH
from ngram_tui.text.sentences import sentences, written_out
from ngram_tui.text.tokens import normalise

SHORTEST_CUE = 3  # letters of a telling word
LONGEST_SENTENCE = 240  # characters
_OPENING_MARK, _LONGEST_OPENING, _LONGEST_WORD_CUE = "^", 40, 12
_SHORTEST_SENTENCE = 6
# "<" begins the tokens that stand for a number, an address, a secret or a forgotten word.
_is_not_prose = re.compile(r"[<>*_=|\\`~^{}\[\]]").search
_is_several_words = re.compile(r"\w\W* \W*\w|[\u0e00-\u9fff]{3}").search
long_words = re.compile(rf"[^\W\d_][\w']{{{SHORTEST_CUE - 1},}}").findall
# These stand in so many sentences that they tell none apart.
_UNTELLING = frozenset("the and you that for with was this have not but are".split())
BEFORE_FIRST_WORD = "\"'(¿¡«—- "


def folded(text: str) -> str:
    """The form in which typed text and a sentence are compared."""
    return normalise(text).lower().lstrip(BEFORE_FIRST_WORD)


def is_recallable(sentence: str) -> bool:
    """Whether a sentence that was written out from a passage is whole, and worth a slot."""
    return (
        _SHORTEST_SENTENCE <= len(sentence) <= LONGEST_SENTENCE
        and not _is_not_prose(sentence)
        and _is_several_words(sentence) is not None
    )


def sentences_of(passage: str) -> Iterator[str]:
    """A passage has no language, so it is cut by the abbreviations of English."""
    return filter(is_recallable, sentences(written_out(passage), ENGLISH))


def opening_cue(text: str) -> str:
    return _OPENING_MARK + text[:_LONGEST_OPENING]


def word_cue(word: str) -> str:
    return word[:_LONGEST_WORD_CUE]


def cues_of(sentence: str) -> set[str]:
    text = folded(sentence)
    later_words = set(long_words(text.partition(" ")[2])) - _UNTELLING
    return {opening_cue(text), *map(word_cue, later_words)}
