"""What the blend's models know of each word, whatever its context, ready for arrays."""

import math
import struct
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ngram_tui.arrays import Floats, Ints
from ngram_tui.predictor.blend.patterns import RARE_CLASS, TOPIC_SIZE
from ngram_tui.predictor.methods.base import NgramMethod
from ngram_tui.predictor.models.model import Model
from ngram_tui.storage.model.info import START_ID
from ngram_tui.storage.model.word_cache import Word

NO_TOPIC = bytes(TOPIC_SIZE)
_MOST_ENTRIES = 50_000
_RARE = 3e-5


def class_of(word: Word | None) -> int:
    return RARE_CLASS if word is None or word.word_class is None else word.word_class


class Entry(NamedTuple):
    """One word. Its numbers are packed as bytes, so that many entries join quickly into arrays."""

    whole_numbers: bytes
    fractions: bytes
    topic: bytes
    odds: float  # the log of its frequency in the trained model over that in the starter
    known: tuple[Model, Word] | None  # the first model that has the word, and its row there


class Columns(NamedTuple):
    """The entries of some words, side by side."""

    trained_ids: Ints
    trained_values: Ints
    starter_ids: Ints
    starter_values: Ints
    classes: Ints
    trained_frequencies: Floats
    starter_frequencies: Floats
    has_topic: Floats
    is_name: Floats
    log_length: Floats
    topics: Sequence[bytes]


class Lexicon(dict[str, Entry]):
    def __init__(self, trained: NgramMethod | None, starter: NgramMethod | None) -> None:
        super().__init__()
        self._methods = trained, starter

    def __missing__(self, text: str) -> Entry:
        if len(self) > _MOST_ENTRIES:
            self.clear()
        numbers, frequencies, known = [], [], []
        for method in self._methods:
            if method and (word := method.model.file.find(text)):
                # At order 1 Kneser-Ney reads continuation counts, unless that is its only order.
                numbers += [word.id, word.continuation if method.order > 1 else word.value]
                frequencies.append(method.model.frequency(word))
                known.append((method.model, word))
            else:
                numbers += [START_ID, 0]  # the start marker follows nothing, so its counts are 0
                frequencies.append(0)
        first = known[0][1] if known else None
        topic, is_name = (first and first.topic) or NO_TOPIC, bool(first and first.spelling != text)
        entry = self[text] = Entry(
            struct.pack("5i", *numbers, class_of(first)),
            struct.pack("5f", *frequencies, topic is not NO_TOPIC, is_name, math.log(len(text))),
            topic,
            math.log((frequencies[0] + _RARE) / (frequencies[1] + _RARE)),
            known[0] if known else None,
        )
        return entry

    def columns(self, texts: Sequence[str]) -> Columns:
        whole_numbers, fractions, topics, _, _ = zip(*map(self.__getitem__, texts), strict=True)
        return Columns._make(
            [
                *np.frombuffer(b"".join(whole_numbers), np.int32).reshape(-1, 5).T.copy(),
                *np.frombuffer(b"".join(fractions), np.float32).reshape(-1, 5).T,
                topics,
            ]
        )
