"""Typing and accepting, and the space that comes with an accepted word."""

from ngram_tui.editing.buffer import Buffer
from ngram_tui.predictor import Suggestion
from ngram_tui.text.tokens import is_unspaced

_HUG_THE_WORD = frozenset(",.;:!?…)]}'’”\n")


def accept(buffer: Buffer, suggestion: Suggestion) -> bool:
    """Return whether a space was added after it."""
    (line, column), after = buffer.cursor, buffer.around_cursor[1]
    is_spaced = not is_unspaced(suggestion.insert[-1:]) and after[:1] in ("", " ")
    stepped = is_spaced and after[:1] == " "  # a space that is already there is stepped over
    text = suggestion.insert + " " * is_spaced
    saved = len(text) - suggestion.replaces - 1
    buffer.replace(
        (line, column - suggestion.replaces), (line, column + stepped), text, None, saved
    )
    return is_spaced and not stepped


def type_character(buffer: Buffer, character: str, follows_added_space: bool) -> None:
    if follows_added_space and character == " ":
        buffer.keys_saved -= 1
        return
    (start, end), before = buffer.selection, buffer.around_cursor[0]
    closes_quote = character == '"' and before.count('"') % 2 == 1
    takes_space_back = follows_added_space and (character in _HUG_THE_WORD or closes_quote)
    if takes_space_back:
        start = start[0], start[1] - 1
    if character == "\n" or (before.endswith(" ") and character != " "):
        buffer.end_run()  # undo goes a word at a time
    buffer.replace(start, end, character, "typing", -takes_space_back)
