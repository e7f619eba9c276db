"""Scores each sentence of some paragraphs, from which their perplexity is worked out."""

import numpy as np

from ngram_tui.errors import MethodError
from ngram_tui.predictor.methods.base import NgramMethod
from ngram_tui.predictor.models.events import Events
from ngram_tui.storage.model.info import END_ID
from ngram_tui.text.tokens import ends_sentence


def require_probabilities(method: NgramMethod) -> None:
    if not method.sums_to_one:
        raise MethodError(
            f"{method.model.file.path}: {method.name} does not give every word a probability. "
            "Choose another --method, such as kneser-ney."
        )


def sentence_scores(method: NgramMethod, events: Events) -> list[tuple[float, int]]:
    """Return each sentence's log10 probability and its number of tokens, end markers included."""
    word, language, ids = method.model.file.word, method.model.language, events.ids
    is_over = ids == END_ID
    for at in np.flatnonzero(
        np.isin(ids, list(map(method.model.file.id_of, language.sentence_ends)))
    ):
        previous, own = (word(int(id)).text for id in events.stream[events.places[at] - 1 :][:2])
        is_over[at] = ends_sentence(previous, own, language)
    begins = np.diff(events.owners, prepend=-1) > 0
    begins[1:] |= is_over[:-1] & (ids[1:] != END_ID)
    sentences, logs = begins.cumsum() - 1, np.log10(np.maximum(method.score_events(events), 1e-99))
    return list(
        zip(np.bincount(sentences, logs).tolist(), np.bincount(sentences).tolist(), strict=True)
    )
