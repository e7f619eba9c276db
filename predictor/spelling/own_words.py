"""The names and terms of one writer: words that they use, and that the starter lacks."""

from collections import Counter
from collections.abc import Container, Sequence
from enum import Enum
from itertools import pairwise
from typing import NamedTuple

from ngram_tui.text.language import Language
from ngram_tui.text.letters import lower
from ngram_tui.text.tokens import is_mid_sentence, is_word

_SHORTEST = 3  # letters
LEAST_USED = -25.0  # the log frequency that a word has at least, once the writer has used it
_PLACES_NEEDED = 2  # a word that was typed once may be a slip


class Use(Enum):
    """How the writer has used a word.

    The value is a natural logarithm: how much likelier that makes it to be a real word.
    """

    NEVER = 0.0
    AS_WORD = 2.5
    AS_NAME = 8.0

    @classmethod
    def of(cls, word: str, spelling: str) -> "Use":
        return cls.AS_WORD if spelling == word else cls.AS_NAME


class OwnWords(NamedTuple):
    spellings: frozenset[tuple[str, str]] = frozenset()  # each word, and how the writer spells it
    kept: frozenset[str] = frozenset()  # words that the writer vouches for, which are never mended

    @property
    def words(self) -> frozenset[str]:
        return self.kept.union(word for word, _ in self.spellings)


def used_in(tokens: Sequence[str], known: Container[str], language: Language) -> dict[str, str]:
    """The unknown words that a text has twice, or once as a name, each with its spelling."""
    counts: Counter[str] = Counter()
    names = {}
    for previous, token in pairwise(tokens):
        is_new = token not in known and is_word(token) and len(token) >= _SHORTEST
        if is_new and (word := lower(token, language)) not in known:
            counts[word] += 1
            if word != token and is_mid_sentence(previous):
                names[word] = token
    return {word: word for word in counts if counts[word] >= _PLACES_NEEDED} | names
