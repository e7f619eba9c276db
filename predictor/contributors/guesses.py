"""Marks a next word that has nothing for it but its frequency. It is listed, but is no ghost."""

from dataclasses import replace

from ngram_tui.predictor.contributors.request import Request
from ngram_tui.predictor.document.tally import Tally, contexts
from ngram_tui.predictor.models.model import Model
from ngram_tui.predictor.suggestion import Suggestion
from ngram_tui.storage.model.patterns import Pattern
from ngram_tui.text.cursor import Cursor
from ngram_tui.text.language import ENGLISH


def mark(request: Request, found: list[Suggestion]) -> list[Suggestion]:
    """Only the starters of other languages are judged. The other models nearly always know more."""
    model, cursor = request.pack.model, request.query.cursor
    if not found or found[0].typed or not model.info.starter or model.language is ENGLISH:
        return found
    word, context = model.tokeniser.fold(found[0].word), contexts(cursor.before)[1]
    tallies: list[Tally] = [request.query.document]
    tallies += [request.resources.personal] * request.options.personal
    has_followed = _has_pair(model, cursor, word) or any(
        (seen := tally.after(context)) and seen.counts([word])[0] for tally in tallies
    )
    return found if has_followed else [replace(found[0], is_guess=True), *found[1:]]


def _has_pair(model: Model, cursor: Cursor, word: str) -> bool:
    pairs = Pattern.ngram(2)
    seen = model.file.has(pairs) and model.file.after(pairs, model.history(cursor.before, 1))
    return bool(seen and seen.value(model.file.id_of(word)))
