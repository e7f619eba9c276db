"""Builds the list of suggestions for one key. Each contributor adds to the list, or reorders it."""

from ngram_tui.predictor.contributors import (
    closed_compounds,
    emoji,
    guesses,
    halves,
    identifiers,
    mends,
    phrases,
    recall,
    replies,
    several_words,
    snippets,
    typed_past,
    words,
)
from ngram_tui.predictor.contributors.request import Contributor, Request
from ngram_tui.predictor.suggestion import Suggestion


def _keep_best(request: Request, found: list[Suggestion]) -> list[Suggestion]:
    return found[: request.slots]


# They run in this order. Those before `_keep_best` compete for the slots that were asked for.
CONTRIBUTORS: list[Contributor] = [
    words.add_ranked,
    words.add_compounds,
    closed_compounds.add,
    replies.add,
    words.read_ahead,
    halves.add,
    guesses.mark,
    emoji.add_habitual,
    emoji.add_named,
    snippets.add,
    typed_past.demote,
    identifiers.add,
    mends.add,
    _keep_best,
    recall.add,
    several_words.add,
    phrases.add,
]


def suggestions_for(request: Request) -> list[Suggestion]:
    found: list[Suggestion] = []
    for contribute in CONTRIBUTORS:
        found = contribute(request, found)
    return found
