"""Finds common words that the typed letters may be meant to begin: by a slip, or by their sound."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

import numpy as np

from ngram_tui.predictor import slips
from ngram_tui.predictor.blend.source import Candidates
from ngram_tui.predictor.models.model import Model
from ngram_tui.storage.model.file import AFTER_ALL_TEXT
from ngram_tui.text import sounds

_SHORTEST, _SHORTEST_FAR = 3, 4  # letters; a wrong initial or a sound needs more to go by
_SURE_WORD = 5  # letters, from which a word that fits here is seldom a slip for another
_UNLIKELY = 1e-5  # the probability of the best completion
_LIKELY = 1e-3
_RIVALRY = 10  # a completion this much likelier than the typed word needs no correction
_COMMON_CONTRACTION, _RAREST_WITH_APOSTROPHE = 3e-5, 3e-7
_WORDS_A_LETTER, _COMMON_WORDS = 1500, 6000
_MOST, _MOST_FAR = 16, 4
_INITIALS = 40  # whose words are read ahead
# How much likelier than a completion a correction must be, to take the ghost from it.
_SURELY_A_WORD, _PERHAPS_MISSPELLED = 300, 10
_RAREST_MEANT = 3e-8  # the chance of a dictionary word that no model has seen


def outdoes(word: str, chance: float, odds: float, completions: Candidates) -> bool:
    """Whether a correction should come before every completion. `odds` are those of its slip."""
    known, cursor = completions.known, completions.query.cursor
    is_sure = (known.starter_values > 0) | ((known.is_name > 0) & cursor.typed[0].isupper())
    # The starter lists a few misspellings too, each a letter away from the right word.
    is_sure[[place for place, _ in slips.near(word, completions.texts, 1)]] = False
    is_sure &= odds < slips.UNMARKED
    if is_sure[-1] and len(word) > len(cursor.prefix) + 1:  # "moor" is no start of "morning"
        return False
    needed = np.where(is_sure, _SURELY_A_WORD, _PERHAPS_MISSPELLED) * completions.chances
    least = _PERHAPS_MISSPELLED * _RAREST_MEANT
    return chance * min(odds, 1) > float(needed[:-1].max(initial=least))


class _Index:
    """Words by a key of theirs, so that those whose key has some beginning are a slice."""

    def __init__(self, words: list[str], keys: Iterable[str]) -> None:
        self._words = words  # commonest first
        self._entries = sorted(zip(keys, range(len(words)), strict=True))

    def beginning(self, start: str) -> list[str]:
        low, high = (
            bisect_left(self._entries, (each,)) for each in (start, start + AFTER_ALL_TEXT)
        )
        return [
            self._words[rank]
            for rank in sorted(rank for _, rank in self._entries[low:high])[:_MOST_FAR]
        ]


class Corrections:
    def __init__(self, models: list[Model]) -> None:
        self._models, self._language = models, models[0].language
        self._words = lru_cache(64)(lambda letter: self._commonest(letter, _WORDS_A_LETTER))
        self._beginnings = lru_cache(512)(
            lambda letter, size: [word[:size] for word in self._words(letter)]
        )

    def warm_up(self) -> Iterator[None]:
        """Read the word lists, or else the first unknown word with each initial waits for one."""
        initials = Counter(word[0] for word in self._common)
        yield
        for initial, _ in initials.most_common(_INITIALS):
            self._words(initial)
            yield
        slips.near("", [], 1)  # imports its library
        yield
        _ = self._indexes

    @cached_property
    def _common(self) -> list[str]:
        return self._commonest("", _COMMON_WORDS)

    def _commonest(self, start: str, count: int) -> list[str]:
        frequencies: dict[str, float] = {}
        for model in self._models:
            file = model.file
            ids, values, _ = file.unigrams.best(0, file.starting_with(start), count)
            ranks = (-values[ids.argsort()]).argsort(kind="stable").argsort().tolist()
            for text, rank in zip(file.texts(ids.tolist()), ranks, strict=True):
                frequencies[text] = frequencies.get(text, 0) + 1 / (rank + 1)
        return sorted(frequencies, key=lambda text: -frequencies[text])

    def near(self, typed: str, best_completion: float, as_typed: float) -> dict[str, float]:
        """Words that do not start with the typed letters, each with the odds of that slip."""
        found = dict.fromkeys(self._contractions(typed), slips.UNMARKED)
        # A whole word may lack only an apostrophe, even where a longer one is about as likely.
        is_outdone = best_completion > max(_UNLIKELY, min(_RIVALRY * as_typed, _LIKELY))
        if len(typed) < _SHORTEST or is_outdone or as_typed > _LIKELY:
            return found
        if max(best_completion, as_typed * (len(typed) >= _SURE_WORD)) < _UNLIKELY:
            for word, odds in (*self._slips(typed), *self._far(typed)):
                found[word] = max(found.get(word, 0), odds)
        found |= dict.fromkeys(self._with_apostrophe(typed), slips.UNMARKED)
        found.pop(typed.removesuffix("'"), None)  # that is a possessive begun, or a closing quote
        return {word: odds for word, odds in found.items() if not word.startswith(typed)}

    def _contractions(self, typed: str) -> Iterator[str]:
        """Those that are commoner than the letters as typed, as "don't" is than "dont"."""
        for ending in filter(typed.endswith, self._language.clitics):
            text = f"{typed.removesuffix(ending)}'{ending}"
            for model in self._models if typed != ending else ():
                marked, plain = model.file.find(text), model.file.find(typed)
                if (
                    marked
                    and model.frequency(marked) > _COMMON_CONTRACTION
                    and marked.value > (plain.value if plain else 0)
                ):
                    yield text

    def _with_apostrophe(self, typed: str) -> Iterator[str]:
        """As in "o'clock", "ma'am" and "Ann's"."""
        for text in (f"{typed[:at]}'{typed[at:]}" for at in (1, -2, -1)):
            if any(model.frequency_of(text) > _RAREST_WITH_APOSTROPHE for model in self._models):
                yield text

    def _slips(self, typed: str) -> Iterator[tuple[str, float]]:
        words, size = self._words(typed[0]), len(typed)
        places = {
            place
            for length in (size - 1, size, size + 1)
            for place, _ in slips.near(typed, self._beginnings(typed[0], length), 1)
        }
        near = [words[place] for place in sorted(places) if not words[place].startswith(typed)]
        letters = sorted(typed)
        for rank, word in enumerate(near):
            if sorted(word[:size]) == letters:
                yield word, slips.SWAPPED
            elif rank < _MOST:
                yield word, slips.BY_EDITS[1]

    @cached_property
    def _indexes(self) -> list[_Index]:
        """By spelling; without the initial; by sound; and by sound with any vowels."""
        words = self._common
        heard = sounds.of("\n".join(words), self._language)
        return [
            _Index(words, each)
            for each in (
                words,
                [word[1:] for word in words],
                heard.split("\n"),
                sounds.blurred(heard).split("\n"),
            )
        ]

    def _far(self, typed: str) -> Iterator[tuple[str, float]]:
        spelled, beheaded, heard, blurred = self._indexes
        sound = sounds.of(typed, self._language)
        yield from ((word, slips.SWAPPED) for word in spelled.beginning(typed[1::-1] + typed[2:]))
        if len(typed) >= _SHORTEST_FAR:
            for index, start, odds in (
                (heard, sound, slips.SOUNDS_ALIKE),
                (blurred, sounds.blurred(sound), slips.SOUNDS_NEAR),
                (spelled, typed[1:], slips.WRONG_INITIAL),  # one too many
                (beheaded, typed[1:], slips.WRONG_INITIAL),
                (beheaded, typed, slips.WRONG_INITIAL),  # left out
            ):
                if len(start) >= _SHORTEST:
                    yield from ((word, odds) for word in index.beginning(start))
