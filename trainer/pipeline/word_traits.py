"""Finds word classes and topic vectors, with which the blend can judge n-grams it has not seen."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from ngram_tui.arrays import Floats, Ints, Mask
from ngram_tui.predictor.blend.patterns import MOST_CLASSES, RARE_CLASS, TOPIC_SIZE, TOPIC_UNIT
from ngram_tui.storage.model.info import START_ID
from ngram_tui.trainer.options import TrainOptions
from ngram_tui.trainer.pipeline.grouping import distinct
from ngram_tui.trainer.pipeline.stream import Stream

TOKENS_NEEDED = 150_000  # below this, classes and topics are noise
_SAMPLED_TOKENS = 20_000_000
_DESCRIBED_WORDS, _LEAST_COUNT = 30_000, 4
_ROUNDS, _MOVED_SHARE = 12, 0.7
_WORDS_AT_ONCE = 2000
_MEMORY_FOR_BOTH = 1_000_000_000  # bytes needed to find classes and topics at the same time
_FEW_CLASSES = 96  # for a small corpus
_FUNCTION_WORDS, _TOPIC_WORDS, _TOPIC_ANCHORS, _TOPIC_WINDOW = 100, 16_000, 2_000, 10


@dataclass
class Traits:
    classes: Ints  # by word id; the markers keep their ids as classes
    described: Ints  # the ids with traits of their own, commonest first
    topics: Ints  # a unit vector for each of those, scaled to int8; zero for no topic

    def rows(self) -> Iterator[tuple[int, int, bytes]]:
        for rank in np.argsort(self.described).tolist():
            id, topic = int(self.described[rank]), self.topics[rank]
            yield id, int(self.classes[id]), topic.tobytes() if topic.any() else b""


def find_traits(stream: Stream, first_word: int, options: TrainOptions) -> Traits:
    counts = stream.counts.copy()
    counts[:RARE_CLASS] = counts.max() + 1
    described = np.argsort(-counts, kind="stable")[:_DESCRIBED_WORDS]
    described = described[counts[described] >= _LEAST_COUNT]
    rank_of = np.full(len(counts), len(described), np.uint16)
    rank_of[described] = np.arange(len(described))
    ranks = _sample(stream, rank_of)
    class_count = min(
        MOST_CLASSES if len(ranks) > 10 * TOKENS_NEEDED else _FEW_CLASSES, len(described)
    )
    with ThreadPoolExecutor(1) as pool:
        topics = pool.submit(_topics, ranks, described >= first_word)
        if options.threads == 1 or options.memory < _MEMORY_FOR_BOTH:
            topics.result()
        classes = _cluster(ranks, len(described), class_count)[rank_of]
    return Traits(classes, described, topics.result())


def _sample(stream: Stream, rank_of: Ints) -> Ints:
    """Take evenly spaced paragraphs of a large corpus, with each word as its frequency rank."""
    step = 1 + int(stream.counts.sum()) // _SAMPLED_TOKENS
    parts, paragraphs = [], 0
    for tokens in stream.chunks:
        if step > 1 and len(tokens):
            paragraph = paragraphs + np.cumsum(tokens == START_ID)
            tokens, paragraphs = tokens[paragraph % step == 0], int(paragraph[-1])
        parts.append(rank_of[tokens])
    return np.concatenate(parts)


def _cluster(ranks: Ints, words: int, class_count: int) -> Ints:
    """Give each word, by its rank, a class that predicts the classes of its neighbours well.

    This is the exchange algorithm (Kneser and Ney 1993), but it moves most words in each round.
    """
    pairs, weights = distinct(ranks[:-1].astype(np.uint32) << 16 | ranks[1:])
    left, right = (pairs >> 16).astype(np.int32), (pairs & 0xFFFF).astype(np.int32)
    weights = weights.astype(np.float32)
    class_count = max(class_count, RARE_CLASS + 2)
    # The commonest words seed the classes; the others start among the rare words.
    classes = np.full(words + 1, RARE_CLASS, np.int32)
    seeds = min(words, class_count - 1)
    classes[:seeds] = np.delete(np.arange(class_count), RARE_CLASS)[:seeds]
    random = np.random.default_rng(0)
    # For each word, how often each class follows it, and how often each precedes it.
    neighbours = np.zeros((words + 1, 2 * class_count), np.float32)
    directions = (left * (2 * class_count), right), (right * (2 * class_count) + class_count, left)
    for row, other in directions:
        np.add.at(neighbours.ravel(), row + classes[other], weights)
    for round in range(_ROUNDS):
        bigrams = np.bincount(
            classes.take(left) * class_count + classes.take(right), weights, class_count**2
        )
        bigrams = bigrams.reshape(class_count, class_count)
        profiles = np.hstack([bigrams, bigrams.T]).astype(np.float32) + 0.1
        logs = np.log(profiles / profiles.sum(axis=1, keepdims=True)).T
        may_move = random.random(words + 1) < (_MOVED_SHARE if round else 1)
        may_move[:RARE_CLASS] = may_move[words] = False
        before = classes.copy()
        for block in np.array_split(np.flatnonzero(may_move), 1 + words // _WORDS_AT_ONCE):
            fit = neighbours[block] @ logs
            fit[:, : RARE_CLASS + 1] = -np.inf
            classes[block] = fit.argmax(axis=1)
        for row, other in directions:
            stale = np.flatnonzero((classes != before).take(other))
            rows, moved, counts = row[stale], other[stale], weights[stale]
            np.subtract.at(neighbours.ravel(), rows + before[moved], counts)
            np.add.at(neighbours.ravel(), rows + classes[moved], counts)
    return classes


def _topics(ranks: Ints, is_word: Mask) -> Ints:
    """Find vectors that lie close together for words of one subject.

    They are a truncated SVD of the positive pointwise mutual information between each word and the
    "anchors", which are the commonest content words.
    """
    content = np.flatnonzero(is_word)[_FUNCTION_WORDS:_TOPIC_WORDS]
    topics = np.zeros((len(is_word), TOPIC_SIZE), np.int8)
    if len(content) < 2 * TOPIC_SIZE:
        return topics
    anchors = min(_TOPIC_ANCHORS, len(content))
    place_of = np.full(len(is_word) + 1, -1, np.int32)
    place_of[content] = np.arange(len(content))
    together = np.zeros((len(content), anchors), np.float32)
    for part in np.array_split(ranks, 1 + len(ranks) // 1_000_000):
        places = place_of[part]
        paragraph = np.cumsum(part == START_ID, dtype=np.int32)[places >= 0]
        places = places[places >= 0]
        for distance in range(1, _TOPIC_WINDOW + 1):
            near = paragraph[distance:] == paragraph[:-distance]
            earlier, later = places[:-distance][near], places[distance:][near]
            for word, anchor in (earlier, later), (later, earlier):
                np.add.at(
                    together.ravel(), (word * anchors + anchor)[anchor < anchors], np.float32(1)
                )
    by_word, by_anchor = together.sum(axis=1) + 1, together.sum(axis=0) + 1
    together *= (by_word.sum() / by_word)[:, None]
    together /= by_anchor
    np.log(np.maximum(together, 1, out=together), out=together)
    together -= together.mean(axis=0)
    vectors = _leading_components(together)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9
    topics[content] = np.rint(TOPIC_UNIT * vectors)
    return topics


def _leading_components(matrix: Floats) -> Floats:
    """Reduce the matrix by randomised SVD (Halko, Martinsson and Tropp 2011).

    The first component is left out, because it only tells frequent words from rare ones.
    """
    basis = np.random.default_rng(0).standard_normal((matrix.shape[1], 2 * TOPIC_SIZE), np.float32)
    for _ in range(3):
        basis = np.linalg.qr(matrix.T @ (matrix @ basis))[0]
    projected = matrix @ basis
    strengths, directions = np.linalg.eigh(projected.T @ projected)
    wanted = slice(-TOPIC_SIZE - 1, -1)
    vectors: Floats = (
        projected @ directions[:, wanted] / np.maximum(strengths[wanted], 1e-9) ** 0.25
    )
    return vectors
