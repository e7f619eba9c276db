"""Aligns typed letters with every word of a vocabulary at once, by a beam search over its trie.

The typed words form a trie too, so a beginning that several share is aligned once. The search goes
down that trie a level at a time.
"""

import math
from functools import lru_cache
from typing import NamedTuple, Protocol

import numpy as np

from ngram_tui.arrays import Floats, Ints, Mask
from ngram_tui.predictor.spelling.alphabet import END, ENGLISH_SIZE, FIRST_LETTER
from ngram_tui.predictor.spelling.channel import Channel
from ngram_tui.predictor.spelling.trie import Trie

_REMEMBERED = 200  # beginnings, of up to 50 KB each
_AT_ONCE = 500  # typed words; the search's memory grows with their number
_MOST_LOST = 3  # letters in a row
_BEAM = 9.0  # in natural logarithms, below the best path for the same letters
_TRUST_IN_FREQUENCY = 0.6  # a power: the context may yet favour a rare word


class Paths(NamedTuple):
    """Each leads to a node of the typed trie and to one of the forms, with a log probability."""

    typed: Ints
    meant: Ints
    scores: Floats

    def where(self, kept: Mask | Ints) -> "Paths":
        return Paths(self.typed[kept], self.meant[kept], self.scores[kept])


def _joined(parts: list[Paths]) -> Paths:
    return Paths(*map(np.concatenate, zip(*parts, strict=True)))


def best_of_each(keys: Ints, scores: Floats) -> Ints:
    """The place of the highest score for each key, in the order of the keys."""
    order = np.lexsort((-scores, keys))
    keys = keys.take(order)
    is_first = np.ones(len(keys), bool)
    is_first[1:] = keys[1:] != keys[:-1]
    return order[is_first]


class Forms(Trie):
    """A trie of spellings and pronunciations, whose weights are their words' log frequencies."""

    def __init__(self, rows: Ints, weights: Floats) -> None:
        super().__init__(rows, weights)
        is_last = self.ends_word & (self.symbols != self.symbols_before) & (self.symbols_before > 0)
        self.lost_after: Ints = np.where(is_last, np.uint8(END), self.symbols_before)


class Level(NamedTuple):
    """Where the search stands after so many typed letters."""

    paths: Paths  # those that end on the last typed letter
    with_lost: Paths  # those, and the ones that go on from them with nothing typed
    ahead: Paths  # all of these, one meant symbol further on
    half_read: Paths  # the level before's, a symbol and a letter further on, and not yet scored


class TypedLetters(Protocol):
    """The part of a trie that the search needs of the typed words."""

    @property
    def symbols(self) -> Ints: ...

    @property
    def symbols_before(self) -> Ints: ...

    def children(self, nodes: Ints) -> tuple[Ints, Ints]: ...


class _OneWord(NamedTuple):
    """The trie of a single word, in which a node is a number of letters."""

    symbols: Ints
    symbols_before: Ints

    def children(self, nodes: Ints) -> tuple[Ints, Ints]:
        return np.arange(len(nodes)), nodes + 1


class _Search:
    def __init__(
        self, forms: Forms, channel: Channel, typed: TypedLetters, floors: Floats | None = None
    ) -> None:
        """A path is dropped if its score and its form's weight are below its typed node's floor."""
        self._forms, self._channel, self._typed, self._floors = forms, channel, typed, floors
        self._best = np.full(len(typed.symbols), -np.inf, np.float32)

    def start(self) -> Level:
        root = Paths(np.zeros(1, int), np.zeros(1, int), np.zeros(1, np.float32))
        return Level(root, *self._with_lost_letters(self._pruned(root)), root.where(root.typed > 0))

    def after(self, level: Level) -> Level:
        half_read = self._read(level.ahead)
        parts = [self._typed_as(half_read), self._stray(self._read(level.with_lost))]
        paths = self._pruned(_joined([*parts, *self._two_letters(self._read(level.half_read))]))
        keys = paths.typed * len(self._forms.symbols) + paths.meant
        paths = paths.where(best_of_each(keys, paths.scores))
        return Level(paths, *self._with_lost_letters(paths), half_read)

    def _read(self, paths: Paths) -> Paths:
        """Go on by one typed letter."""
        places, typed = self._typed.children(paths.typed)
        return Paths(typed, paths.meant.take(places), paths.scores.take(places))

    def _ahead(self, paths: Paths) -> Paths:
        """Go on by one meant letter or sound."""
        places, meant = self._forms.children(paths.meant)
        return Paths(paths.typed.take(places), meant, paths.scores.take(places))

    def _typed_as(self, paths: Paths) -> Paths:
        cells = self._forms.symbols.take(paths.meant), self._typed.symbols.take(paths.typed)
        return paths._replace(scores=paths.scores + self._channel.typed_as[cells])

    def _stray(self, paths: Paths) -> Paths:
        cells = self._typed.symbols_before.take(paths.typed), self._typed.symbols.take(paths.typed)
        return paths._replace(scores=paths.scores + self._channel.stray[cells])

    def _two_letters(self, paths: Paths) -> tuple[Paths, Paths]:
        """The last two typed letters spell one sound, or have changed places."""
        typed, meant = self._typed, self._forms.symbols.take(paths.meant)
        sounds = paths.where(is_sound := meant < FIRST_LETTER)
        first, second = (
            np.minimum(each.take(sounds.typed), ENGLISH_SIZE)
            for each in (typed.symbols_before, typed.symbols)
        )
        spelled = sounds.scores + self._channel.typed_as_two[meant[is_sound], first, second]
        swaps = self._ahead(paths.where(meant == typed.symbols.take(paths.typed)))
        swaps = swaps.where(
            self._forms.symbols.take(swaps.meant) == typed.symbols_before.take(swaps.typed)
        )
        swapped = swaps.scores + math.log(self._channel.style.swap)
        return sounds._replace(scores=spelled), swaps._replace(scores=swapped)

    def _with_lost_letters(self, paths: Paths) -> tuple[Paths, Paths]:
        """These paths and those that go on with nothing typed; and all of them a step ahead."""
        forms, reached, ahead = self._forms, [paths], [self._ahead(paths)]
        while len(reached) <= _MOST_LOST and len((last := ahead[-1]).typed):
            cells = forms.lost_after.take(last.meant), forms.symbols.take(last.meant)
            lost = last._replace(scores=last.scores + self._channel.lost[cells])
            reached.append(self._pruned(lost))
            ahead.append(self._ahead(reached[-1]))
        return _joined(reached), _joined(ahead)

    def _pruned(self, paths: Paths) -> Paths:
        frequencies = self._forms.best.take(paths.meant)
        promise = paths.scores + _TRUST_IN_FREQUENCY * frequencies
        np.maximum.at(self._best, paths.typed, promise)
        is_kept = promise > self._best.take(paths.typed) - _BEAM
        if self._floors is not None:
            is_kept &= paths.scores + frequencies > self._floors.take(paths.typed)
        return paths.where(is_kept)


def align(forms: Forms, channel: Channel, typed: Ints, floors: Floats) -> tuple[Ints, Ints, Floats]:
    """For each match of a whole word: its typed row, its form's row, and log P(typed | form).

    A match may be dropped if its score and its form's weight are below the typed row's floor.
    """
    found = []
    for first in range(0, max(len(typed), 1), _AT_ONCE):
        some = slice(first, first + _AT_ONCE)
        places, rows, scores = _align_together(forms, channel, typed[some], floors[some])
        found.append((places + first, rows, scores))
    places, rows, scores = map(np.concatenate, zip(*found, strict=True))
    return places, rows, scores


def _align_together(
    forms: Forms, channel: Channel, typed: Ints, floors: Floats
) -> tuple[Ints, Ints, Floats]:
    # A trie keeps the highest weight below each node, and the lowest floor is wanted.
    trie = Trie(typed, -floors)
    search = _Search(forms, channel, trie, -trie.best)
    found = [(level := search.start()).half_read]
    while len(level.with_lost.typed) or len(level.half_read.typed):
        paths = (level := search.after(level)).paths
        found.append(paths.where(trie.symbols.take(paths.typed) == END))
    paths = _joined(found)
    places, rows = trie.rows_through(paths.typed)
    paths = Paths(rows, paths.meant.take(places), paths.scores.take(places))
    places, rows = forms.rows_through(paths.meant)
    return paths.typed.take(places), rows, paths.scores.take(places)


@lru_cache(_REMEMBERED)
def _level(forms: Forms, channel: Channel, typed: bytes) -> Level:
    padded = np.frombuffer(bytes(2) + typed, np.uint8)
    search = _Search(forms, channel, _OneWord(padded[1:], padded[:-1]))
    return search.after(_level(forms, channel, typed[:-1])) if typed else search.start()


def align_beginning(
    forms: Forms, channel: Channel, typed: bytes, floor: float
) -> tuple[Ints, Floats]:
    """The rows of the forms that some letters may begin, each with log P(typed | form).

    The search goes on from where the letters before the last left it, so a key costs one level.
    """
    paths = _level(forms, channel, typed).paths
    paths = paths.where(paths.scores + forms.best.take(paths.meant) > floor)
    places, rows = forms.rows_through(paths.meant)
    return rows, paths.scores.take(places)
