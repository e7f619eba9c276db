"""The writer's snippets, as suggestions."""

from collections.abc import Mapping

from ngram_tui.predictor.contributors.request import Request
from ngram_tui.predictor.personal.model import LONGEST_SNIPPET_NAME
from ngram_tui.predictor.suggestion import Explanation, Kind, Suggestion

_LEAST_TYPED = 3  # letters of a name must be typed before its snippet is listed
_OPENING_MARKS = "\"'“‘([*_"
_EXPLANATION = Explanation("", "Your snippet. No model had a say.", False, (), 0, 1)


def add(request: Request, found: list[Suggestion]) -> list[Suggestion]:
    """A snippet comes first once its whole name is typed, and second while that is only begun."""
    snippets = request.resources.personal.file.snippets
    if not (snippets and request.options.personal):
        return found
    line, column = request.query.position
    typed = _typed_name(request.query.document.lines[line][:column], snippets)
    name = typed.lower()
    if name in snippets:
        return [_suggestion(snippets[name], typed), *found]
    begun = (text for each, text in snippets.items() if each.startswith(name))
    if len(name) >= _LEAST_TYPED and (text := next(begun, None)) is not None:
        return [*found[:1], _suggestion(text, typed), *found[1:]]
    return found


def _typed_name(before: str, snippets: Mapping[str, str]) -> str:
    if not before[-1:].strip():
        return ""
    run = before[-LONGEST_SNIPPET_NAME - 2 :].split()[-1]
    return run if run.lower() in snippets else run.lstrip(_OPENING_MARKS)


def _suggestion(text: str, typed: str) -> Suggestion:
    return Suggestion(Kind.SNIPPET, text, typed, text, len(typed), 1, 0, lambda: _EXPLANATION)
