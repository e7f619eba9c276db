"""In the middle of a text, how well each candidate fits the words after the cursor."""

from collections.abc import Sequence

import numpy as np

from ngram_tui.arrays import Floats
from ngram_tui.predictor.methods.base import NgramMethod
from ngram_tui.predictor.query import Query
from ngram_tui.text.tokens import is_word

_REACH = 80  # characters
_LAST_INSERTED = 0.5  # the chance that no further word will be typed before the text that follows


def following_word(query: Query, method: NgramMethod) -> str:
    """The word that comes next on the cursor's line, in lower case; empty if none does."""
    line, column = query.position
    if not (rest := query.document.lines[line][column : column + _REACH]).strip():
        return ""
    tokeniser = method.model.tokeniser
    first = next(iter(tokeniser.split(rest)), "")
    return tokeniser.fold(first) if is_word(first) else ""


def fitted_to(
    following: str, texts: Sequence[str], shares: Floats, query: Query, method: NgramMethod
) -> Floats:
    """The candidates' shares once the next word is taken into account, by Bayes' rule."""
    model = method.model
    if word := model.file.find(following):
        before = query.cursor.before[-method.history_length :]
        histories = (model.history([*before, text], method.history_length) for text in texts)
        fitted = shares * np.array([method.mixture(each).score(word.id) for each in histories])
        shares = (1 - _LAST_INSERTED) * shares + _LAST_INSERTED * fitted / (fitted.sum() or 1)
    # The next word is often the likeliest candidate, and must not be doubled.
    return shares * [text != following for text in texts]
