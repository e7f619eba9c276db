"""Reads the words of some models into what the channel searches. That takes a third of a second."""

from collections.abc import Hashable, Sequence
from itertools import compress, repeat
from operator import ne
from typing import NamedTuple

import numpy as np

from ngram_tui.predictor.methods.base import NgramMethod
from ngram_tui.predictor.methods.mixture import stored_probability
from ngram_tui.predictor.spelling.alphabet import Alphabet
from ngram_tui.predictor.spelling.new_words import NewWords
from ngram_tui.predictor.spelling.word_index import WordIndex

# Each model with its share. A starter comes last, so that its spellings count.
WeightedModels = Sequence[tuple[float, NgramMethod]]

_LARGE_CORPUS = 10_000_000  # words
# Of a model, or half as many beside a starter. Rarer words are known, but never proposed.
_MOST_WORDS = 85_000


class KnownWords(NamedTuple):
    vocabulary: WordIndex
    new_words: NewWords
    spellings: dict[str, str]  # of the words that have capitals


# The last that were read, for a program that opens the same models again.
_last: dict[Hashable, KnownWords] = {}


def known_words(models: WeightedModels, is_english: bool) -> KnownWords:
    key = is_english, *((share, method.model.file.identity) for share, method in models)
    if not (found := _last.get(key)):
        _last.clear()
        found = _last[key] = _read(models, is_english)
    return found


def _read(models: WeightedModels, is_english: bool) -> KnownWords:
    frequencies: dict[str, float] = {}
    capitals: dict[str, str] = {}
    for share, method in models:
        file = method.model.file
        is_beside_starter = len(models) > 1 and not file.info.stored
        words, spellings, values = file.commonest_spellings(_MOST_WORDS // (1 + is_beside_starter))
        shares = stored_probability(values) if file.info.stored else values / file.info.words
        if is_beside_starter:
            # A small corpus is one writer's text, which does not make their misspellings common.
            share = min(share, file.info.words / _LARGE_CORPUS)
        earlier = np.fromiter(map(frequencies.get, words, repeat(0)), float, len(words))
        frequencies |= zip(words, (earlier + share * shares).tolist(), strict=True)
        for word in capitals.keys() & words if capitals else ():
            del capitals[word]
        capitals |= compress(zip(words, spellings, strict=True), map(ne, words, spellings))
    words = sorted(frequencies, key=frequencies.__getitem__, reverse=True)
    in_order = np.fromiter(map(frequencies.__getitem__, words), float, len(words))
    vocabulary = WordIndex(words, in_order, Alphabet(words), is_english)
    return KnownWords(vocabulary, NewWords(vocabulary, is_english), capitals)
