"""Finds common words whose beginning is one slip away from the typed letters."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from ngram_tui.predictor import slips
from ngram_tui.predictor.model import Model
from ngram_tui.text.casing import bare

_SHORTEST = 3
_UNLIKELY = 1e-5  # the probability of the best completion
_LIKELY = 1e-3
_WORDS_A_LETTER = 1500
_MOST = 16
_RIVALRY = 10  # a completion this much likelier than the typed word needs no correction


class Corrections:
    def __init__(self, models: list[Model]) -> None:
        self._models = models
        self._words = lru_cache(64)(self._commonest)
        self._marked = lru_cache(64)(self._by_bare_letters)
        self._beginnings = lru_cache(512)(
            lambda letter, size: [word[:size] for word in self._words(letter)]
        )

    def _commonest(self, letter: str) -> list[str]:
        """The words with one initial, commonest first."""
        frequencies: dict[str, float] = {}
        for model in self._models:
            file = model.file
            ids, values, _ = file.unigrams.best(0, file.starting_with(letter), _WORDS_A_LETTER)
            ranks = (-values[ids.argsort()]).argsort(kind="stable").argsort().tolist()
            for text, rank in zip(file.texts(ids.tolist()), ranks, strict=True):
                frequencies[text] = frequencies.get(text, 0) + 1 / (rank + 1)
        return sorted(frequencies, key=lambda text: -frequencies[text])

    def near(self, typed: str, best_completion: float, as_typed: float) -> dict[str, float]:
        """Words that do not start with the typed letters, each with the odds of that slip."""
        # A whole word may lack only an accent, even where a longer one is about as likely.
        if len(typed) < _SHORTEST or best_completion > max(
            _UNLIKELY, min(_RIVALRY * as_typed, _LIKELY)
        ):
            return {}
        if as_typed > _LIKELY:  # a good word, unless it is a contraction like "dont"
            return dict.fromkeys(self._contractions(typed), slips.UNMARKED)
        found = dict(self._slips(typed)) if best_completion < _UNLIKELY else {}
        found |= dict.fromkeys(self._marked(typed[0]).get(bare(typed), ()), slips.UNMARKED)
        return {word: odds for word, odds in found.items() if not word.startswith(typed)}

    def _contractions(self, typed: str) -> Iterator[str]:
        for text in (f"{typed[:-size]}'{typed[-size:]}" for size in (1, 2)):
            for model in self._models:
                marked, plain = model.file.find(text), model.file.find(typed)
                if marked and marked.value > (plain.value if plain else 0):
                    yield text

    def _by_bare_letters(self, letter: str) -> dict[str, list[str]]:
        found = defaultdict(list)
        for word in self._words(letter):
            if not word.isascii() or "'" in word:
                found[bare(word)].append(word)
        return found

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
