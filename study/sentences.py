"""Sentence probabilities by the chain rule."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from ngram_tui.errors import MethodError
from ngram_tui.predictor.methods.base import Method, NgramMethod
from ngram_tui.predictor.model import History
from ngram_tui.storage.model.info import END_ID, START, UNKNOWN_ID
from ngram_tui.text.tokens import ends_sentence, is_word


class Scored(NamedTuple):
    """A probability, or for a method that does not sum to 1, its score."""

    token: str
    history: History
    id: int
    probability: float


class TextScore(NamedTuple):
    log10_probability: float  # minus infinity if any token is impossible
    perplexity: float | None
    unknown: float  # words that the model lacks, in percent
    tokens: list[Scored]


def require_probabilities(method: NgramMethod) -> None:
    if not method.sums_to_one:
        raise MethodError(
            f"{method.model.file.path}: {method.name} does not give every word a probability. "
            "Choose another --method, such as kneser-ney."
        )


def sentence_scores(method: NgramMethod, paragraph: str) -> Iterator[tuple[float, int]]:
    """Each sentence's log10 probability and number of tokens, end markers included."""
    word, language = method.model.file.word, method.model.language
    total, size, is_over = 0.0, 0, False
    for history, id in method.model.events(paragraph):
        if is_over and id != END_ID:
            yield total, size
            total, size = 0, 0
        total += math.log10(max(method.mixture(history).score(id), 1e-99))
        size += 1
        is_over = id == END_ID or ends_sentence(word(history[-1]).text, word(id).text, language)
    if size:
        yield total, size


def score_text(method: Method, text: str) -> TextScore:
    model, scored = method.ngrams.model, []
    tokens = model.tokeniser.paragraph(text)
    places = (place for place, token in enumerate(tokens) if token != START)
    for place, (history, id) in zip(places, model.events(text), strict=True):
        scored.append(Scored(tokens[place], history, id, method.score(tokens, place, history, id)))
    total = sum(
        math.log10(each.probability) if each.probability > 0 else -math.inf for each in scored
    )
    has_perplexity = method.gives_probabilities and math.isfinite(total)
    words = [each for each in scored if is_word(each.token)]
    unknown = 100 * sum(each.id == UNKNOWN_ID for each in words) / max(len(words), 1)
    return TextScore(
        total, 10 ** (-total / max(len(scored), 1)) if has_perplexity else None, unknown, scored
    )
