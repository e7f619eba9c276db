"""A writer who types on past a ghost has turned it down, so it should make room for another."""

from ngram_tui.predictor.contributors.request import Request
from ngram_tui.predictor.suggestion import Kind, Suggestion
from ngram_tui.text.letters import lower


def demote(request: Request, found: list[Suggestion]) -> list[Suggestion]:
    """Words that were typed past go last.

    If one of them is still the likeliest, it comes second, for a writer who had not looked up.
    """
    if not request.typed_past:
        return found
    found, language = found[: request.room], request.query.language
    others = [each for each in found if lower(each.word, language) not in request.typed_past]
    first = next((each for each in others if each.kind is Kind.COMPLETION), None)
    if not first or found[0].kind is not Kind.COMPLETION:
        return found
    others.insert(0, others.pop(others.index(first)))
    passed = [each for each in found if each not in others]
    second = [each for each in passed[:1] if each is found[0]]
    return [others[0], *second, *others[1:], *passed[len(second) :]]
