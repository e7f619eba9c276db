"""What the channel knows of one language: its words, and how likely other words are."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache

import numpy as np

from ngram_tui.arrays import Floats
from ngram_tui.predictor.spelling.alphabet import LONGEST
from ngram_tui.predictor.spelling.channel import Channel, Style, english_tables, styles
from ngram_tui.predictor.spelling.known_words import WeightedModels, known_words
from ngram_tui.predictor.spelling.own_words import Use
from ngram_tui.predictor.spelling.word_index import WordIndex
from ngram_tui.storage.model.patterns import Pattern
from ngram_tui.text.british import american
from ngram_tui.text.language import ENGLISH, Language
from ngram_tui.text.letters import bare
from ngram_tui.text.tokens import is_elided

_WARY = 0.05  # without a context, a compound is easily taken for two words
OWN_FREQUENCY = 1e-5  # of a name or a term that the writer uses and the models lack


class Speller:
    """Only its caches change once it is made, so keys and background work can share it."""

    def __init__(self, models: WeightedModels, language: Language, keyboard: list[str]) -> None:
        self.models, self.language = models, language
        is_english = language is ENGLISH
        self.vocabulary, self.new_words, self.spellings = known_words(models, is_english)
        # A starter of word frequencies alone cannot tell that a real word is out of place.
        self.has_context = any(
            not info.starter or info.rows.get(Pattern.ngram(2).name, 0) > info.vocabulary / 4
            for info in (method.model.info for _, method in models)
        )
        self.alphabet, english = self.vocabulary.alphabet, english_tables() if is_english else None
        self.channel = cache(lambda name: Channel(styles()[name], self.alphabet, keyboard, english))
        # For a word, its use and a style: the word that it is a misspelling of, if any.
        self.verdicts: dict[tuple[str, Use, str], str | None] = {}
        self._own_vocabulary = lru_cache(8)(self._new_own_vocabulary)

    def vocabularies(self, own_words: Iterable[str]) -> list[WordIndex]:
        """The language's, and one of the writer's own words if there are any."""
        own = frozenset(own_words)
        return [self.vocabulary, self._own_vocabulary(own)] if own else [self.vocabulary]

    def _new_own_vocabulary(self, words: frozenset[str]) -> WordIndex:
        return WordIndex(sorted(words), np.full(len(words), OWN_FREQUENCY), self.alphabet, False)

    def log_frequencies(self, words: Sequence[str]) -> Floats:
        """Of any words, known or not."""
        numbers = np.array([self.vocabulary.numbers.get(word, -1) for word in words], int)
        known = np.where(numbers >= 0, self.vocabulary.log_frequencies[numbers], -math.inf)
        return np.maximum(known, self.new_words.log_frequencies(words))

    def is_variant(self, word: str) -> bool:
        """Whether it is a known English word but for a British spelling or accents.

        A model of speech has only "cafe", which does not make "café" a slip.
        """
        other = american(word) if word.isascii() else bare(word)
        return self.language is ENGLISH and other != word and other in self.vocabulary.numbers

    def usual_form(self, word: str) -> str:
        """The known word that a rightly spelled one stands for: "color" for "colour"."""
        if not self.is_variant(word) or (not word.isascii() and word in self.vocabulary.numbers):
            return word
        return american(word) if word.isascii() else bare(word)

    def parted(self, typed: str, style: Style) -> Iterator[tuple[str, str, float]]:
        """Each known word that may have been run into the next: it, the rest, and the log odds."""
        numbers = self.vocabulary.numbers
        for cut in range(1, min(len(typed), LONGEST)):
            head, tail = typed[:cut], typed[cut:]
            if self.language.elides and is_elided(f"{head}'") and f"{head}'" in numbers:
                yield f"{head}'", tail, math.log(style.rough * style.lost_mark)
            elif head in numbers:
                yield head, tail, math.log(style.lost_space * (1 if self.has_context else _WARY))
