"""How close a word's subject is to that of the words before it."""

import math
from collections.abc import Sequence
from typing import Self

import numpy as np

from ngram_tui.arrays import Floats
from ngram_tui.predictor.blend.lexicon import NO_TOPIC, Entry
from ngram_tui.predictor.blend.patterns import TOPIC_SIZE, TOPIC_UNIT
from ngram_tui.predictor.blend.source import TINY, Candidates, Context, Source

_AVERAGED_WORDS, _COMPARED_WORDS = 40, 12
_FAST_FADING, _SLOW_FADING = 0.6, 0.95  # a word's weight shrinks so much with each step back
_WEIGHTS = (np.array([[_FAST_FADING], [_SLOW_FADING]]) ** np.arange(_AVERAGED_WORDS)).astype(
    np.float32
)
_GAIN = 4  # brings cosines to the size of the other features


def _vectors(topics: Sequence[bytes]) -> Floats:
    return np.frombuffer(b"".join(topics), np.int8).reshape(-1, TOPIC_SIZE).astype(np.float32)


class Topic(Source):
    name = "topic"
    features = ("near the last words", "near the passage", "nearest word", "has one")
    facts = ("words with one",)

    def __init__(self, recent: Sequence[Entry]) -> None:
        topics = [entry.topic for entry in recent if entry.topic is not NO_TOPIC][:_AVERAGED_WORDS]
        vectors = _vectors(topics or [NO_TOPIC]) / TOPIC_UNIT
        means = _WEIGHTS[:, : len(vectors)] @ vectors
        means /= np.sqrt((means * means).sum(axis=1, keepdims=True)) + TINY
        self._directions = np.concatenate([means, vectors[:_COMPARED_WORDS]]) * (_GAIN / TOPIC_UNIT)
        self._facts = [math.log1p(len(topics))]

    @classmethod
    def at(cls, context: Context) -> Self | None:
        return cls(context.recent_entries) if context.models.with_traits else None

    def describe(self, candidates: Candidates, rows: Floats) -> list[float]:
        closeness = self._directions @ _vectors(candidates.known.topics).T
        rows[:2], rows[2] = closeness[:2], closeness[2:].max(axis=0)
        rows[3] = candidates.known.has_topic
        return self._facts
