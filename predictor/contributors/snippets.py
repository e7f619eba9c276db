"""The writer's snippets, as suggestions."""

from bisect import bisect_left
from collections.abc import Mapping
from datetime import datetime

import regex

from ngram_tui.predictor.contributors.request import Request
from ngram_tui.predictor.personal.model import LONGEST_SNIPPET_NAME
from ngram_tui.predictor.suggestion import Explanation, Kind, Suggestion
from ngram_tui.text import placeholders
from ngram_tui.text.casing import capitalised, starts_sentence
from ngram_tui.text.cursor import read_cursor

_LEAST_TYPED = 3  # letters of a name must be typed before its snippet is listed
_OPENING_MARKS = "\"'“‘([*_"
_EXPLANATION = Explanation.in_words("Your snippet. No model had a say.")
# An address, a path or a name such as "iPhone" is no plain word, and keeps its small letter.
_begins_with_plain_word = regex.compile(r"\p{Ll}[\p{Ll}\p{M}'’-]*+[,.;:!?…]*+(?!\S)").match


def add(request: Request, found: list[Suggestion]) -> list[Suggestion]:
    """A snippet comes first once its whole name is typed, and second while that is only begun."""
    file = request.resources.personal.file
    if not (file.snippets and request.options.personal):
        return found
    line, column = request.query.position
    typed = _typed_name(request.query.document.lines[line][:column], file.snippets)
    name, names = typed.lower(), file.snippet_names
    if name in file.snippets:
        return [*_suggestions(file.snippets[name], typed, request), *found]
    place = bisect_left(names, name)
    if len(name) >= _LEAST_TYPED and place < len(names) and names[place].startswith(name):
        return [
            *found[:1],
            _suggestions(file.snippets[names[place]], typed, request)[0],
            *found[1:],
        ]
    return found


def _typed_name(before: str, snippets: Mapping[str, str]) -> str:
    if not before[-1:].strip():
        return ""
    run = before[-LONGEST_SNIPPET_NAME - 2 :].split()[-1]
    return run if run.lower() in snippets else run.lstrip(_OPENING_MARKS)


def _suggestions(snippet: str, typed: str, request: Request) -> list[Suggestion]:
    """Where the text takes a capital, it is also offered as it was stored."""
    text, after_cursor = placeholders.expanded(snippet, datetime.now().astimezone())
    texts = [text]
    if _begins_with_plain_word(text) and (typed.istitle() or _is_at_start(typed, request)):
        texts.insert(0, capitalised(text, request.query.language))
    return [
        Suggestion(
            Kind.SNIPPET,
            each,
            typed,
            each,
            len(typed),
            1,
            0,
            lambda: _EXPLANATION,
            after_cursor=after_cursor,
        )
        for each in texts
    ]


def _is_at_start(typed: str, request: Request) -> bool:
    document = request.query.document
    before = document.text_before(request.query.position).removesuffix(typed)
    return starts_sentence(read_cursor(before, request.pack.model.tokeniser, document.wrapping))
