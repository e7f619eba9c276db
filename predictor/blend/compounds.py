"""Joins a word to the parts that the user's text has after it: "mother-in-law", "l'école".

Counts are kept for the parts, so a word that is known alone can also complete a new compound.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from ngram_tui.predictor.blend.models import BlendModels
from ngram_tui.predictor.blend.source import regularity
from ngram_tui.predictor.document.tally import Tally, contexts
from ngram_tui.predictor.models.model import Model
from ngram_tui.predictor.personal.model import PLACES_NEEDED
from ngram_tui.predictor.query import Allowed, Query
from ngram_tui.predictor.suggestion import Ranked
from ngram_tui.storage.model.patterns import Pattern
from ngram_tui.text.tokens import is_elided

_JOINERS = ("-", "·")  # only an older model has the middle dot as a token
_USUAL, _WORTH_OFFERING, _MOST_PARTS = 0.5, 0.25, 5
Guess = tuple[float, str]  # the chance that a token comes next, and that token
_NONE: Guess = 0, ""


class Compounds:
    def __init__(self, models: BlendModels) -> None:
        self._personal = models.personal
        self._model = models.trained.model if models.trained else None
        self._by_model = lru_cache(20_000)(_by_model)

    def with_one_from(
        self, first: Ranked, ranked: list[Ranked], query: Query, allowed: Allowed
    ) -> list[Ranked]:
        """If `first` may begin a compound, rank that too, with a part of the word's share."""
        rest, chance = self._after(first.text, query)
        text, share = "".join([first.text, *rest]), chance * first.probability
        if not (rest and allowed(text)) or any(word.text == text for word in ranked):
            return ranked
        others = [
            word._replace(probability=word.probability - share) if word.text == first.text else word
            for word in ranked
        ]
        joined = Ranked(text, share, first.explain, parts=(first.text, *rest))
        kept = int(chance <= _USUAL)  # a compound that was seen only once does not become the ghost
        rivals = sorted([joined, *others[kept:]], key=lambda word: -word.probability)
        return [*others[:kept], *rivals]

    def _after(self, word: str, query: Query) -> tuple[list[str], float]:
        """The further tokens of the compound that a word may begin, and its chance."""
        tokens, chance = [word], 1.0
        while len(tokens) < 2 * _MOST_PARTS - 1:
            step: list[Guess] = []
            for wants_joiner in (False,) if is_elided(tokens[-1]) else (True, False):
                step.append(self._next([*tokens, *(text for _, text in step)], wants_joiner, query))
                if step[-1][0] < (_USUAL if tokens[1:] and wants_joiner else _WORTH_OFFERING):
                    return tokens[1:], chance
            tokens += [text for _, text in step]
            chance = min(chance, *(each for each, _ in step))
        return tokens[1:], chance

    def _next(self, tokens: Sequence[str], wants_joiner: bool, query: Query) -> Guess:
        return max(self._guesses(tokens, wants_joiner, query), default=_NONE)

    def _guesses(self, tokens: Sequence[str], wants_joiner: bool, query: Query) -> Iterator[Guess]:
        if self._model:
            yield self._by_model(self._model, tuple(tokens), wants_joiner)
        key = contexts(tokens)[-1]
        yield _by_tally(query.document, key, wants_joiner, 1)
        if self._personal:
            yield _by_tally(self._personal, key, wants_joiner, PLACES_NEEDED)


def _by_tally(tally: Tally, key: str, wants_joiner: bool, least: int) -> Guess:
    if not (seen := tally.after(key)):
        return _NONE
    texts = _JOINERS[:1] if wants_joiner else seen.best("", 1)
    count = seen.counts(texts)[0] if texts else 0
    return (regularity(count, seen.total), texts[0]) if count >= least else _NONE


def _by_model(model: Model, tokens: tuple[str, ...], wants_joiner: bool) -> Guess:
    file, length = model.file, min(len(tokens), model.info.order - 1)
    words = list(map(file.find, tokens[-length:])) if length else [None]
    if not all(words):
        return _NONE
    if not (seen := file.after(Pattern.ngram(length + 1), [word.id for word in words if word])):
        return _NONE
    if wants_joiner:
        ids = [word.id for word in map(file.find, _JOINERS) if word]
    else:
        ids = seen.best(0, file.starting_with(""), 1).ids.tolist()
    guesses = ((regularity(seen.value(id), seen.totals[0]), file.word(id).text) for id in ids)
    return max(guesses, default=_NONE)
