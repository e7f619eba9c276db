"""What each source knows about the candidates for one word, as the network's features.

No feature depends on how much of the word is typed, apart from the case of its first letter. A
suggestion therefore stays on show while the writer types along with it.

Each source has `facts`, which hold for all candidates, and `SIZE` rows of features that differ.
"""

import math
from collections.abc import Sequence

import numpy as np

from ngram_tui.arrays import Floats, Ints
from ngram_tui.predictor import tally
from ngram_tui.predictor.blend.lexicon import NO_TOPIC, Entry, class_of
from ngram_tui.predictor.blend.patterns import (
    CLASS_PATTERNS,
    MOST_CLASSES,
    SKIP_PATTERNS,
    TOPIC_SIZE,
)
from ngram_tui.predictor.methods.base import Method
from ngram_tui.predictor.model import Model
from ngram_tui.predictor.tally import Seen
from ngram_tui.storage.model.patterns import CLASS, Pattern

TINY = 1e-9
_RECENT_TOPICS = 40
_TOPIC_FADING = (np.array([[0.6], [0.95]]) ** np.arange(_RECENT_TOPICS)).astype(np.float32)
_ALL_CLASSES = np.arange(MOST_CLASSES, dtype=np.int32)


def _padded(values: list[float], size: int) -> list[float]:
    return (values + [0] * size)[:size]


class NgramEvidence:
    """A model's own probability, with the counts behind it."""

    _ORDERS = 5
    SIZE, FACTS = 2 + _ORDERS, 1 + _ORDERS

    def __init__(self, method: Method, before: Sequence[str]) -> None:
        self.model = method.model
        self.history = self.model.history(before, max(method.history_length, 3))
        self._mixture = method.mixture(self.history)
        self._is_stored = self.model.info.stored
        sizes = [
            math.log(level.weight + TINY if self._is_stored else level.total)
            for level in reversed(self._mixture.levels)
            if level.followers
        ]
        self.facts = _padded([1, *sizes], self.FACTS)

    def propose(self, prefix: str, limit: int) -> list[str]:
        word, among = self.model.file.word, self.model.file.starting_with(prefix)
        return [word(id).text for id in self._mixture.propose(among, limit)]

    def describe(self, ids: Ints, alone: Ints, frequencies: Floats, rows: Floats) -> Floats:
        """Fill the rows and return the probabilities. `alone` has the words' values at order 1."""
        values = self._mixture.look_up(ids, alone)
        probabilities = self._mixture.combine(values) * (alone > 0)
        rows[0], rows[1] = probabilities, frequencies
        np.log(rows[:2] + TINY, out=rows[:2])
        shortest_first = values[: -self._ORDERS - 1 : -1]
        rows[2 : 2 + len(shortest_first)] = (
            shortest_first > 0 if self._is_stored else np.log1p(shortest_first)
        )
        return probabilities


class SkipEvidence:
    """How much likelier than usual a word is after patterns that skip nearer words."""

    SIZE, FACTS = 2 * len(SKIP_PATTERNS), len(SKIP_PATTERNS)

    def __init__(self, model: Model, history: Sequence[int]) -> None:
        self._contexts = [model.file.after(pattern, history) for pattern in SKIP_PATTERNS]
        totals = [followers.totals[0] if followers else 0 for followers in self._contexts]
        self._totals = np.array(totals, np.float32)[:, None]
        self.facts = [math.log1p(total) for total in totals]

    def describe(self, ids: Ints, frequencies: Floats, rows: Floats) -> None:
        counts, lifts = rows[: self.FACTS], rows[self.FACTS :]
        for row, followers in enumerate(self._contexts):
            if followers:
                counts[row] = followers.values(ids)
        counts += 0.5
        np.divide(counts, self._totals * frequencies + 0.5, out=lifts)
        np.log(rows, out=rows)


class ClassEvidence:
    """How much likelier than usual a word's class is after the classes before it."""

    SIZE, FACTS = len(CLASS_PATTERNS) + 1, len(CLASS_PATTERNS)
    _TRUST = 30  # tokens after a context, for it to count as much as the shorter one

    def __init__(self, model: Model, history: Sequence[int]) -> None:
        classes = [class_of(model.file.word(id)) for id in history[-len(CLASS_PATTERNS) :]]
        table = np.empty((self.SIZE, MOST_CLASSES), np.float32)
        chances: Floats = np.float32(1 / MOST_CLASSES) * np.ones(1)
        sizes = []
        for row, pattern in enumerate([Pattern((), CLASS), *CLASS_PATTERNS]):
            if followers := model.file.after(pattern, classes):
                total = followers.totals[0]
                chances = (followers.values(_ALL_CLASSES) + self._TRUST * chances) / (
                    total + self._TRUST
                )
                sizes.append(math.log1p(total))
            table[row] = chances
        self._table = np.log(table)
        self._table[1:] -= self._table[0]
        self.facts = _padded(sizes[1:], self.FACTS)

    def describe(self, classes: Ints, rows: Floats) -> None:
        rows[:] = self._table.take(classes, axis=1)


def _vectors(topics: Sequence[bytes]) -> Floats:
    return np.frombuffer(b"".join(topics), np.int8).reshape(-1, TOPIC_SIZE).astype(np.float32)


class TopicEvidence:
    """How close a word's subject is to that of the words before it."""

    SIZE, FACTS = 4, 1

    def __init__(self, recent: Sequence[Entry]) -> None:
        topics = [entry.topic for entry in recent if entry.topic is not NO_TOPIC][:_RECENT_TOPICS]
        vectors = _vectors(topics or [NO_TOPIC]) / 127
        means = _TOPIC_FADING[:, : len(vectors)] @ vectors
        means /= np.sqrt((means * means).sum(axis=1, keepdims=True)) + TINY
        self._directions = np.concatenate([means, vectors[:12]]) * (4 / 127)
        self.facts = [math.log1p(len(topics))]

    def describe(self, topics: Sequence[bytes], has_topic: Floats, rows: Floats) -> None:
        closeness = self._directions @ _vectors(topics).T
        rows[:2], rows[2], rows[3] = closeness[:2], closeness[2:].max(axis=0), has_topic


class TallyEvidence:
    """What the document or the personal model has counted after this history."""

    _ORDERS = tally.HISTORY + 1
    SIZE, FACTS = _ORDERS + 2, 2 * _ORDERS

    def __init__(self, source: tally.Tally, contexts: list[str], typed: str = "") -> None:
        """`typed` is the word being typed, if the source has counted it. It proves nothing."""
        self._seen: list[Seen] = []
        self._sizes: list[tuple[int, int]] = []  # the total and the number of kinds
        self._own: list[int] = []
        for context in contexts:
            if not (seen := source.after(context)):
                break
            count = seen.counts([typed])[0] if typed else 0
            self._seen.append(seen)
            self._own.append(count > 0)
            self._sizes.append((seen.total - (count > 0), len(seen) - (count == 1)))
        self.facts = _padded([math.log1p(n) for sizes in self._sizes for n in sizes], self.FACTS)

    def propose(self, prefix: str, limit: int) -> list[str]:
        return [word for seen in self._seen for word in seen.best(prefix, limit)]

    def describe(
        self, texts: Sequence[str], least: int, prior: Floats, frequencies: Floats, rows: Floats
    ) -> Floats:
        """Fill the rows, and return the probabilities that the counts make of the prior.

        Words counted fewer than `least` times are ignored. The typed word must be the last.
        """
        if not self._seen:
            return prior
        counts = np.array([seen.counts(texts) for seen in self._seen], np.float32)
        if self._own[0]:
            counts[:, -1] -= self._own
        if least > 1:
            counts *= counts[0] >= least
        # Witten-Bell, with a strong prior: the more kinds of follower, the less trust.
        kept, shares = 1.0, []
        for order, (total, kinds) in reversed(list(enumerate(self._sizes))):
            strength = 3 * kinds + 1 if order else 10 * total + 500
            shares.append(kept / (total + strength))
            kept *= strength / (total + strength)
        probabilities: Floats = np.dot(shares[::-1], counts) + kept * prior
        rows[0] = (probabilities + TINY) / (prior + TINY)
        rows[1] = (counts[0] + 0.3) / (self._sizes[0][0] * frequencies + 0.3)
        rows[2 : 2 + len(counts)] = counts + 1
        np.log(rows[: 2 + len(counts)], out=rows[: 2 + len(counts)])
        return probabilities
