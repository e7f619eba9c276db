"""Chooses the paragraphs that are kept for tuning and testing, and never counted."""

import numpy as np

from ngram_tui.arrays import Floats, Ints, Mask
from ngram_tui.text.secrets import mask, mask_numbers
from ngram_tui.text.tokens import normalise
from ngram_tui.trainer.options import TrainOptions

SLICES = ("tune", "test")
_DEFAULT_SHARE, _MOST_WORDS = 0.01, 60_000
_TOO_FEW_WORDS_TO_SPARE = 200_000
_ENOUGH_PARAGRAPHS = 4 * _MOST_WORDS


def random_draws(first: int, count: int, seed: int) -> Floats:
    """Draw a number in [0, 1) for each paragraph, which does not depend on how text is batched."""
    return np.random.Generator(np.random.PCG64(seed).advance(first)).random(count)


class HeldOutDraw:
    """Chooses the held-out paragraphs at random, in one pass over the text.

    How many are needed is known only at the end, so the paragraphs that drew the lowest numbers are
    kept until then.
    """

    def __init__(self, options: TrainOptions) -> None:
        self._options = options
        default = 0 if options.unit == "raw" else _DEFAULT_SHARE
        self._shares = options.held_out or (default, default)
        self._below = 1.5 * sum(self._shares)
        self._drawn: list[tuple[float, int, str]] = []
        self._seen = 0

    def consider(self, lines: list[str]) -> None:
        drawn = random_draws(self._seen, len(lines), self._options.seed)
        for place in np.flatnonzero(drawn < self._below).tolist():
            self._drawn.append((drawn[place], self._seen + place, lines[place]))
        self._seen += len(lines)
        if self._options.held_out is None and len(self._drawn) > 2 * _ENOUGH_PARAGRAPHS:
            self._drawn = sorted(self._drawn)[:_ENOUGH_PARAGRAPHS]
            self._below = self._drawn[-1][0]

    def choose(self, words_in_line: Ints) -> tuple[dict[str, list[str]], Mask]:
        """Return the paragraphs of each slice, and a mask of the paragraphs left to count."""
        total = int(words_in_line.sum())
        room = [share * total for share in self._shares]
        if self._options.held_out is None:
            room = [min(words, _MOST_WORDS) * (total >= _TOO_FEW_WORDS_TO_SPARE) for words in room]
        slices: dict[str, list[str]] = {name: [] for name in SLICES}
        counted = np.ones(len(words_in_line), bool)
        options = self._options
        for _, line, text in sorted(self._drawn):
            emptier = int(room[1] > room[0])
            # The limit holds whether or not numbers and symbols are taken for words.
            words = words_in_line[line] and max(int(words_in_line[line]), len(text.split()))
            # A slice is stored as text, where a blocked word must not turn up.
            if 0 < words <= room[emptier] and not any(map(options.blocks, text.split())):
                room[emptier] -= words
                slices[SLICES[emptier]].append(
                    normalise(text if options.unit == "raw" else mask_numbers(mask(text)))
                )
                counted[line] = False
        return slices, counted
