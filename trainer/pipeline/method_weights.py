"""Fits the weights of the interpolation and multi-weighted methods on the tuning slice."""

from contextlib import closing
from itertools import islice
from pathlib import Path

import numpy as np

from ngram_tui.arrays import Floats
from ngram_tui.predictor.methods.multi_weighted import GUESS, VOTERS, MultiWeighted
from ngram_tui.predictor.models.model import Model
from ngram_tui.storage.model.info import ModelInfo
from ngram_tui.storage.model.patterns import Pattern

_TOKENS = 2000  # plenty for a handful of weights
_VOTED_WORDS = 500
_ROUNDS = 40


def fit_weights(path: Path, info: ModelInfo) -> None:
    with closing(Model(path)) as model:
        tuning = model.file.held_out("tune")
        events = list(islice((event for text in tuning for event in model.events(text)), _TOKENS))
        if not events:
            return
        observed = np.zeros((3, info.order, len(events)))
        for place, (history, word) in enumerate(events):
            for order in range(1, info.order + 1):
                if followers := model.file.after(Pattern.ngram(order), history):
                    total = followers.totals[0]
                    count = followers.value(word)
                    observed[:, order - 1, place] = (
                        1,
                        count / total,
                        followers.histogram(0)[-1] / total,
                    )
        info.interpolation_weights = [
            _fit_interpolation(observed[:, :order], model.size)
            for order in range(1, info.order + 1)
        ]
        if not MultiWeighted.obstacle(model):
            method = MultiWeighted(model)
            words = [event for event in events if event[1] >= info.first_word]
            votes = [method.votes(history, word) for history, word in words[:_VOTED_WORDS]]
            info.voter_weights = _fit_voters(np.array(votes).reshape(-1, len(VOTERS)))


def _fit_interpolation(observed: Floats, vocabulary: int) -> list[float]:
    """Fit the weight λ of each order by expectation maximisation (Jelinek and Mercer 1980).

    `observed` holds three arrays, each by order and token: whether the history was seen, the
    token's relative frequency after that history, and the share of the history's count that
    survived pruning.
    """
    is_seen, frequency, kept = observed
    # An order's trust is its weight, as a share of the weight of that order and all lower ones.
    trust = np.full(len(is_seen), 0.5)
    for _ in range(_ROUNDS):
        below = [np.full(observed.shape[2], 1 / vocabulary)]
        for order, share in enumerate(trust):
            below.append(share * frequency[order] + (1 - share * kept[order]) * below[-1])
        reached = 1 / below[-1]
        for order in reversed(range(len(trust))):
            visits = reached * is_seen[order]
            chosen = trust[order] * (frequency[order] + (1 - kept[order]) * below[order])
            reached = reached * (1 - trust[order] * kept[order])
            trust[order] = (visits @ chosen + 0.5) / (visits @ below[order + 1] + 1)
    passed = np.append(np.cumprod(1 - trust[::-1])[::-1], 1)
    return [round(weight, 9) for weight in (np.append(1, trust) * passed).tolist()]


def _fit_voters(votes: Floats) -> dict[str, float]:
    """Fit the weight of each voter by expectation maximisation, from its votes for true words."""
    weights = np.full(len(VOTERS), 1 / len(VOTERS))
    votes = votes[votes.any(axis=1)]
    for _ in range(_ROUNDS):
        shares = votes * weights
        # Adding one keeps the weight of a voter that rarely votes from falling to zero.
        weights = (shares / shares.sum(axis=1, keepdims=True)).sum(axis=0) + 1
        weights /= weights.sum()
    return {
        name: weight
        for name, weight in zip(VOTERS, weights.round(9).tolist(), strict=True)
        if name != GUESS
    }
