"""Makes a mend's changes in a buffer, word by word, so that the text between them is untouched."""

from collections.abc import Sequence

from ngram_tui.editing.buffer import Buffer
from ngram_tui.editing.proofreading.proofs import shifted
from ngram_tui.predictor import Suggestion
from ngram_tui.predictor.suggestion import Change


def changes_of(suggestion: Suggestion, buffer: Buffer) -> list[Change]:
    """A suggestion's changes, with offsets into the buffer."""
    start = buffer.document.offset_of(buffer.cursor) - suggestion.replaces
    return shifted(suggestion.changes, start)


def make(changes: Sequence[Change], buffer: Buffer) -> list[Change]:
    """Make them as one step for undo, and return the changes that would take them back.

    The cursor stays by the same text. If that is replaced, it goes after the new word.
    """
    document, growth, reverse = buffer.document, 0, []
    cursor = document.offset_of(buffer.cursor)
    buffer.end_run()
    for change in changes:
        start, end, more = (
            change.start + growth,
            change.end + growth,
            len(change.proposed) - len(change.written),
        )
        place = document.position_of(start), document.position_of(end)
        buffer.replace(*place, change.proposed, "mend")
        reverse.append(Change(start, change.proposed, change.written, 1))
        cursor = max(cursor, end) + more if cursor > start else cursor
        growth += more
    buffer.move(document.position_of(cursor))
    return reverse
