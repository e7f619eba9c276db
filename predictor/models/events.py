"""Many paragraphs as arrays of ids, which is how methods score text in bulk."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Self

import numpy as np

from ngram_tui.arrays import Ints
from ngram_tui.predictor.models.model import LONGEST_HISTORY, History, Model
from ngram_tui.storage.model.contexts import ABSENT, Histories
from ngram_tui.storage.model.info import START_ID

_CHARACTERS_AT_ONCE, _EVENTS_AT_ONCE = 1_000_000, 250_000


class Events:
    """An event is a token that a model predicts. That is any token but a start marker."""

    def __init__(self, model: Model, paragraphs: list[list[str]]) -> None:
        """Each paragraph is as `Tokeniser.paragraph` gives it."""
        self._reader = model.file.bulk
        self.paragraphs, self.tokens = paragraphs, list(chain.from_iterable(paragraphs))
        self.stream = self._reader.ids_of(self.tokens)
        is_start = self.stream == START_ID
        self._starts = np.maximum.accumulate(np.arange(len(is_start)) * is_start)
        self.places = np.flatnonzero(~is_start)  # in `tokens` and `stream`
        self.ids = self.stream[self.places]
        # The number of each event's paragraph.
        self.owners = np.repeat(np.arange(len(paragraphs)), list(map(len, paragraphs)))[self.places]

    @classmethod
    def of(cls, model: Model, texts: Iterable[str]) -> Self:
        return cls(model, list(map(model.tokeniser.paragraph, texts)))

    def before(self, places: Ints, length: int) -> Ints:
        """The histories of some places in the stream, as `Histories` takes them."""
        earlier = places - np.arange(1, length + 1)[:, None]
        return np.where(
            earlier >= self._starts[places], self.stream.take(earlier, mode="clip"), ABSENT
        )

    def parts(self, length: int) -> Iterator[tuple[Histories, Ints]]:
        """All histories, cut to a length, with the ids after them, in parts of bounded size."""
        for places in np.array_split(self.places, 1 + len(self.places) // _EVENTS_AT_ONCE):
            yield Histories(self._reader, self.before(places, length)), self.stream[places]

    def histories(self) -> Iterator[History]:
        """Each event's history in turn, in the form that a mixture takes."""
        for histories, _ in self.parts(LONGEST_HISTORY):
            yield from histories.each()


def batches(texts: Iterable[str]) -> Iterator[list[str]]:
    """Group texts into batches: large enough to share look-ups, and small enough for memory."""
    batch, size = [], 0
    for text in texts:
        batch.append(text)
        if (size := size + len(text) + 1) >= _CHARACTERS_AT_ONCE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
