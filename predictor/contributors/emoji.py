"""Emoji: by name after a colon, and where the writer often puts one."""

import re
from collections.abc import Callable, Iterator
from itertools import islice

from ngram_tui.predictor.contributors.request import Request
from ngram_tui.predictor.document.tally import Counts, Tally, contexts
from ngram_tui.predictor.suggestion import Explanation, Kind, Suggestion
from ngram_tui.text import emoji

# Two letters at least, so that ":D" and ":p" are left alone.
_name_before = re.compile(r"(?<!\S):([a-z][a-z0-9_-]+|[+-]1|100):?$").search
_LONGEST_NAME = 60
# An emoji is offered once it has had this many uses in a place, and this share of them.
_LEAST_USES, _LEAST_SHARE, _LEADING_SHARE = 2, 0.2, 0.5
_WORTH_SCANNING = 100  # followers; among more, no emoji has a large share
_MOST_TOKENS = 6  # of one emoji


def add_named(request: Request, found: list[Suggestion]) -> list[Suggestion]:
    line, column = request.query.position
    before = request.query.document.lines[line][max(column - _LONGEST_NAME, 0) : column]
    if ":" not in before or not (typed := _name_before(before)):
        return found
    named: dict[str, Suggestion] = {}
    for name, text in islice(emoji.named(typed[1]), 2 * request.slots):
        why = _explanation(f"The emoji named {name}. No model had a say.")
        named.setdefault(
            text, Suggestion(Kind.SNIPPET, text, typed[0], text, len(typed[0]), 1, 0, why)
        )
    return [*named.values(), *found]


def add_habitual(request: Request, found: list[Suggestion]) -> list[Suggestion]:
    cursor = request.query.cursor
    if cursor.typed or cursor.closed or (cursor.glued and not cursor.needs_space):
        return found
    if cursor.glued and emoji.is_emoji(cursor.before[-1]):  # or else half of one might be offered
        return found
    share, text = max(_habits(request), default=(0.0, ""))
    if not text or request.resources.personal.is_forgotten(text):
        return found
    why = _explanation("You often put this emoji here.")
    insert, place = " " * cursor.needs_space + text, int(share < _LEADING_SHARE)
    habit = Suggestion(Kind.COMPLETION, text, "", insert, 0, share, 0, why)
    return [*found[:place], habit, *found[place:]]


def _habits(request: Request) -> Iterator[tuple[float, str]]:
    """Yield each emoji that often follows the last token or two, with its share of that place."""
    tallies: list[Tally] = [request.query.document]
    tallies += [request.resources.personal] * request.options.personal
    for context in contexts(request.query.cursor.before)[1:]:
        for tally in tallies:
            for share, token in _pictures_after(tally, context):
                if text := _whole(tally, [context.rpartition(" ")[2], token]):
                    yield share, text


def _pictures_after(tally: Tally, context: str) -> list[tuple[float, str]]:
    seen = tally.after(context)
    if not isinstance(seen, Counts) or len(seen) > _WORTH_SCANNING or max(seen) < emoji.FIRST_EMOJI:
        return []
    least = max(_LEAST_USES, _LEAST_SHARE * seen.total)
    return [
        (uses / (seen.total + 1), token)
        for token, uses in seen.items()
        if uses >= least and token >= emoji.FIRST_EMOJI and not token.isalpha()
    ]


def _whole(tally: Tally, tokens: list[str]) -> str | None:
    """Follow an emoji's first token as far as the writer mostly does, as to its skin tone."""
    text = emoji.of_tokens(tokens[1])
    for _ in range(_MOST_TOKENS):
        share, token = max(_pictures_after(tally, contexts(tokens)[-1]), default=(0.0, ""))
        if share < _LEADING_SHARE:
            break
        tokens.append(token)
        text = emoji.of_tokens("".join(tokens[1:])) or text
    return text


def _explanation(summary: str) -> Callable[[], Explanation]:
    return lambda: Explanation.in_words(summary)
