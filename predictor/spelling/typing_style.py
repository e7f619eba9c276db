"""Learns which style of typing a writer has, from their text and from what they accept."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import filterfalse

import numpy as np

from ngram_tui.arrays import Floats
from ngram_tui.errors import NgramError
from ngram_tui.predictor.spelling.own_words import LEAST_USED
from ngram_tui.predictor.spelling.speller import Speller
from ngram_tui.predictor.spelling.word_index import WordIndex

AUTO, CAREFUL, SHORTHAND = "auto", "careful", "shorthand"
STYLES = (CAREFUL, "spelling", "tremor", SHORTHAND)

# Evidence is the natural logarithm of a style's likelihood over that of careful typing.
_AT_FIRST = -3.0
_LEAST = -8.0  # however much careful text there is, a few rough words outweigh it
_MOST_OF_ACCEPTS = 30.0
_MOST_OF_A_WORD = 5.0  # one odd word proves little
# Every text has some unknown words. Until there are more, it is not worth a search for slips.
_FEW_UNKNOWN, _FEW_UNKNOWN_SHARE = 1, 0.015
_UNMISTAKABLE = 0.5  # the share of slips that give no real word; the rest go unseen here
_SAMPLE = 2500  # words
_UNALIGNED = -30.0
_REMEMBERED = 50_000


def _lower_words(tokens: Sequence[str]) -> list[str]:
    """Names say nothing of how a writer types."""
    return list(filter(str.islower, filter(str.isalpha, tokens)))


def _lead(evidence: Floats, start: Floats | float = _AT_FIRST) -> Floats:
    """Add up rows of evidence, but never fall below a floor (Page's cumulative sum, 1954)."""
    sums = start + evidence.cumsum(axis=0)
    return sums[-1] + np.maximum(_LEAST - sums.min(axis=0), 0)


def _against_careful(likelihoods: Floats) -> Floats:
    return np.minimum(likelihoods - likelihoods[:, :1], _MOST_OF_A_WORD)


def _likeliest(leads: list[float]) -> str:
    best = max(leads[1:])
    return STYLES[leads.index(best)] if best > 0 else CAREFUL


class TextStyle:
    """Judges finished words, by how likely each is under each style."""

    def __init__(self, speller: Callable[[], Speller], is_known: Callable[[str], bool]) -> None:
        """`is_known` spares careful typists the wait for the speller."""
        self._speller, self._is_known = speller, lru_cache(_REMEMBERED)(is_known)
        self._leads = lru_cache(8)(self._find_leads)
        self._evidence: dict[str, Floats] = {}

    def of_recent(self, tokens: tuple[str, ...], writer: "TypingStyle") -> str:
        """The style in which a text is being typed now, by its last tokens."""
        return _likeliest(list(map(max, self._leads(tokens), writer.leads)))

    def _find_leads(self, tokens: tuple[str, ...]) -> list[float]:
        if self._is_rough(words := _lower_words(tokens)):
            return _lead(self._evidence_of(words)).tolist()
        return [_LEAST] * len(STYLES)

    def of_whole(self, tokens: Sequence[str]) -> str:
        """A long text is judged by a sample."""
        words = _lower_words(tokens)
        words = words[:: len(words) // _SAMPLE + 1]
        return (
            _likeliest((_AT_FIRST + self._evidence_of(words).sum(axis=0)).tolist())
            if words
            else CAREFUL
        )

    def _is_rough(self, words: Sequence[str]) -> bool:
        unknown = set(filterfalse(self._is_known, words))
        return len(unknown) > max(_FEW_UNKNOWN, _FEW_UNKNOWN_SHARE * len(words))

    def _evidence_of(self, words: Sequence[str]) -> Floats:
        known = self._evidence if len(self._evidence) < _REMEMBERED else {}
        if new := sorted(set(words).difference(known)):
            known.update(zip(new, _against_careful(self._likelihoods(new)), strict=True))
        self._evidence = known
        return np.array([known[word] for word in words])

    def _likelihoods(self, words: list[str]) -> Floats:
        speller = self._speller()
        vocabulary = speller.vocabulary
        rows = speller.alphabet.rows(words)
        own = np.maximum(speller.log_frequencies(list(map(speller.usual_form, words))), LEAST_USED)
        doubtful = np.flatnonzero(
            [word not in vocabulary.numbers and not self._is_known(word) for word in words]
        )
        columns = []
        for channel in map(speller.channel, STYLES):
            column = own + _UNMISTAKABLE * channel.log_faultless(rows)
            if len(doubtful):
                found = vocabulary.matches(channel, rows[doubtful], column[doubtful] - 1)
                chances = found.scores + vocabulary.log_frequencies[found.words]
                np.logaddexp.at(column, doubtful[found.typed], chances)
            columns.append(column)
        return np.array(columns).T


class TypingStyle:
    """One writer's: as it is set, or as their accepts show. Mended text no longer shows it."""

    def __init__(self, setting: str = AUTO) -> None:
        if setting not in (AUTO, *STYLES):
            raise NgramError(
                f"{setting}: no such style of typing. Choose from {AUTO}, {', '.join(STYLES)}."
            )
        self.setting = setting
        self.leads = [_AT_FIRST] * len(STYLES)

    def note(self, speller: Speller, pairs: Sequence[tuple[str, str]]) -> None:
        """Each pair is some typed letters, and the word that they were meant to begin."""
        rows = speller.alphabet.rows([typed for typed, _ in pairs])
        is_slip = [not meant.startswith(typed) for typed, meant in pairs]
        channels = list(map(speller.channel, STYLES))
        likelihoods = np.array([channel.log_faultless(rows) for channel in channels]).T
        for place in np.flatnonzero(is_slip).tolist():
            meant = WordIndex([pairs[place][1]], np.ones(1), speller.alphabet, False)
            for style, channel in enumerate(channels):
                found = meant.beginnings(channel, pairs[place][0], _UNALIGNED)
                likelihoods[place, style] = found.scores.max(initial=_UNALIGNED)
        leads = _lead(_against_careful(likelihoods), np.array(self.leads))
        self.leads = np.minimum(leads, _MOST_OF_ACCEPTS).tolist()
