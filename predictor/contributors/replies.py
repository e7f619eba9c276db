"""Ranks words again in a conversation, which the starter knows little of.

`scripts/fit_replies.py` counts two tables of single words. One says how often each is used in talk.
The other says how often each begins the reply to a kind of line, and how often a comma follows it.
"""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from ngram_tui.predictor.contributors.edits import as_edit
from ngram_tui.predictor.contributors.request import Request
from ngram_tui.predictor.suggestion import Explanation, Kind, Ranked, Suggestion
from ngram_tui.text.language import ENGLISH
from ngram_tui.text.letters import lower
from ngram_tui.text.sentences import sentences

TABLES = Path(__file__).with_suffix(".json")
_TRUST = 0.7  # the share of the table of openings in a word's chance
_UNLISTED = 0.002  # the chance of an opening that fits the typed letters, but is not in the table
_LIFT_POWER, _PSEUDO_COUNT = 0.65, 2
_EXPLANATION = Explanation.in_words("Replies often begin with this word.")


@cache
def _tables() -> dict[str, Any]:
    return json.loads(TABLES.read_bytes())


def kind_of(line: str) -> str:
    if not line.rstrip().endswith("?"):
        return "statement"
    is_open = sentences(line, ENGLISH)[-1].lower().startswith(("wh", "how"))
    return "open question" if is_open else "closed question"


def openings(request: Request) -> dict[str, tuple[float, float]]:
    """Each word's chance, and that of a comma after it. It is empty except at a reply's start."""
    query = request.query
    above = query.position[1] == query.begun and request.turn_above
    return _tables()["openings"][kind_of(above)] if above else {}


def add(request: Request, found: list[Suggestion]) -> list[Suggestion]:
    if not request.turn_above:
        return found
    words = [each for each in found if each.kind is Kind.COMPLETION]
    words = _with_openings(request, _lifted(request, words))
    words.sort(key=lambda each: -each.confidence)
    for place, each in enumerate(found):  # a correction stays where it was
        if each.kind is not Kind.COMPLETION:
            words.insert(place, each)
    return words


def _lifted(request: Request, words: list[Suggestion]) -> list[Suggestion]:
    """Move chance towards the words that are commoner in talk than in the starter."""
    counts, total = _tables()["counts"], _tables()["words"]

    def lift(word: str) -> float:
        expected = total * request.pack.model.frequency_of(word)
        return ((counts.get(word, 0) + _PSEUDO_COUNT) / (expected + _PSEUDO_COUNT)) ** _LIFT_POWER

    weights = [each.confidence * lift(lower(each.word)) for each in words]
    scale = sum(each.confidence for each in words) / (sum(weights) or 1)
    return [_with_chance(each, scale * weight) for each, weight in zip(words, weights, strict=True)]


def _with_openings(request: Request, words: list[Suggestion]) -> list[Suggestion]:
    query, pack, prefix = request.query, request.pack, request.query.cursor.prefix
    fitting = {word: row[0] for word, row in openings(request).items() if word.startswith(prefix)}
    if not fitting:
        return words
    scale = _TRUST / (sum(fitting.values()) + _UNLISTED) if prefix else _TRUST
    by_text = {lower(each.word): each for each in words}
    allowed = pack.filter.at(query, request.options.personal)
    for word in filter(allowed, list(fitting)[: request.room]):
        if word not in by_text:
            ranked = Ranked(word, 0, lambda: _EXPLANATION)
            spelling = pack.method.spelling(word, query)
            by_text[word] = as_edit(ranked, spelling, query.cursor, pack.model.tokeniser)
    return [
        _with_chance(each, (1 - _TRUST) * each.confidence + scale * fitting.get(word, 0))
        for word, each in by_text.items()
    ]


def _with_chance(word: Suggestion, chance: float) -> Suggestion:
    return replace(word, probability=chance, confidence=chance)
