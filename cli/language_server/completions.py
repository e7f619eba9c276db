"""Turns an offer into the protocol's ghost text and completion list."""

import re
from collections.abc import Iterator

from lsprotocol import types

from ngram_tui.cli.language_server.client_document import ClientDocument
from ngram_tui.editing.composing.spacing import needs_space_after
from ngram_tui.editing.offers.field import Display
from ngram_tui.editing.offers.offer import preview
from ngram_tui.predictor import Kind, Suggestion
from ngram_tui.text.letters import lower

# A mend comes as a code action, since a completion's range cannot leave its line.
AHEAD = Display(slots=1, has_phrase=False, is_on_demand=True, proofreads=True, has_mend=False)
_GHOST = AHEAD._replace(has_phrase=True, has_strip=False)
_LIST = AHEAD._replace(has_phrase=True, slots=8)


def ghosts(opened: ClientDocument) -> list[types.InlineCompletionItem]:
    return [
        types.InlineCompletionItem(_as_ghost(suggestion, edit), range=edit.range)
        for suggestion, edit in _edits(opened, _GHOST)
        if _keeps_typed_letters(suggestion) and edit.range.end.character
    ]


def listed(opened: ClientDocument, places_cursor: bool) -> list[types.CompletionItem]:
    """`places_cursor` says whether the client takes the protocol's own snippets."""
    return [
        types.CompletionItem(
            preview(suggestion.word),
            kind=types.CompletionItemKind.Text,
            detail=f"{suggestion.probability:.0%}"
            if suggestion.kind is Kind.COMPLETION
            else suggestion.kind,
            sort_text=f"{rank:02}",
            filter_text=suggestion.typed if suggestion.replaces else None,
            text_edit=_with_cursor(suggestion, edit) if is_placed else edit,
            insert_text_format=types.InsertTextFormat.Snippet if is_placed else None,
        )
        for rank, (suggestion, edit) in enumerate(_edits(opened, _LIST))
        for is_placed in [places_cursor and suggestion.after_cursor > 0]
    ]


def _with_cursor(suggestion: Suggestion, edit: types.TextEdit) -> types.TextEdit:
    parts = edit.new_text[: -suggestion.after_cursor], edit.new_text[-suggestion.after_cursor :]
    return types.TextEdit(
        edit.range, "${0}".join(re.sub(r"[\\$}]", r"\\\g<0>", each) for each in parts)
    )


def _edits(opened: ClientDocument, display: Display) -> Iterator[tuple[Suggestion, types.TextEdit]]:
    """Clients match an edit's text against the typed letters, so the edit covers all of them."""
    end = opened.cursor
    after = opened.document.lines[end[0]][end[1] : end[1] + 1]
    for each in opened.offers.refresh(opened, display).with_phrase:
        start = opened.document.position_before(end, len(each.typed))
        if start[0] == end[0]:  # the protocol keeps a completion's range to one line
            covered = types.Range(
                opened.to_client(start), opened.to_client((end[0], end[1] + each.replaces_after))
            )
            gap = " " * (needs_space_after(each, after) and not each.after_cursor)
            yield each, types.TextEdit(covered, (each.word if each.typed else each.insert) + gap)


def _keeps_typed_letters(suggestion: Suggestion) -> bool:
    """Whether the word is right even if the typed letters stay, as they must under a ghost."""
    return suggestion.kind is Kind.SNIPPET or lower(suggestion.word).startswith(
        lower(suggestion.typed)
    )


def _as_ghost(suggestion: Suggestion, edit: types.TextEdit) -> str:
    """A ghost must follow the letters as they were typed, so capitals are left to the list."""
    if suggestion.kind is Kind.SNIPPET:
        return edit.new_text
    return suggestion.typed + edit.new_text[len(suggestion.typed) :]
