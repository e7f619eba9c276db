"""The best suggestion, continued by the words that very likely come after it."""

from ngram_tui.predictor.contributors import words
from ngram_tui.predictor.contributors.followers import by_ngrams, can_guess
from ngram_tui.predictor.contributors.request import Request
from ngram_tui.predictor.document.tally import contexts
from ngram_tui.predictor.suggestion import Kind, Suggestion
from ngram_tui.text.tokens import is_elided, is_unspaced, split

# The first two words together must be likely, and each later word sure. Both were set on tuning
# text.
_LIKELY, _SURE = 0.5, 0.7
# The first word's chance is raised to this power, since a wrong one stays on show for several keys.
_DOUBT = 1.5
_WORTH_RANKING = 0.25  # the blend is seldom sure of a word to which the n-grams give less
_LONGEST_PHRASE = 5  # words


def add(request: Request, found: list[Suggestion]) -> list[Suggestion]:
    """The phrase comes straight after its first word."""
    phrase = grown_from(found[0], request) if found and request.wants_phrase else None
    return [found[0], phrase, *found[1:]] if phrase else found


def grown_from(first: Suggestion, request: Request) -> Suggestion | None:
    if first.confidence**_DOUBT < _LIKELY or is_elided(first.word) or first.kind is Kind.SENTENCE:
        return None
    if not _may_be_sure(first, request):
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


def _may_be_sure(first: Suggestion, request: Request) -> bool:
    """A quick look, which spares most keys a second ranking that would find no sure word."""
    method, query = request.pack.method, request.query
    if method.uses_transformer or len(method.models) > 1 or not can_guess(request):
        return True
    _, after_word, *after_two = contexts((query.cursor.before[-1], *split(first.word)))
    for tally in query.document, request.resources.personal:
        seen = tally.after(after_word)
        if seen and (seen.total >= 2 * len(seen) or any(map(tally.after, after_two))):
            return True
    return any(chance >= _WORTH_RANKING for _, chance in by_ngrams(request, first.word))
