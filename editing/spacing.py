"""The space that comes with an accepted word, and how the next keys take it back or move it on."""

import re

from ngram_tui.editing.buffer import Buffer, Moment
from ngram_tui.predictor import Kind, Suggestion
from ngram_tui.predictor.document.document import Position
from ngram_tui.text.language import ENGLISH
from ngram_tui.text.tokens import is_elided, is_unspaced

_CLOSING = frozenset(",.;:!?…)]}’”»")
_JOINING = frozenset("-/@'\n")
_PAIRED = frozenset('"*_`~')
_OPEN_SINGLE_QUOTE = re.compile(r"(?<![\w.,!?])'(?:[^']|(?<=\w)'(?=\w))*$").search
_REACH = 2000  # characters in which an opening mark is looked for


def _closes(character: str, before: str) -> bool:
    if character == "'":
        return bool(_OPEN_SINGLE_QUOTE(before))
    if character == '"':
        return before.count('"') % 2 == 1
    if character in _PAIRED:
        # An opening run has text after it and none before; a closing, the reverse.
        mark = re.escape(character)
        opened = len(re.findall(rf"(?<![^\W_])(?<!{mark}){mark}+(?=[^\W_])", before))
        return opened > len(re.findall(rf"(?<=[^\s{mark}]){mark}+(?![^\W_]|{mark})", before))
    return character in _CLOSING


class Spacing:
    def __init__(self, buffer: Buffer) -> None:
        self._buffer = buffer
        self._spaced_at: Moment | None = None
        # A hyphen or an apostrophe that took the space, and may yet turn out a dash or a quote.
        self._joiner: tuple[Moment, Position] | None = None

    def accept(self, suggestion: Suggestion, adds_space: bool) -> None:
        buffer, text = self._buffer, suggestion.insert
        (line, column), after = buffer.cursor, buffer.around_cursor[1]
        is_spaced = adds_space and after[:1] in ("", " ") and not is_unspaced(text[-1:])
        is_spaced &= suggestion.kind is not Kind.SNIPPET and not is_elided(suggestion.word)
        stepped = is_spaced and after[:1] == " "  # a space that is already there is stepped over
        text += " " * is_spaced
        saved = len(text) - suggestion.replaces - 1
        buffer.replace(
            (line, column - suggestion.replaces), (line, column + stepped), text, None, saved
        )
        self._spaced_at = buffer.moment if is_spaced and not stepped else None

    def type(self, character: str, moves_space_on: bool) -> None:
        """`moves_space_on` puts the space back after closing punctuation."""
        buffer = self._buffer
        is_spaced = self._spaced_at == buffer.moment and not buffer.has_selection
        joiner = self._joiner[1] if self._joiner and self._joiner[0] == buffer.moment else None
        self._spaced_at = self._joiner = None
        if is_spaced and character == " ":
            buffer.keys_saved -= 1
            return
        (start, end), before = buffer.selection, buffer.around_cursor[0][-_REACH:]
        closes = is_spaced and _closes(character, before)
        takes_space = closes or (is_spaced and character in _JOINING)
        if character == "\n" or (before.endswith(" ") and character != " "):
            buffer.end_run()  # undo goes a word at a time
        if takes_space:
            start = start[0], start[1] - 1
        # Emphasis may close with two marks, so its space waits for the writer.
        added = " " * (closes and moves_space_on and character not in "*_~")
        buffer.replace(start, end, character + added, "typing", len(added) - takes_space)
        if added:
            self._spaced_at = buffer.moment
        elif takes_space and not closes and character in "-'":
            self._joiner = buffer.moment, start
        elif joiner:
            self._review(joiner)

    def _review(self, joiner: Position) -> None:
        buffer = self._buffer
        mark, rest = (text := buffer.text(joiner, buffer.cursor))[0], text[1:]
        if mark == "'" and any(each.startswith(rest.lower()) for each in ENGLISH.clitics):
            self._joiner = buffer.moment, joiner
        elif (mark == "-" and rest == " ") or (mark == "'" and rest.isalnum()):
            buffer.replace(joiner, buffer.cursor, f" {text}", "typing", 1)
