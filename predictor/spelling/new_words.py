"""How likely a run of letters is to be a real word that no model knows, such as a name."""

import math
from collections.abc import Sequence

import numpy as np

from ngram_tui.arrays import Floats, Ints
from ngram_tui.predictor.spelling.alphabet import END, FIRST_LETTER, LONGEST
from ngram_tui.predictor.spelling.word_index import WordIndex

_KINDS = 64  # of letters; the rarer ones are counted together
_COUNTED_WORDS = 40_000
_PRIOR = 5  # letters that are supposed after each pair, spread as they are after its second letter
# Natural logarithms, chosen on tuning text. A new word may be spelled like the known ones; be
# initials, in which any letter is as likely as another; or join two known words.
_SPELLED = -5.8
_INITIALS, _AN_INITIAL = 1.5, -4.5
_COMPOUND, _COMMONEST_PART, _SHORTEST_PART = 4.5, -11.0, 3
# Other languages have more forms of each word. These were chosen on German, Finnish and Russian.
_SPELLED_ELSEWHERE, _COMPOUND_ELSEWHERE = -2.5, 1.5


def _trigrams(rows: Ints) -> Ints:
    """A key for each symbol with the two before it. 0 stands for the start, and for the end."""
    letters = np.zeros((len(rows), rows.shape[1] + 2), np.int32)
    letters[:, 2:] = rows.clip(FIRST_LETTER - 1, FIRST_LETTER + _KINDS - 2) - (FIRST_LETTER - 1)
    return (letters[:, :-2] * _KINDS + letters[:, 1:-1]) * _KINDS + letters[:, 2:]


class NewWords:
    def __init__(self, vocabulary: WordIndex, is_english: bool) -> None:
        """Count the trigrams of letters, taking each known word once."""
        self._vocabulary = vocabulary
        self._spelled = _SPELLED if is_english else _SPELLED_ELSEWHERE
        self._compound = _COMPOUND if is_english else _COMPOUND_ELSEWHERE
        rows = vocabulary.alphabet.rows(vocabulary.words[:_COUNTED_WORDS])
        counts = np.bincount(_trigrams(rows)[rows > 0], minlength=_KINDS**3)
        counts = counts.reshape(_KINDS, _KINDS, _KINDS).astype(np.float32)
        chances = np.full(_KINDS, 1 / _KINDS, np.float32)
        for seen in (counts.sum(axis=(0, 1)), counts.sum(axis=0), counts):
            chances = (seen + _PRIOR * chances) / (seen.sum(axis=-1, keepdims=True) + _PRIOR)
        self._logs = np.log(chances).ravel()
        # A small corpus with no starter lacks most words of its language.
        self._lack = max(math.log(_COUNTED_WORDS / max(len(rows), 1)), 0)

    def log_frequencies(self, words: Sequence[str], is_whole: bool = True) -> Floats:
        """Of whole words, or of all that begin with some letters."""
        rows = self._vocabulary.alphabet.rows(words)
        if not is_whole:
            rows[rows == END] = 0
        spelled = self._spelled + (self._logs.take(_trigrams(rows)) * (rows > 0)).sum(axis=1)
        initials = _INITIALS + self._lack + _AN_INITIAL * ((rows > 0).sum(axis=1) + (not is_whole))
        found = np.maximum(spelled, initials)
        return np.maximum(found, list(map(self._as_compound, words))) if is_whole else found

    def _as_compound(self, word: str) -> float:
        numbers, logs = self._vocabulary.numbers, self._vocabulary.log_frequencies
        best = -math.inf
        last_cut = 0 if word in numbers else min(len(word), LONGEST) - _SHORTEST_PART
        for cut in range(_SHORTEST_PART, last_cut + 1):
            if word[:cut] in numbers and word[cut:] in numbers:
                parts = (logs.item(numbers[part]) for part in (word[:cut], word[cut:]))
                best = max(best, self._compound + sum(min(each, _COMMONEST_PART) for each in parts))
        return best
