"""The words that a writer may have meant in place of a written one, and the odds of each slip."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from itertools import groupby

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from ngram_tui.predictor.methods.mixture import stored_probability
from ngram_tui.predictor.models.model import Model
from ngram_tui.study.pronunciations import Pronunciations
from ngram_tui.text import sounds
from ngram_tui.text.language import ENGLISH
from ngram_tui.text.letters import bare

# The odds that finished text has the written word where the rival was meant. Set on tuning text.
_SAME_SOUND = 0.02
_SPELLED_ALIKE = 0.005  # but for silent or doubled letters, accents or an apostrophe
_SWAPPED = 0.002
_BY_EDITS = {1: 3e-4, 2: 1e-6}
_WRONG_INITIAL, _TINY_WORD = 0.2, 0.1  # factors: such slips are soon noticed

_KNOWN_WORDS, _MOST_RIVALS = 40_000, 16
_MOST_HELP = 1e4  # how much likelier a context can be expected to make a rival
_EVERYDAY_WORDS, _TINY_LENGTH = 150, 2
_LONG_WORD = 5  # letters, from which a rare word may hold two slips
_WORDS_AT_ONCE = 500

# The count that an unknown word of some length deserves, and its factor for each letter less.
_UNKNOWN_COUNT, _UNKNOWN_LENGTH, _PER_LETTER = 0.004, 7, 3
_LARGE_CORPUS = 13_000_000  # words; also taken for a stored model, which does not say


class Rivals:
    def __init__(self, model: Model, allowed: Callable[[str], bool]) -> None:
        self._language, self._allowed, file = model.language, allowed, model.file
        ids, values, _ = file.unigrams.best(0, file.starting_with(""), _KNOWN_WORDS)
        self._ids, values = np.sort(ids), values[ids.argsort()]
        self._texts = np.array(file.texts(self._ids.tolist()), object)
        self._lengths = np.fromiter(map(len, self._texts), int)
        self._places = dict(zip(self._texts, range(len(ids)), strict=True))
        self._weights = (stored_probability(values) if model.info.stored else values).tolist()
        # Everyday words are said so lightly that their vowels sound alike: "then" and "than".
        everyday = self._texts[(-values).argsort()[:_EVERYDAY_WORDS]]
        self._unstressed = {text for text in everyday if len(text) > _TINY_LENGTH + 1}
        self._corpus_size = model.info.words or _LARGE_CORPUS
        self._dictionary = Pronunciations() if model.language is ENGLISH else None

    def of(self, words: Collection[str]) -> dict[str, list[tuple[int, float]]]:
        """For each word that has any, the ids and odds of its strongest rivals."""
        # A model of speech has "cafe" alone, which does not make "café" a slip.
        words = [
            word
            for word in words
            if word in self._places or bare(word) not in self._places or word.isascii()
        ]
        near = list(self._near(words))
        spelled = list({text for word, rival, _ in near for text in (word, rival)})
        heard = sounds.of("\n".join(spelled), self._language).split("\n")
        sound = dict(zip(spelled, heard, strict=False))
        odds: dict[str, dict[int, float]] = defaultdict(dict)
        for word, rival, edits in near:
            is_alike = sound[word] == sound[rival] or (
                word in self._unstressed
                and rival in self._unstressed
                and sounds.blurred(sound[word]) == sounds.blurred(sound[rival])
            )
            odds[word][self._places[rival]] = (
                _SPELLED_ALIKE if is_alike else _typing_odds(word, rival, edits)
            )
        for word, rival in self._dictionary.homophones(words) if self._dictionary else ():
            if rival in self._places:
                odds[word][self._places[rival]] = _SAME_SOUND
        found = {word: self._strongest(word, each) for word, each in odds.items()}
        return {word: rivals for word, rivals in found.items() if rivals}

    def chances_if_unknown(self, words: list[str]) -> list[float]:
        """Of words that the model lacks. A small corpus lacks many real ones."""
        if self._dictionary:
            real = self._dictionary.among(words)
            sizes = [self._corpus_size if word in real else _LARGE_CORPUS for word in words]
        else:  # with no way to tell, half-way between
            sizes = [math.isqrt(self._corpus_size * _LARGE_CORPUS)] * len(words)
        return [
            _UNKNOWN_COUNT * _PER_LETTER ** max(_UNKNOWN_LENGTH - len(word), 0) / size
            for word, size in zip(words, sizes, strict=True)
        ]

    def _near(self, words: Collection[str]) -> Iterator[tuple[str, str, int]]:
        """Each word with each known word a few edits away, and their number."""

        def reach(word: str) -> tuple[int, int]:
            return len(word), 1 if len(word) < _LONG_WORD or word in self._places else 2

        for (length, most), group in groupby(sorted(words, key=reach), reach):
            alike, known = list(group), self._texts[abs(self._lengths - length) <= most]
            for start in range(0, len(alike), _WORDS_AT_ONCE):
                some = np.array(alike[start : start + _WORDS_AT_ONCE], object)
                edits = cdist(some, known, scorer=OSA.distance, score_cutoff=most, dtype=np.uint8)
                rows, columns = np.nonzero((edits <= most) & (edits > 0))
                yield from zip(
                    some[rows], known[columns], edits[rows, columns].tolist(), strict=True
                )

    def _strongest(self, word: str, odds: dict[int, float]) -> list[tuple[int, float]]:
        own = self._weights[self._places[word]] if word in self._places else 0
        ranked = sorted((-self._weights[place] * each, place) for place, each in odds.items())
        return [
            (int(self._ids[place]), odds[place])
            for strength, place in ranked[:_MOST_RIVALS]
            if -strength * _MOST_HELP > own and self._allowed(self._texts[place])
        ]


def _typing_odds(word: str, rival: str, edits: int) -> float:
    if edits == 1 and len(word) == len(rival) and sorted(word) == sorted(rival):
        return _SWAPPED
    odds = _BY_EDITS[edits] * (_WRONG_INITIAL if word[0] != rival[0] else 1)
    return odds * (_TINY_WORD if min(len(word), len(rival)) <= _TINY_LENGTH else 1)
