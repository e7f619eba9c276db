"""Turns a ranked word into the edit that puts it at the cursor."""

from dataclasses import replace

from ngram_tui.predictor.suggestion import Kind, Ranked, Suggestion
from ngram_tui.text import casing
from ngram_tui.text.cursor import Cursor
from ngram_tui.text.letters import bare, lower
from ngram_tui.text.tokens import Tokeniser, is_unspaced

_SURE, _WHOLE_MEANT = 0.5, 0.7


def as_edit(ranked: Ranked, spelling: str, cursor: Cursor, tokeniser: Tokeniser) -> Suggestion:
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


def joined(
    parts: list[Suggestion], wholes: list[Suggestion], cursor: Cursor, are_shares: bool
) -> list[Suggestion]:
    """After a hyphen or an elision: the words that a model has whole, among those of parts.

    A suggestion's word takes in an elision, but only what follows a hyphen. If each list's figures
    are shares of that list, they become shares of both.
    """
    lead, wholes = cursor.lead, [each for each in wholes if _only_adds(each, cursor)]
    if cursor.is_elided:
        parts = [replace(each, word=lead + each.word, typed=lead + each.typed) for each in parts]
    else:
        wholes = [_after(lead, each) for each in wholes]
    if not (parts and wholes and are_shares):
        return [*wholes, *parts]
    share = 1 - _WHOLE_MEANT if parts[0].confidence > _SURE else _WHOLE_MEANT
    weighed = [
        replace(each, probability=weight * each.probability)
        for found, weight in ((wholes, share), (parts, 1 - share))
        for each in found
    ]
    return sorted(weighed, key=lambda each: -each.probability)


def _only_adds(whole: Suggestion, cursor: Cursor) -> bool:
    """Letters or accents, after the lead."""
    return whole.word.startswith(cursor.lead) and bare(lower(whole.word)).startswith(
        bare(lower(whole.typed))
    )


def _after(lead: str, whole: Suggestion) -> Suggestion:
    skipped = len(lead) * bool(whole.replaces)
    return replace(
        whole,
        word=whole.word[len(lead) :],
        typed=whole.typed[len(lead) :],
        insert=whole.insert[skipped:],
        replaces=whole.replaces - skipped,
    )
