"""Turns a ranked word into the edit that puts it at the cursor."""

from ngram_tui.predictor.suggestion import Kind, Ranked, Suggestion
from ngram_tui.text import casing
from ngram_tui.text.cursor import Cursor
from ngram_tui.text.letters import lower
from ngram_tui.text.tokens import Tokeniser, is_unspaced


def as_edit(ranked: Ranked, spelling: str, cursor: Cursor, tokeniser: Tokeniser) -> Suggestion:
    """`spelling` is the word with its usual capitals. The typed letters stay wherever they can."""
    kind, text, typed = ranked.kind, ranked.text, cursor.typed
    if tokeniser.unit == "words" and not tokeniser.fold_case:  # "par" may have found "Paris"
        cursor = cursor._replace(
            prefix=text[: len(typed)] if lower(text).startswith(lower(typed)) else cursor.prefix
        )
    if kind is Kind.CORRECTION or not text.startswith(cursor.prefix):
        word = casing.corrected(spelling, cursor)
        if len(word) <= len(typed):  # it only adds accents, which no ghost could show
            kind = Kind.CORRECTION
    elif usual := casing.respelled(text, spelling, cursor):
        word = usual
    elif tokeniser.unit == "words":
        word = typed + casing.completion(text, spelling, cursor)
    else:
        word = typed + spelling[len(cursor.prefix) :]
    replaces = 0 if kind is Kind.COMPLETION and word.startswith(typed) else len(typed)
    insert = word[len(typed) - replaces :]
    if cursor.needs_space and not is_unspaced(word):
        insert = " " + insert
    return Suggestion(
        kind, word, typed, insert, replaces, ranked.probability, ranked.confidence, ranked.explain
    )
