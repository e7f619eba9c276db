"""Whole sentences from the document or the personal model, by their opening or a telling word.

Either the writer is repeating some sentence, or is writing a new one that happens to begin with the
same letters. Bayes' rule weighs the two, and gives each sentence its chance.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from ngram_tui.predictor.contributors import slots
from ngram_tui.predictor.contributors.request import Request
from ngram_tui.predictor.document import sentence_search
from ngram_tui.predictor.document.tally import contexts
from ngram_tui.predictor.models.model import Model
from ngram_tui.predictor.personal.passages import passages_of
from ngram_tui.predictor.personal.sentences import (
    BEFORE_FIRST_WORD,
    SHORTEST_CUE,
    folded,
    is_recallable,
    long_words,
    opening_cue,
    word_cue,
)
from ngram_tui.predictor.suggestion import Explanation, Kind, Suggestion
from ngram_tui.text.letters import lower
from ngram_tui.text.sentences import written_out
from ngram_tui.text.tokens import is_word, split

_REPEATS = 0.1  # the share of a writer's sentences that are supposed to be earlier ones
_BY_WORD = 0.5  # the chance that a writer asks by a telling word, and not by the opening
_LEAST_SENTENCES = 300  # with fewer to choose from, each is no likelier to be repeated
_DOCUMENT_WEIGHT = 2  # a sentence of the document counts as much as so many learned ones
_CONSIDERED, _MOST_SHOWN = 16, 4
# The chance that a new word begins with any given letter, and goes on with any further one.
_FIRST_LETTER, _LATER_LETTER, _RARE_WORD = 0.06, 0.2, 1e-6
_CONTEXT_POWER = 0.6  # a word's chance in its context is about its frequency to this power
_without_last_word = re.compile(r"[\w'’]+$").sub
_EXPLANATION = Explanation.in_words("A sentence that you have written before.")


def add(request: Request, found: list[Suggestion]) -> list[Suggestion]:
    query = request.query
    is_code = query.document.fences.block_at(query.position[0])
    if not request.wants_several or query.cursor.closed or is_code:
        return found
    if not (typed := sentence_search.begun(query.document, query.position, query.language)):
        return found
    if not (weights := _matches(request, typed)):
        return found
    learned = request.resources.personal.file.sentence_count if request.options.personal else 0
    prior = _REPEATS / max(learned, _LEAST_SENTENCES)
    total = prior * sum(weights.values()) + _chance_if_new(request, typed)
    price = slots.price(found, request.slots)
    offers = (_suggestion(text, typed, prior * weight / total) for text, weight in weights.items())
    best = sorted(offers, key=slots.saving, reverse=True)
    worthy = (each for each in best if slots.saving(each) > price and _may_show(each.word, request))
    return slots.with_longer(found, islice(worthy, _MOST_SHOWN), request.slots)


def from_last_word(sentence: Suggestion) -> str:
    """The part of a recalled sentence that starts where the word being typed does."""
    return sentence.word[len(_without_last_word("", sentence.typed)) :]


def _matches(request: Request, typed: str) -> dict[str, float]:
    """The sentences that the typed text may be asking for, each with its weight."""
    key, model = folded(typed), request.pack.general_model
    weights: dict[str, float] = defaultdict(float)
    spellings: dict[str, str] = {}  # "Good night." and "good night" are one sentence
    for text, weight in _candidates(request, typed, key):
        own = folded(text)
        asked_so = (1 - _BY_WORD) * own.startswith(key)
        if _is_cue(key):
            asked_so += _BY_WORD * sum(
                p for word, p in _telling(model, own) if word.startswith(key)
            )
        if asked_so and len(own) > len(key) + 1:
            weights[spellings.setdefault(own.rstrip("."), text)] += weight * asked_so
    return weights


def _is_cue(key: str) -> bool:
    return len(key) >= SHORTEST_CUE and key.replace("'", "").isalpha()


@lru_cache(4096)
def _telling(model: Model, sentence: str) -> list[tuple[str, float]]:
    """The chance that a writer who asks by a word picks each one. Rare words are picked most."""
    words = long_words(sentence)
    rarities = [max(model.frequency_of(word), _RARE_WORD) ** -1 for word in words]
    return [(word, rarity / sum(rarities)) for word, rarity in zip(words, rarities, strict=True)]


def _candidates(request: Request, typed: str, key: str) -> Iterator[tuple[str, float]]:
    """A text is searched only if it has the last words, which most keys can rule out at once."""
    query, personal = request.query, request.resources.personal
    context = contexts(query.cursor.before[-min(key.count(" "), 2) :])[-1] if " " in key else ""
    seen = query.document.after(context)
    if seen and seen.total > bool(query.cursor.typed):
        search = sentence_search.matching
        for text in search(query.document, query.position, typed, _is_cue(key), query.language):
            yield text, _DOCUMENT_WEIGHT
    if key and request.options.personal and personal.after(context):
        cues = [opening_cue(key), *[word_cue(key)] * _is_cue(key)]
        yield from dict(
            row for cue in cues for row in personal.file.sentences(cue, _CONSIDERED)
        ).items()


def _chance_if_new(request: Request, typed: str) -> float:
    """A rough chance that a new sentence begins with the typed text."""
    begun = request.query.cursor.typed
    chance = _chance_of_words(request.pack.general_model, typed[: len(typed) - len(begun)])
    if begun:
        chance *= _FIRST_LETTER * _LATER_LETTER ** min(len(begun) - 1, 4)
    return chance


@lru_cache(8)
def _chance_of_words(model: Model, text: str) -> float:
    chance = 1.0
    for word in filter(is_word, split(text)):
        chance *= max(model.frequency_of(lower(word)), _RARE_WORD) ** _CONTEXT_POWER
    return chance


def _suggestion(text: str, typed: str, chance: float) -> Suggestion:
    marks = typed[: len(typed) - len(typed.lstrip(BEFORE_FIRST_WORD))]  # a typed quote is kept
    text = marks + text.lstrip(BEFORE_FIRST_WORD) if marks else text
    extra_keys = slots.KEYS_A_CHARACTER * (len(text) - len(typed)) - 1
    replaces = 0 if text.startswith(typed) else len(typed)
    insert = text[len(typed) - replaces :]
    return Suggestion(
        Kind.SENTENCE,
        text,
        typed,
        insert,
        replaces,
        chance,
        chance,
        lambda: _EXPLANATION,
        extra_keys=extra_keys,
    )


def _may_show(text: str, request: Request) -> bool:
    """A sentence of the document passes the same gate as one that is learned."""
    return bool(words := _words_if_whole(text)) and all(map(request.pack.filter.is_visible, words))


@lru_cache(256)
def _words_if_whole(text: str) -> list[str]:
    passage = next(iter(passages_of([text])), "")
    if not is_recallable(written_out(passage)):
        return []
    return [
        *filter(is_word, passage.split()),
        *filter(is_word, passage.replace(" - ", "-").split()),
    ]
