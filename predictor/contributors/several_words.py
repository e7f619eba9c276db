"""Several words in one slot: a likely word with what may follow it, as in "thank you" or "No, I".

They are offered only before a word's first letter, or as a reply's opening. Later on they gained
nothing with n-grams, and 0.7 of a point with the transformer, for more work at every key.
"""

from dataclasses import replace

from ngram_tui.predictor.contributors import replies, slots
from ngram_tui.predictor.contributors.followers import can_guess, followers
from ngram_tui.predictor.contributors.request import Request
from ngram_tui.predictor.suggestion import Kind, Suggestion
from ngram_tui.text.letters import lower
from ngram_tui.text.tokens import is_elided, is_unspaced

_GROWN_AT_ONCE, _MOST_ADDED = 3, 2
_USUAL_BEST = 0.4  # what follows is seldom likelier than this, so a weaker start is not grown
# A right second word saves a key, but the word after it may then miss a pair of its own. A comma is
# typed with its space.
_KEYS_A_WORD, _KEYS_A_COMMA = 0.6, 2.0


def add(request: Request, found: list[Suggestion]) -> list[Suggestion]:
    is_at_start = not request.query.cursor.typed or replies.openings(request)
    if not (request.wants_several and is_at_start and can_guess(request)):
        return found
    growing = [each for each in found if _can_go_on(each)]
    for _ in range(_MOST_ADDED):
        price = slots.price(found, request.slots)
        growing = [each for each in growing if each.confidence * _USUAL_BEST > price]
        if not (growing := growing[:_GROWN_AT_ONCE]):
            break
        guesses = followers(request, [each.word for each in growing])
        longer = [
            _continued(each, text, probability)
            for each, after in zip(growing, guesses, strict=True)
            for text, probability in after
            if each.confidence * probability * _keys(text) > price
            and _may_follow(text, each, request)
        ]
        found = slots.with_longer(found, longer, request.slots)
        growing = sorted((each for each in longer if each in found), key=slots.saving, reverse=True)
    return found


def _can_go_on(first: Suggestion) -> bool:
    word = first.word
    is_shouted = len(word) > 1 and word.isupper()
    return first.kind is Kind.COMPLETION and not (
        is_elided(word) or is_unspaced(word) or is_shouted
    )


def _keys(text: str) -> float:
    return _KEYS_A_COMMA if text == "," else _KEYS_A_WORD


def _may_follow(text: str, start: Suggestion, request: Request) -> bool:
    if text == ",":
        return not start.word.endswith(",")
    query = request.query.after(start.word, start.added)
    return request.pack.filter.at(query, request.options.personal)(lower(text, query.language))


def _continued(start: Suggestion, text: str, probability: float) -> Suggestion:
    rest = text if text == "," else f" {text}"
    return replace(
        start,
        kind=Kind.WORDS,
        word=start.word + rest,
        insert=start.insert + rest,
        probability=start.probability * probability,
        confidence=start.confidence * probability,
        extra_keys=_keys(text),
    )
