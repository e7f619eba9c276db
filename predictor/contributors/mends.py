"""What proofreading has found at the cursor: a mended sentence, or other readings of a word."""

from collections.abc import Sequence

from ngram_tui.predictor.contributors.request import Request
from ngram_tui.predictor.document.document import Document, Position
from ngram_tui.predictor.spelling.changes import Doubt, applied
from ngram_tui.predictor.suggestion import Change, Explanation, Kind, Suggestion

_EXPLANATION = Explanation.in_words(
    "Read for slips, with the words on both sides. No one model had the say."
)


def add(request: Request, found: list[Suggestion]) -> list[Suggestion]:
    """They come first. Proofreading is slow, so it is done beforehand, in the background."""
    return [*request.proofread, *found]


def mend(
    document: Document, cursor: Position, start: int, end: int, changes: Sequence[Change]
) -> Suggestion:
    """The suggestion to make some changes to the sentence between two offsets."""
    return _edit(Kind.MEND, document, cursor, start, end, changes)


def readings(document: Document, cursor: Position, doubt: Doubt) -> list[Suggestion]:
    """A suggestion for each word that could stand in place of a doubtful one."""
    changes = (Change(doubt.start, doubt.written, each, 1) for each in doubt.alternatives)
    return [
        _edit(Kind.READING, document, cursor, doubt.start, doubt.end, [change])
        for change in changes
    ]


def _edit(
    kind: Kind,
    document: Document,
    cursor: Position,
    start: int,
    end: int,
    changes: Sequence[Change],
) -> Suggestion:
    at = document.offset_of(cursor)
    start, end = min(start, at), max(end, at)
    written = document.text_between(start, end)
    new = applied(written, changes, start)
    return Suggestion(
        kind,
        new.strip(),
        written[: at - start],
        new,
        at - start,
        1,
        0,
        lambda: _EXPLANATION,
        replaces_after=end - at,
        changes=tuple(each._replace(start=each.start - start) for each in changes),
    )
