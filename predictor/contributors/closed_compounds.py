"""Completes a compound from its parts, in the languages that write it as one word.

No word list holds them all: "Wohnzimmerlam" becomes "Wohnzimmerlampe" by "Wohnzimmer" and "Lampe".
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ngram_tui.predictor.contributors.edits import as_edit
from ngram_tui.predictor.contributors.request import Request
from ngram_tui.predictor.models.model import Model
from ngram_tui.predictor.suggestion import Explanation, Kind, Ranked, Suggestion
from ngram_tui.storage.model.word_cache import Word
from ngram_tui.text.casing import capitalised
from ngram_tui.text.letters import LONGEST_WORD, UMLAUTS, bare, lower

_SHORTEST_PART, _LEAST_TYPED = 4, 2  # letters of a part, and those typed of the last one
_LAST_PARTS = 12  # are tried for each way to cut the typed letters
_LINK = 0.3  # the odds of a linking letter that the starter has not seen on a word
_COMMONEST_PART = 1e-4  # a word that is commoner alone is no commoner as a part


class _Compound(NamedTuple):
    score: float
    head: str
    last: Word


def add(request: Request, found: list[Suggestion]) -> list[Suggestion]:
    """They are sought only where no word that a source knows whole begins with the letters."""
    query, cursor = request.query, request.query.cursor
    if (
        not query.language.compound_links
        or not _SHORTEST_PART + _LEAST_TYPED <= len(cursor.prefix) <= LONGEST_WORD
        or not request.pack.corrector
        or any(_begins_with(each, cursor.prefix) for each in found)
    ):
        return found
    model = request.pack.method.models[-1]
    if model.file.find(cursor.prefix):
        return found
    ranked = sorted(_compounds(request, model), key=lambda each: -each.score)
    compounds = list({each.head + each.last.text: each for each in ranked}.values())[: request.room]
    total = sum(each.score for each in compounds)
    best = [_suggestion(each, total, request) for each in compounds]
    # A slip in one word is likelier than a new compound. A missing space is not.
    typed = len(cursor.typed)
    slips = [each for each in found[:1] if " " not in each.word and len(each.word) >= typed - 1]
    return [*slips, *best, *found[len(slips) :]]


def _begins_with(suggestion: Suggestion, prefix: str) -> bool:
    """Accents may have been left out or spelled out, as in "gruesse" for "Grüße"."""
    word = lower(suggestion.word)
    spellings = word, word.translate(str.maketrans(UMLAUTS))
    return suggestion.kind is Kind.COMPLETION or (
        word.isalpha() and any(bare(each).startswith(prefix) for each in spellings)
    )


def _frequency_as_part(text: str, model: Model) -> float:
    """An everyday word before another has more likely lost its space, unless it is a noun."""
    word = model.file.find(text)
    if not word or (model.is_common(word) and word.spelling == text):
        return 0
    return min(model.frequency(word), _COMMONEST_PART)


def _head_scores(prefix: str, model: Model, links: tuple[str, ...]) -> dict[int, float]:
    """For each place at which the letters so far are whole words, how likely those are."""
    scores = {0: 1.0}
    for end in range(_SHORTEST_PART, len(prefix) - _LEAST_TYPED + 1):
        for start, before in list(scores.items()):
            part = prefix[start:end]
            stems = [(part, 1.0), *((part[: -len(k)], _LINK) for k in links if part.endswith(k))]
            for stem, odds in stems:
                if len(stem) >= _SHORTEST_PART and (frequency := _frequency_as_part(stem, model)):
                    score = before * odds * frequency
                    scores[end] = max(scores.get(end, 0), score)
    del scores[0]
    return scores


def _compounds(request: Request, model: Model) -> Iterator[_Compound]:
    query, cursor = request.query, request.query.cursor
    may_offer = partial(request.pack.filter.at, uses_personal=request.options.personal)
    allowed, needs_noun = may_offer(query), query.language.capitalises_nouns
    for cut, score in _head_scores(cursor.prefix, model, query.language.compound_links).items():
        head, begun = cursor.prefix[:cut], cursor.prefix[cut:]
        # What would not be offered alone is not offered as a part either.
        allowed_last = may_offer(replace(query, cursor=cursor._replace(prefix=begun, lead="")))
        for last in model.commonest_with(begun, _LAST_PARTS):
            if (
                len(last.text) >= _SHORTEST_PART
                and (last.spelling != last.text) == needs_noun
                and last.text.isalpha()
                and allowed_last(last.text)
                and allowed(head + last.text)
            ):
                yield _Compound(score * model.frequency(last), head, last)


def _suggestion(compound: _Compound, total: float, request: Request) -> Suggestion:
    query, text = request.query, compound.head + compound.last.text
    summary = f"A compound of “{compound.head}” and “{compound.last.spelling}”, by their frequency."
    ranked = Ranked(text, compound.score / total, lambda: Explanation.in_words(summary))
    spelling = capitalised(text) if query.language.capitalises_nouns else text
    return as_edit(ranked, spelling, query.cursor, request.pack.model.tokeniser)
