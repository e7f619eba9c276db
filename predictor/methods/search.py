"""Finds the best words at a cursor under one n-gram method."""

import heapq
from functools import partial
from typing import Protocol

from ngram_tui.predictor.methods.mixture import Mixture
from ngram_tui.predictor.models.model import History, Model
from ngram_tui.predictor.query import Allowed
from ngram_tui.predictor.suggestion import Explanation, Ranked
from ngram_tui.text.casing import capitalised
from ngram_tui.text.cursor import Cursor
from ngram_tui.text.letters import LONGEST_WORD, lower, upper
from ngram_tui.text.tokens import is_unspaced, is_word

_BRANCHES, _MOST_STEPS = 5, 80  # limits on a character model's search for words


class Scorer(Protocol):
    model: Model
    history_length: int

    def mixture(self, history: History) -> Mixture: ...

    def explain(self, history: History, id: int) -> Explanation: ...


def best_words(method: Scorer, cursor: Cursor, count: int, allowed: Allowed) -> list[Ranked]:
    model, file = method.model, method.model.file
    unwanted = model.disfluent(cursor.before)

    def is_offered(id: int) -> bool:
        text = file.word(id).text
        return allowed(text) and text not in unwanted

    history = model.history(cursor.before, method.history_length)
    mixture, starts = method.mixture(history), {cursor.prefix}
    if model.info.unit == "words" and not model.info.fold_case:
        starts |= {lower(cursor.prefix), capitalised(cursor.prefix), upper(cursor.prefix)}
    best = [
        found
        for start in sorted(starts)
        for found in mixture.best(file.starting_with(start), count, is_offered)
    ]
    best.sort(key=lambda found: -found[1])
    if len(best) < count:
        ids = [word.id for word in model.accented(cursor.prefix) if is_offered(word.id)]
        scored = [(id, score) for id in ids if (score := mixture.score(id))]
        best += sorted(scored, key=lambda found: -found[1])
    return [
        Ranked(file.word(id).text, score, partial(method.explain, history, id))
        for id, score in best[:count]
    ]


def spelled_words(method: Scorer, cursor: Cursor, count: int, allowed: Allowed) -> list[Ranked]:
    """Spell out whole words from a character model, likeliest beginnings first."""
    model, file = method.model, method.model.file
    before = (*cursor.before, *model.tokeniser.split(cursor.typed))
    history = model.history(before, method.history_length)
    everything = range(model.info.vocabulary)
    found: list[Ranked] = []
    # Each entry is (minus the probability, whether the word has ended, its new characters)
    frontier: list[tuple[float, bool, tuple[int, ...]]] = [(-1.0, False, ())]
    steps = 0
    while frontier and len(found) < count:
        cost, has_ended, ids = heapq.heappop(frontier)
        text = cursor.prefix + "".join(file.word(id).text for id in ids)
        if has_ended or (ids and is_unspaced(text[-1])):
            if ids and is_word(text) and allowed(text):
                found.append(Ranked(text, -cost, partial(method.explain, history, ids[0])))
        elif (steps := steps + 1) <= _MOST_STEPS and len(text) < LONGEST_WORD:
            ending = 0.0
            mixture = method.mixture(history + ids)
            for id, probability in mixture.best(everything, _BRANCHES, lambda _: True):
                if id >= model.info.first_word or file.word(id).text == "'":
                    heapq.heappush(frontier, (cost * probability, False, (*ids, id)))
                else:
                    ending += probability
            if ending:
                heapq.heappush(frontier, (cost * ending, True, ids))
    return found
