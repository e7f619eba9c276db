"""The probabilities of whole texts, by the chain rule."""

import math
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from ngram_tui.predictor.methods.base import Method
from ngram_tui.predictor.models.events import Events, batches
from ngram_tui.predictor.models.model import History
from ngram_tui.predictor.predictor import Predictor
from ngram_tui.storage.model.info import UNKNOWN_ID
from ngram_tui.text.tokens import is_word


class Scored(NamedTuple):
    """One token with its probability, or with its score if the method does not sum to 1."""

    token: str
    history: History
    id: int
    probability: float


class TextScore(NamedTuple):
    log10_probability: float  # minus infinity if any token is impossible
    perplexity: float | None
    unknown: float  # words that the model lacks, in percent
    tokens: list[Scored]  # empty unless asked for


def score_sentences(
    scorer: Predictor | Method, sentences: Iterable[str], with_tokens: bool = False
) -> Iterator[TextScore]:
    """Score each text, in their order. A predictor scores by its n-gram method."""
    if isinstance(sentences, str):
        raise TypeError("sentences must be a list of texts, not one text")
    method = scorer.method.ngrams if isinstance(scorer, Predictor) else scorer
    return (each for batch in batches(sentences) for each in _scores(method, batch, with_tokens))


def _scores(method: Method, texts: list[str], with_tokens: bool) -> Iterator[TextScore]:
    events = Events.of(method.ngrams.model, texts)
    probabilities = method.score_events(events)
    with np.errstate(divide="ignore"):
        logs = np.log10(np.maximum(probabilities, 0))
    words = np.fromiter(map(is_word, events.tokens), bool)[events.places]
    sums = (
        np.bincount(events.owners, weights, len(texts)).tolist()
        for weights in (None, logs, words, words & (events.ids == UNKNOWN_ID))
    )
    tokens = (events.tokens[place] for place in events.places)
    scored = map(
        Scored, tokens, events.histories(), map(int, events.ids), map(float, probabilities)
    )
    for size, total, word_count, unknown in zip(*sums, strict=True):
        has_perplexity = method.gives_probabilities and math.isfinite(total)
        yield TextScore(
            total,
            10 ** (-total / max(size, 1)) if has_perplexity else None,
            100 * unknown / max(word_count, 1),
            list(islice(scored, size)) if with_tokens else [],
        )
