"""The short n-grams of a whole text, counted at once in arrays.

It answers as if `tally.grams` had been counted, which takes several times as long.
"""

from collections import defaultdict
from functools import cache
from itertools import chain, count

import numpy as np
import regex

from ngram_tui.predictor.document.tally import HISTORY, grams, spellings_context
from ngram_tui.storage.model.info import START
from ngram_tui.text.letters import LONGEST_WORD, lower
from ngram_tui.text.tokens import UNSPACED, is_mid_sentence, split

# So long a run without a blank is data, not writing. It parts paragraphs as a line end does.
_LEAST_DATA = 500
_IN_RUN = rf"[^\s\x1c-\x1f{UNSPACED[1:-1]}]"
DATA = rf"{_IN_RUN}{{{_LEAST_DATA}}}"
_between_data = regex.compile(rf"(?<!{_IN_RUN}){DATA}{_IN_RUN}*").split


def runs(text: str) -> list[list[str]]:
    """The tokens of each paragraph, of a text that has one a line."""
    parts = _between_data(text) if len(text) >= _LEAST_DATA else [text]
    return [[START, *split(line)] for part in parts for line in part.split("\n")]


def _numbered(text: str) -> tuple[list[str], list[int]]:
    """The distinct tokens, and the whole text as their numbers. The start marker is 0."""
    numbers = defaultdict(count(1).__next__, {START: 0})

    @cache
    def numbers_in(piece: str) -> tuple[int, ...]:
        if piece.isascii() and piece.isalpha() and len(piece) <= LONGEST_WORD:  # as most are
            return (numbers[piece],)
        found = split(piece) if len(piece) < _LEAST_DATA else [*chain(*runs(piece))][1:]
        return tuple(map(numbers.__getitem__, found))

    stream = [0]
    for line in filter(None, text.split("\n")):
        stream += chain.from_iterable(map(numbers_in, line.split()))
        stream.append(0)
    return list(numbers), stream


class TextIndex:
    def __init__(self, text: str) -> None:
        self._tokens, stream = _numbered(text)
        tokens = np.fromiter(stream, np.int64, len(stream))
        ids: dict[str, int] = defaultdict(count().__next__)
        self._word_of = np.array([ids[lower(token)] for token in self._tokens])
        self._ids, self._words = dict(ids), list(ids)

        # An n-gram's key has its words' ids as digits, so a context's followers are neighbours.
        words = self._word_of[tokens]
        keys, is_whole, self._orders = words, words > 0, []
        for length in range(HISTORY + 1):
            if length:
                keys = words[:-length] * len(ids) ** length + keys[1:]
                # Only its first word may be a start marker.
                is_whole = is_whole[1:] & (words[1 : len(keys) + 1] > 0)
            self._orders.append(np.unique(keys[is_whole], return_counts=True))

        is_mid = np.array(list(map(is_mid_sentence, self._tokens)))[tokens[:-1]]
        uses = np.bincount(2 * tokens[1:] + is_mid, minlength=2 * len(self._tokens))
        self._uses = uses.reshape(-1, 2)  # of each token: at a sentence's start, and further on

    def followers(self, context: str) -> dict[str, int]:
        if context.startswith(spellings_context("")):
            return self._spellings(context)
        history, key, base = context.split(), 0, len(self._words)
        for word in history:
            if word not in self._ids:
                return {}
            key = (key + self._ids[word]) * base
        keys, counts = self._orders[len(history)]
        found = slice(*keys.searchsorted((key, key + base)))
        words = map(self._words.__getitem__, (keys[found] - key).tolist())
        return dict(zip(words, counts[found].tolist(), strict=True))

    def _spellings(self, context: str) -> dict[str, int]:
        found: dict[str, int] = {}
        if id := self._ids.get(context.lstrip()):
            for number in np.flatnonzero(self._word_of == id).tolist():
                token = self._tokens[number]
                for previous, uses in zip((START, ","), self._uses[number].tolist(), strict=True):
                    if uses and (context, token) in grams([previous, token], 1):
                        found[token] = found.get(token, 0) + uses
        return found
