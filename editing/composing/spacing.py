"""The spaces that come by themselves, and how the next keys take them back or move them on."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ngram_tui.editing.buffer import Buffer, Moment
from ngram_tui.predictor import Kind, Suggestion
from ngram_tui.predictor.document.document import Position
from ngram_tui.text.language import ENGLISH
from ngram_tui.text.marks import CLOSING_MARKS, WIDE_MARKS
from ngram_tui.text.tokens import is_elided, is_unspaced

_CLOSING = CLOSING_MARKS | set("’”")
# These close a quotation only if their partner has opened one: „so“, «so» and »so«.
_OPENED_BY = {"“": "„", "‘": "‚", "»": "«", "«": "»", "›": "‹", "‹": "›"}
_JOINING = frozenset("-/'\n")
_JOINING_IN_CODE = frozenset("_([@")
_PAIRED = frozenset('"*_`~')
# Emphasis may close with two marks, so its space waits for the writer.
_TAKE_NO_SPACE = WIDE_MARKS | set("*_~")
_DOUBTFUL = frozenset("-/'.@")  # only the keys after these show whether a space belongs before
_OPEN_SINGLE_QUOTE = re.compile(r"(?<![\w.,!?])'(?:[^']|(?<=\w)'(?=\w))*$").search
_ends_in_identifier = re.compile(r"[^\W_]_+[^\W_]+ $").search
_REACH = 2000  # characters in which an opening mark is looked for


def _closes(character: str, before: str) -> bool:
    """Whether a character belongs straight after the last word, like a comma or an end quote."""
    if character == "'":
        return bool(_OPEN_SINGLE_QUOTE(before))
    if character == '"':
        return before.count('"') % 2 == 1
    if character in _OPENED_BY:
        return before.count(_OPENED_BY[character]) > before.count(character)
    if character in _PAIRED:
        # Opening marks have a word after them and none before. Closing marks are the reverse.
        mark = re.escape(character)
        opened = len(re.findall(rf"(?<![^\W_])(?<!{mark}){mark}+(?=[^\W_])", before))
        return opened > len(re.findall(rf"(?<=[^\s{mark}]){mark}+(?![^\W_]|{mark})", before))
    return character in _CLOSING


def is_in_code(before: str) -> bool:
    """Whether the cursor is between backticks, going by the text before it on its line."""
    return _closes("`", before[-_REACH:])


def needs_space_after(suggestion: Suggestion, after: str) -> bool:
    """Whether it would otherwise run into the word that follows the cursor."""
    last = suggestion.insert[-1:]
    is_open = last.isalnum() and not (is_unspaced(last) or suggestion.changes)
    return is_open and after[:1].isalnum()


def _joins(character: str, before: str) -> bool:
    return character in _JOINING or (
        character in _JOINING_IN_CODE
        and (is_in_code(before) or _ends_in_identifier(before) is not None)
    )


def _belongs_apart(text: str) -> bool | None:
    """Whether a mark, with what was typed after it, stands apart from the word before.

    None means that it is too early to tell.
    """
    mark, rest = text[0], text[1:]
    if mark == "'":
        may_be_ending = any(each.startswith(rest.lower()) for each in ENGLISH.clitics)
        return None if may_be_ending else rest.isalnum()  # mother's, or mother 'yes'
    if mark == "@":
        if re.fullmatch(r"@[\w-]*\.?", text):
            return None
        return not re.fullmatch(r"@[\w-]+\.\w", text)  # him @bob, or him@example.org
    if text in ("--", "-."):
        return None
    return re.fullmatch(r"(?:--?|/) |-?\.?\d", text) is not None  # a dash, a slash or a number


class _Doubt(NamedTuple):
    """A mark after an accepted word, whose space may yet have to change."""

    moment: Moment
    mark: Position
    is_apart: bool


class Spacing:
    def __init__(self, buffer: Buffer) -> None:
        self._buffer = buffer
        self._spaced_at: Moment | None = None  # when the last space came by itself
        self._spaced_before_accept: Moment | None = None
        self._doubt: _Doubt | None = None

    def accept(self, suggestion: Suggestion, adds_space: bool) -> None:
        buffer, text = self._buffer, suggestion.insert
        (line, column), after = buffer.cursor, buffer.around_cursor[1]
        is_spaced = adds_space and after[:1] in ("", " ") and not is_unspaced(text[-1:])
        is_spaced &= suggestion.kind is not Kind.SNIPPET and not is_elided(suggestion.word)
        is_spaced &= not buffer.document.fences.block_at(line)
        is_spaced |= needs_space_after(suggestion, after)
        stepped = is_spaced and after[:1] == " "  # a space that is already there is stepped over
        text += " " * is_spaced
        start = buffer.document.position_before(buffer.cursor, suggestion.replaces)
        buffer.replace(start, (line, column + stepped), text)
        if suggestion.after_cursor:
            buffer.move(buffer.document.position_before(buffer.cursor, suggestion.after_cursor))
        self._spaced_before_accept = self._spaced_at
        self._spaced_at = buffer.moment if is_spaced and not stepped else None

    def take_back(self) -> None:
        """Undo the last accept. The space that an earlier word brought can then still move."""
        self._buffer.undo()
        self._spaced_at = self._spaced_before_accept

    @property
    def is_spaced(self) -> bool:
        """Whether the space before the cursor has just come by itself."""
        return self._spaced_at == self._buffer.moment

    @is_spaced.setter
    def is_spaced(self, is_spaced: bool) -> None:
        self._spaced_at = self._buffer.moment if is_spaced else None

    @contextmanager
    def undisturbed(self) -> Iterator[None]:
        """A space that came by itself is still known as such after an edit of earlier words."""
        is_spaced, self._spaced_before_accept = self.is_spaced, self._spaced_at
        yield
        self.is_spaced = is_spaced

    def type(self, character: str, moves_space_on: bool) -> None:
        """Type one character. With `moves_space_on`, closing punctuation gets a space after it."""
        buffer = self._buffer
        is_spaced = self._spaced_at == buffer.moment and not buffer.has_selection
        doubt = self._doubt if self._doubt and self._doubt.moment == buffer.moment else None
        self._spaced_at = self._doubt = None
        if is_spaced and character == " ":
            return
        (start, end), before = buffer.selection, buffer.around_cursor[0][-_REACH:]
        closes = is_spaced and _closes(character, before)
        takes_space = closes or (is_spaced and _joins(character, before))
        if character == "\n" or (before.endswith(" ") and character != " "):
            buffer.end_run()  # undo goes a word at a time
        if takes_space:
            start = start[0], start[1] - 1
        added = " " * (closes and moves_space_on and character not in _TAKE_NO_SPACE)
        buffer.replace(start, end, character + added, "typing")
        if added:
            self._spaced_at = buffer.moment
        elif is_spaced and character in _DOUBTFUL and not (closes and character == "'"):
            self._doubt = _Doubt(buffer.moment, start, is_apart=not takes_space)
        elif doubt and character != "\n":
            self._review(doubt)

    def _review(self, doubt: _Doubt) -> None:
        buffer, (line, column) = self._buffer, doubt.mark
        text = buffer.text(doubt.mark, buffer.cursor)
        belongs_apart = _belongs_apart(text)
        if belongs_apart is None:
            self._doubt = doubt._replace(moment=buffer.moment)
        elif belongs_apart and not doubt.is_apart:
            buffer.replace(doubt.mark, buffer.cursor, f" {text}", "typing")
        elif doubt.is_apart and not belongs_apart:
            buffer.replace((line, column - 1), buffer.cursor, text, "typing")
