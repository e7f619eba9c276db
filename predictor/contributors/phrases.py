"""The best suggestion, continued by the words that very likely come after it."""

from ngram_tui.predictor.contributors import words
from ngram_tui.predictor.contributors.request import Request
from ngram_tui.predictor.suggestion import Kind, Suggestion
from ngram_tui.text.tokens import is_elided, is_unspaced

# The first two words together must be likely, and each later word sure. Both were set on tuning
# text.
_LIKELY, _SURE = 0.5, 0.7
# The first word's chance is raised to this power, since a wrong one stays on show for several keys.
_DOUBT = 1.5
_LONGEST_PHRASE = 5  # words


def add(request: Request, found: list[Suggestion]) -> list[Suggestion]:
    """The phrase comes straight after its first word."""
    phrase = grown_from(found[0], request) if found and request.wants_phrase else None
    return [found[0], phrase, *found[1:]] if phrase else found


def grown_from(first: Suggestion, request: Request) -> Suggestion | None:
    if first.confidence**_DOUBT < _LIKELY or is_elided(first.word) or first.kind is Kind.SENTENCE:
        return None
    request, last, rest = request._replace(slots=1, typed_past=()), first, ""
    for _ in range(_LONGEST_PHRASE - 1):
        request = request._replace(query=request.query.after(last.word, last.added))
        following = words.add_ranked(request, [])
        needed = _SURE if rest else _LIKELY / first.confidence**_DOUBT
        if not following or (last := following[0]).confidence < needed:
            break
        rest += last.word if is_unspaced(last.word) else f" {last.word}"
    return first.continued(rest) if rest else None
