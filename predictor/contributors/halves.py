"""A word that was typed in two halves, such as "out side", offered whole."""

import math

from ngram_tui.predictor.contributors.request import Request
from ngram_tui.predictor.spelling.channel import styles
from ngram_tui.predictor.suggestion import Kind, Suggestion
from ngram_tui.text.tokens import is_word

_SHORTEST_HALF = 2
_WORTH_OFFERING = 0.02  # its chance against that of the two words


def add(request: Request, found: list[Suggestion]) -> list[Suggestion]:
    """The n-grams weigh it against the two words, allowing for the slip."""
    query, method = request.query, request.pack.method
    cursor, (line, column) = query.cursor, query.position
    if len(cursor.typed) < _SHORTEST_HALF or not request.pack.corrector:
        return found
    ngrams, head = method.ngrams, cursor.before[-1]
    model, typed = ngrams.model, f"{head} {cursor.typed}"
    whole = model.file.find(model.tokeniser.fold(head) + cursor.prefix) if is_word(head) else None
    if not (whole and query.document.lines[line].endswith(typed, 0, column)):
        return found
    earlier, later = (
        model.history(each, ngrams.history_length) for each in (cursor.before[:-1], cursor.before)
    )
    among = model.file.starting_with(cursor.prefix)
    apart = ngrams.mixture(earlier).score(model.file.id_of(model.tokeniser.fold(head))) * math.fsum(
        chance for _, chance in ngrams.mixture(later).best(among, 3, lambda _: True)
    )
    joined = ngrams.mixture(earlier).score(whole.id) * styles()[query.style].added_space
    if joined < _WORTH_OFFERING * apart or not request.pack.filter.may_mend(whole.text, whole.text):
        return found
    word, share = head + cursor.typed, joined / (joined + apart)
    suggestion = Suggestion(
        Kind.CORRECTION,
        word,
        typed,
        word,
        len(typed),
        share,
        0,
        lambda: ngrams.explain(earlier, whole.id),
    )
    return sorted([*found[:1], suggestion], key=lambda each: -each.probability) + found[1:]
