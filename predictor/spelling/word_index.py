"""The words that a writer may have meant, by their spellings and their sounds."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ngram_tui.arrays import Floats, Ints
from ngram_tui.predictor.spelling.alignment import Forms, align, align_beginning, best_of_each
from ngram_tui.predictor.spelling.alphabet import END, Alphabet
from ngram_tui.predictor.spelling.channel import Channel
from ngram_tui.predictor.spelling.pronunciations import pronunciations

_UNSTRESSED, _TINY, _VOWEL = 150, 3, re.compile("[aeiou]")
_MOST_BY_EAR = 30_000  # rarer words are seldom meant by someone who cannot spell them


class Alignments(NamedTuple):
    """Each is a typed word's place, a known word's number, and log P(typed | word) by a slip."""

    typed: Ints
    words: Ints
    scores: Floats


class WordIndex:
    def __init__(
        self, words: Sequence[str], frequencies: Floats, alphabet: Alphabet, has_sounds: bool
    ) -> None:
        """The words are in lower case, and the commonest come first."""
        self.words, self.log_frequencies = words, np.log(frequencies, dtype=np.float32)
        self.alphabet, self._has_sounds = alphabet, has_sounds
        self.numbers = dict(zip(words, range(len(words)), strict=True))
        rows, owners = alphabet.rows(words), np.arange(len(words), dtype=np.int32)
        if has_sounds:
            said, sounds = pronunciations(self.numbers)
            said, sounds = said[said < _MOST_BY_EAR], sounds[said < _MOST_BY_EAR]
            width = max(rows.shape[1], sounds.shape[1])
            parts = [np.pad(each, ((0, 0), (0, width - each.shape[1]))) for each in (rows, sounds)]
            rows, owners = np.concatenate(parts), np.concatenate([owners, said])
        self._forms, self._owners = Forms(rows, self.log_frequencies[owners]), owners

    def matches(self, channel: Channel, typed: Ints, floors: Floats) -> Alignments:
        """The words that each typed row may be, if their log frequency and slip pass its floor."""
        found = align(self._forms, channel, typed, floors - math.log(channel.style.rough))
        return self._words_of(Alignments(*found), channel, floors)

    def beginnings(self, channel: Channel, typed: str, floor: float) -> Alignments:
        """The same for the words that some letters may begin."""
        symbols = self.alphabet.rows([typed])[0, :-1].tobytes()
        least = floor - math.log(channel.style.rough)
        rows, scores = align_beginning(self._forms, channel, symbols, least)
        return self._words_of(
            Alignments(np.zeros_like(rows), rows, scores), channel, np.array([floor])
        )

    def _words_of(self, forms: Alignments, channel: Channel, floors: Floats) -> Alignments:
        """A word may match by its spelling and by its sounds. The best alignment counts."""
        places, words = forms.typed, self._owners.take(forms.words)
        scores = forms.scores + math.log(channel.style.rough)
        kept = np.flatnonzero(scores + self.log_frequencies.take(words) > floors.take(places))
        kept = kept[best_of_each(places[kept] * len(self.words) + words[kept], scores[kept])]
        return Alignments(places[kept], words[kept], scores[kept])

    def explanations(self, channel: Channel, words: Sequence[str], own: Floats) -> dict[str, str]:
        """For each word that a slip explains better than its own log frequency, the one meant."""
        found = self.matches(channel, self.alphabet.rows(words), own)
        is_other = np.array([self.numbers.get(word, -1) for word in words], int)[found.typed]
        found = Alignments(*(each[is_other != found.words] for each in found))
        best = best_of_each(found.typed, found.scores + self.log_frequencies[found.words])
        return {words[found.typed[at]]: self.words[found.words[at]] for at in best}

    @cached_property
    def homophones(self) -> dict[str, list[str]]:
        """For each word that has any, the others that can sound the same."""
        forms = self._forms
        shared = np.flatnonzero((forms.symbols == END) & (forms.stops - forms.starts > 1))
        groups: dict[int | str, list[str]] = defaultdict(list)
        for place, row in zip(*(each.tolist() for each in forms.rows_through(shared)), strict=True):
            if row >= len(self.words):
                groups[place].append(self.words[self._owners[row]])
        # Everyday words are said so lightly that their vowels sound alike: "then" and "than".
        for word in self.words[:_UNSTRESSED] if self._has_sounds else ():
            for vowel in _VOWEL.finditer(word) if len(word) > _TINY else ():
                groups[f"{word[: vowel.start()]}_{word[vowel.end() :]}"].append(word)
        found: dict[str, list[str]] = defaultdict(list)
        for group in groups.values():
            for word in group:
                found[word] += [other for other in group if other != word]
        return dict(found)
