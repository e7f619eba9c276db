"""Tables of how often, or how probably, each of some words follows each of the others."""

from collections.abc import Sequence

from ngram_tui.errors import NgramError
from ngram_tui.predictor.methods.base import NgramMethod
from ngram_tui.predictor.models.model import Model
from ngram_tui.storage.model.info import MARKERS, START_ID
from ngram_tui.storage.model.patterns import Pattern


def tokens_of(model: Model, words: Sequence[str]) -> list[str]:
    split = model.tokeniser.split
    return [
        model.tokeniser.fold(token)
        for word in words
        for token in ([word] if word in MARKERS else split(word))
    ]


def counts(model: Model, tokens: Sequence[str]) -> list[list[float]]:
    """Return a row of counts for each token. A token that the model lacks gets zeros."""
    if model.info.stored or model.info.order < 2:
        raise NgramError(
            f"{model.file.path}: holds no bigram counts. Add --probabilities, or train a model."
        )
    words = list(map(model.file.find, tokens))
    rows = [model.file.after(Pattern.ngram(2), [word.id]) if word else None for word in words]
    return [[row.value(word.id) if row and word else 0 for word in words] for row in rows]


def probabilities(method: NgramMethod, tokens: Sequence[str]) -> list[list[float]]:
    ids = list(map(method.model.file.id_of, tokens))
    return [
        [0 if id == START_ID else method.mixture((first,)).score(id) for id in ids] for first in ids
    ]
