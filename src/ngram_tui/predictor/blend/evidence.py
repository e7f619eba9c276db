"""What each source knows about the candidates for one word, as the network's features.

No feature depends on how much of the word is typed, apart from the case of its first letter. A
suggestion therefore stays on show while the writer types along with it.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ngram_tui.arrays import Floats, Ints
from ngram_tui.predictor import tally
from ngram_tui.predictor.blend.patterns import CLASS_PATTERNS, RARE_CLASS, SKIP_PATTERNS, TOPIC_SIZE
from ngram_tui.predictor.methods.base import Method
from ngram_tui.predictor.model import Model
from ngram_tui.predictor.tally import Seen
from ngram_tui.storage.followers import Followers
from ngram_tui.storage.model_file import Word
from ngram_tui.storage.model_info import UNKNOWN_ID
from ngram_tui.storage.patterns import CLASS, Pattern

TINY = 1e-9
_NO_TOPIC = bytes(TOPIC_SIZE)
_RECENT_TOPICS = 40
_TOPIC_FADING = np.array([[0.6], [0.95]]) ** np.arange(_RECENT_TOPICS)


class Candidates(NamedTuple):
    """The candidates as one model knows them."""

    ids: Ints
    words: list[Word | None]

    @classmethod
    def of(cls, model: Model, texts: Sequence[str]) -> "Candidates":
        words = list(map(model.file.find, texts))
        return cls(np.array([word.id if word else UNKNOWN_ID for word in words], np.int64), words)


class NgramEvidence:
    """A model's own probability, with the counts or levels behind it."""

    ORDERS = 5
    SIZE = 2 * ORDERS + 4

    def __init__(self, method: Method, before: Sequence[str]) -> None:
        self.method, self.model = method, method.model
        self.history = self.model.history(before, max(method.history_length, 3))
        self.mixture = method.mixture(self.history)

    def propose(self, prefix: str, limit: int) -> list[str]:
        file = self.model.file
        return [
            file.word(id).text for id in self.mixture.propose(file.starting_with(prefix), limit)
        ]

    def describe(self, candidates: Candidates, rows: Floats) -> tuple[Floats, Floats]:
        """Fill the rows; return each word's probability here, and its frequency anywhere."""
        found = self.mixture.look_up(candidates.ids)
        is_known = candidates.ids != UNKNOWN_ID
        probabilities = self.mixture.scores(candidates.ids, found) * is_known
        seen = self.mixture.levels[::-1][: min(len(found), self.ORDERS)]
        values = np.array(
            found[::-1][0][:1] if len(seen) == 1 else [row[0] for row in found[::-1][: len(seen)]]
        )
        frequencies = seen[0].probabilities(values[0]) * is_known
        if self.model.info.stored:
            rows[4 : 4 + len(seen)] = values > 0
            sizes = [math.log(level.weight + TINY) for level in seen]
        else:
            frequencies = values[0] * is_known / self.model.file.unigrams.totals[0]
            rows[4 : 4 + len(seen)] = np.log1p(values * is_known)
            sizes = [math.log(level.followers.totals[0]) for level in seen if level.followers]
        rows[0], rows[1] = np.log(probabilities + TINY), np.log(frequencies + TINY)
        rows[2], rows[3] = is_known, 1
        rows[4 + self.ORDERS : 4 + self.ORDERS + len(sizes)] = np.array(sizes)[:, None]
        return probabilities, frequencies


def _counts(contexts: list[Followers | None], ids: Ints) -> tuple[Floats, Floats]:
    """A row of counts for each context, and a column of their totals."""
    counts, totals = np.zeros((len(contexts), len(ids))), np.zeros((len(contexts), 1))
    for place, followers in enumerate(contexts):
        if followers:
            counts[place], totals[place] = followers.values(ids)[0], followers.totals[0]
    return counts, totals


class SkipEvidence:
    """How much likelier than usual a word is after patterns that skip nearer words."""

    SIZE = 3 * len(SKIP_PATTERNS)

    def __init__(self, model: Model, history: Sequence[int]) -> None:
        self._contexts = [model.file.after(pattern, history) for pattern in SKIP_PATTERNS]

    def describe(self, candidates: Candidates, frequencies: Floats, rows: Floats) -> None:
        counts, totals = _counts(self._contexts, candidates.ids)
        counts *= candidates.ids != UNKNOWN_ID
        rows[0::3] = np.log((counts + 0.5) / (totals * frequencies + 0.5))
        rows[1::3] = np.log1p(counts)
        rows[2::3] = np.log1p(totals)


def _class_of(word: Word | None) -> int:
    return RARE_CLASS if word is None or word.word_class is None else word.word_class


class ClassEvidence:
    """How much likelier than usual a word's class is after the classes before it."""

    SIZE = 2 * len(CLASS_PATTERNS) + 1
    _TRUST = 30  # tokens after a context, for it to count as much as the shorter one

    def __init__(self, model: Model, history: Sequence[int]) -> None:
        classes = [_class_of(model.file.word(id)) for id in history[-len(CLASS_PATTERNS) :]]
        patterns = [Pattern((), CLASS), *CLASS_PATTERNS]
        self._contexts = [model.file.after(pattern, classes) for pattern in patterns]

    def describe(self, candidates: Candidates, rows: Floats) -> None:
        counts, totals = _counts(self._contexts, np.array(list(map(_class_of, candidates.words))))
        counts[0] = (counts[0] + 1) / totals[0]
        for order in range(1, len(counts)):
            counts[order] += self._TRUST * counts[order - 1]
            counts[order] /= totals[order, 0] + self._TRUST
        logs = np.log(counts)
        rows[0], rows[1::2], rows[2::2] = logs[0], logs[1:] - logs[0], np.log1p(totals[1:])


def _vectors(topics: Sequence[bytes]) -> Floats:
    return np.frombuffer(b"".join(topics), np.int8).reshape(-1, TOPIC_SIZE) / np.float32(127)


class TopicEvidence:
    """How close a word's subject is to that of the words before it."""

    SIZE = 5

    def __init__(self, model: Model, recent: Sequence[str]) -> None:
        words = map(model.file.find, recent[: 3 * _RECENT_TOPICS])
        topics = [word.topic for word in words if word and word.topic][:_RECENT_TOPICS]
        vectors = _vectors(topics or [_NO_TOPIC])
        means = _TOPIC_FADING[:, : len(vectors)] @ vectors
        means /= np.sqrt((means * means).sum(axis=1, keepdims=True)) + TINY
        self._directions = np.concatenate([means, vectors[:12]])
        self._amount = math.log1p(len(topics))

    def describe(self, candidates: Candidates, rows: Floats) -> None:
        topics = [(word and word.topic) or _NO_TOPIC for word in candidates.words]
        closeness = 4 * self._directions @ _vectors(topics).T
        rows[:2], rows[2], rows[3] = closeness[:2], closeness[2:].max(axis=0), self._amount
        rows[4] = [topic is not _NO_TOPIC for topic in topics]


class TallyEvidence:
    """What the document or the personal model has counted after this history."""

    ORDERS = tally.HISTORY + 1
    SIZE = 3 * ORDERS + 2

    def __init__(self, source: tally.Tally, before: Sequence[str]) -> None:
        self._seen: list[Seen] = []
        for context in tally.contexts(before):
            if not (seen := source.after(context)):
                break
            self._seen.append(seen)

    def propose(self, prefix: str, limit: int) -> list[str]:
        return [word for seen in self._seen for word in seen.best(prefix, limit)]

    def counts(self, texts: Sequence[str]) -> Floats:
        """A row for each seen order."""
        return np.array([seen.counts(texts) for seen in self._seen], float).reshape(-1, len(texts))

    def describe(
        self, counts: Floats, own: int | None, prior: Floats, frequencies: Floats, rows: Floats
    ) -> Floats:
        """Fill the rows, and return the probabilities that the counts make of the prior.

        `own` is the place among the candidates of the word being typed, where it is counted too.
        """
        totals = np.array([[seen.total, len(seen)] for seen in self._seen], float).reshape(-1, 2)
        if own is not None:
            is_counted = counts[:, own] > 0
            counts[:, own] -= is_counted
            totals[:, 0] -= is_counted
            totals[:, 1] -= is_counted & (counts[:, own] == 0)
        orders = len(counts)
        rows[2 : 2 + orders] = np.log1p(counts)
        rows[2 + self.ORDERS :].reshape(self.ORDERS, 2, -1)[:orders] = np.log1p(totals)[:, :, None]
        probabilities = prior
        # Witten-Bell, with a strong prior: the more kinds of follower, the less a context is trusted.
        for order, (total, kinds) in enumerate(totals.tolist()):
            strength = 3 * kinds + 1 if order else 10 * total + 500
            probabilities = (counts[order] + strength * probabilities) / (total + strength)
        if orders:
            rows[0] = np.log((probabilities + TINY) / (prior + TINY))
            rows[1] = np.log((counts[0] + 0.3) / (totals[0, 0] * frequencies + 0.3))
        return probabilities
