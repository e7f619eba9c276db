"""Sentence probabilities by the chain rule."""

import math
from collections.abc import Iterator

from ngram_tui.errors import MethodError
from ngram_tui.predictor.methods.base import NgramMethod
from ngram_tui.storage.model.info import END_ID
from ngram_tui.text.tokens import ends_sentence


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


def score_text(method: NgramMethod, text: str) -> tuple[float, float]:
    """A text's log10 probability and perplexity."""
    require_probabilities(method)
    scores = list(sentence_scores(method, text))
    total, size = sum(log for log, _ in scores), sum(size for _, size in scores)
    return total, 10 ** (-total / max(size, 1))
