"""Weighs every reading of each doubtful word, between the words that won on both sides of it."""

from collections.abc import Sequence
from itertools import chain

from ngram_tui.predictor.spelling.context_model import HISTORY, ContextModel
from ngram_tui.predictor.spelling.decoder import CONTEXT_WEIGHT, Decoded
from ngram_tui.predictor.spelling.lattice import Reading

_FOLLOWING = 2  # tokens after a word that are asked whether it fits

# For a doubtful word's place in its path, the log score of each reading. The first is as typed.
Rivals = dict[int, dict[Reading, float]]


def rivals_in(paths: Sequence[Decoded], model: ContextModel) -> list[Rivals]:
    """The models are asked about all sentences at once."""
    asked = [
        (number, at, rival)
        for number, path in enumerate(paths)
        for at, last, reading in path.steps()
        if _is_doubtful(path, last, reading, model)
        for rival in _same_span(path, last, reading)
    ]
    runs = [_between(paths[number].readings, at, rival.words) for number, at, rival in asked]
    found: list[Rivals] = [{} for _ in paths]
    for (number, at, rival), fit in zip(asked, model.log_probabilities(runs).tolist(), strict=True):
        found[number].setdefault(at, {})[rival] = rival.log_odds + CONTEXT_WEIGHT * fit
    return found


def _is_doubtful(path: Decoded, last: int, reading: Reading, model: ContextModel) -> bool:
    """A word is doubtful if another reading won, or if it is unknown and cannot be a name."""
    if reading.is_change or model.knows(reading.words[0]):
        return reading.is_change
    token = path.sentence.tokens[last]
    return token.is_open and not token.typed[0].isupper()


def _same_span(path: Decoded, last: int, reading: Reading) -> list[Reading]:
    """All readings of the typed words that one reading covers. The first is what was typed."""
    if reading.span == 1:
        return [each for each in path.lattice[last] if each.span == 1]
    halves = path.lattice[last - 1][0].words + path.lattice[last][0].words
    return [Reading(halves, 0, reading.span, is_change=False), reading]


def _between(readings: list[Reading], at: int, words: tuple[str, ...]) -> list[str]:
    before, after = readings[max(at - HISTORY, 0) : at], readings[at + 1 :][:_FOLLOWING]
    return [*chain(*(each.words for each in before), words, *(each.words for each in after))]
