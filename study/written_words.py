"""Finds the words of a text both among its characters and among a model's tokens."""

import re
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from ngram_tui.storage.model.info import START
from ngram_tui.study.typist import places
from ngram_tui.text.secrets import mask
from ngram_tui.text.tokens import (
    ADDRESS,
    MASKED,
    Tokeniser,
    is_mid_sentence,
    is_unspaced,
    normalise,
)

_CODE = re.compile(r"(?ms)^ *(```|~~~).*?^ *\1|`[^`\n]+`")
_PIECE = re.compile(r"\S+|\n")
_HANDLE = re.compile(r"[@#]\w")


class Written(NamedTuple):
    place: int  # among the tokens
    start: int  # in the text
    text: str
    is_name: bool  # by its capitals


@lru_cache(50_000)
def _read_piece(piece: str, tokeniser: Tokeniser) -> tuple[list[str], list[tuple[int, int, int]]]:
    """Its tokens, and each word's place, start and end. Paths and the like hold no words."""
    tokens = tokeniser.stream(tokeniser.split(piece))
    if ADDRESS in tokens or _HANDLE.search(piece) or mask(piece) != piece:
        return tokens, []
    unclaimed = defaultdict(list)
    for place in reversed(range(len(tokens))):
        unclaimed[tokens[place]].append(place)
    return tokens, [
        (left.pop(), word.start, word.end)
        for word in places([piece])
        if not is_unspaced(word.word)
        and (left := unclaimed["".join(tokeniser.stream([normalise(word.word)]))])
    ]


def read_words(text: str, tokeniser: Tokeniser) -> tuple[list[str], list[Written]]:
    """Each line begins with a start marker. None has an end marker, for it may be unfinished."""
    tokens, words = [START], []
    prose = _CODE.sub(lambda code: MASKED.ljust(len(code[0])), text)
    for piece in _PIECE.finditer(prose):
        own, found = ([START], []) if piece[0] == "\n" else _read_piece(piece[0], tokeniser)
        first = len(tokens)
        tokens += own
        for place, start, end in found:
            word = piece[0][start:end]
            is_name = not word.islower() and (
                word[1:2].isupper() or is_mid_sentence(tokens[first + place - 1])
            )
            words.append(Written(first + place, piece.start() + start, word, is_name))
    return tokens, words
