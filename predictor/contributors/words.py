"""Single words, as the method ranks them, and compounds that go on after a hyphen or an elision."""

from dataclasses import replace

from ngram_tui.predictor.contributors.edits import as_edit
from ngram_tui.predictor.contributors.inserted import run_together
from ngram_tui.predictor.contributors.request import Request
from ngram_tui.predictor.query import Query
from ngram_tui.predictor.suggestion import Kind, Ranked, Suggestion
from ngram_tui.text.cursor import Cursor
from ngram_tui.text.letters import bare, lower

# Compounds that a model knows whole get this share, unless the best part is surer than `_SURE`.
_WHOLE_MEANT, _SURE = 0.7, 0.5


def add_ranked(request: Request, found: list[Suggestion]) -> list[Suggestion]:
    return _distinct([*found, *_ranked(request, request.query)])


def add_compounds(request: Request, found: list[Suggestion]) -> list[Suggestion]:
    """After "mother-" or "l'", add the words that a model has as one token."""
    query, pack, cursor = request.query, request.pack, request.query.cursor
    if not cursor.lead or pack.model.info.unit != "words":
        return found
    whole = cursor.with_lead(pack.model.tokeniser)
    if not (
        cursor.is_elided or any(each.has_beginning(whole.prefix) for each in pack.method.models)
    ):
        return found
    wholes = _ranked(request, replace(query, cursor=whole, begun=len(whole.typed)))
    return _distinct(_merged(found, wholes, cursor, not pack.method.scores_every_token))


def read_ahead(request: Request, found: list[Suggestion]) -> list[Suggestion]:
    """Start slow work on the next word, in case this one ends as suggested or as typed."""
    if found and found[0].kind is Kind.COMPLETION:
        request.pack.method.read_ahead(request.query, [found[0].added, ""])
    return found


def _ranked(request: Request, query: Query) -> list[Suggestion]:
    if query.cursor.closed:
        return []
    pack = request.pack

    def spelling(ranked: Ranked) -> str:
        return "".join(pack.method.spelling(part, query) for part in ranked.parts or [ranked.text])

    allowed = passes_filter = pack.filter.at(query, request.options.personal)
    if both := run_together(query):

        def allowed(text: str) -> bool:
            return text != both and passes_filter(text)

    edits = (
        as_edit(ranked, spelling(ranked), query.cursor, pack.model.tokeniser)
        for ranked in pack.method.rank(query, request.room, allowed)
    )
    return [each for each in edits if each.word != each.typed]


def _distinct(found: list[Suggestion]) -> list[Suggestion]:
    first: dict[str, Suggestion] = {}
    for each in found:
        first.setdefault(each.word, each)
    return list(first.values())


def _merged(
    parts: list[Suggestion], wholes: list[Suggestion], cursor: Cursor, are_shares: bool
) -> list[Suggestion]:
    """Rank the compounds that a model has whole among the words that would be the next part.

    A suggestion's word takes in an elision, but only what follows a hyphen. If each list's figures
    are shares of that list, they become shares of both.
    """
    lead, wholes = cursor.lead, [each for each in wholes if _only_adds(each, cursor)]
    if cursor.is_elided:
        parts = [replace(each, word=lead + each.word, typed=lead + each.typed) for each in parts]
    else:
        wholes = [_without(lead, each) for each in wholes]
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
    """Whether it keeps the lead, and adds only letters or accents to what was typed."""
    return whole.word.startswith(cursor.lead) and bare(lower(whole.word)).startswith(
        bare(lower(whole.typed))
    )


def _without(lead: str, whole: Suggestion) -> Suggestion:
    skipped = len(lead) * bool(whole.replaces)
    return replace(
        whole,
        word=whole.word[len(lead) :],
        typed=whole.typed[len(lead) :],
        insert=whole.insert[skipped:],
        replaces=whole.replaces - skipped,
    )
