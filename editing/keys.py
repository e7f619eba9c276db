"""What each key does to the text."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from ngram_tui.editing import commit_message, motions, spelling_commands
from ngram_tui.editing.buffer import Buffer
from ngram_tui.editing.commands import WITH_SHIFT
from ngram_tui.editing.offers.offer import SLOTS
from ngram_tui.editing.read_aloud import read_aloud
from ngram_tui.editing.session import Session
from ngram_tui.notices import tell
from ngram_tui.predictor.document.document import Position

_CHORDS = ("ctrl+", "alt+", "super+")


class Rows(Protocol):
    """How the text is laid out on a screen."""

    @property
    def page(self) -> int: ...

    def rows_away(self, by: int) -> Position: ...

    def row_edge(self, is_end: bool) -> Position: ...


Motion = Callable[[Buffer], Position]


def _by(step: Callable[[list[str], Position, bool], Position], by_word: bool = False) -> Motion:
    return lambda buffer: step(buffer.lines, buffer.cursor, by_word)


def _paragraph_end(buffer: Buffer) -> Position:
    end = buffer.cursor[0], len(buffer.lines[buffer.cursor[0]])
    return end if buffer.cursor < end else motions.right(buffer.lines, end)


_MOTIONS: dict[str, Motion] = {
    "left": _by(motions.left),
    "right": _by(motions.right),
    "word_left": _by(motions.left, True),
    "word_right": _by(motions.right, True),
    "text_start": lambda _: (0, 0),
    "text_end": lambda buffer: buffer.document.end,
}
_ROW_MOTIONS: dict[str, Callable[[Rows], Position]] = {
    "up": lambda rows: rows.rows_away(-1),
    "down": lambda rows: rows.rows_away(1),
    "page_up": lambda rows: rows.rows_away(-rows.page),
    "page_down": lambda rows: rows.rows_away(rows.page),
    "row_start": lambda rows: rows.row_edge(is_end=False),
    "row_end": lambda rows: rows.row_edge(is_end=True),
}
_DELETIONS: dict[str, Motion] = {
    "delete_left": _MOTIONS["left"],
    "delete_right": _MOTIONS["right"],
    "delete_word_left": _MOTIONS["word_left"],
    "delete_word_right": _MOTIONS["word_right"],
    "delete_to_start": lambda buffer: (buffer.cursor[0], 0),
    "delete_to_end": _paragraph_end,
}


def _take(slot: int, session: Session, _: Rows | None) -> None:
    session.accept(session.offer.in_slot(slot))


def _move(name: str, selects: bool, session: Session, rows: Rows | None) -> None:
    buffer = session.buffer
    if name in ("left", "right") and buffer.has_selection and not selects:
        session.edit(Buffer.move, buffer.selection[name == "right"])
    elif name in _MOTIONS:
        session.edit(Buffer.move, _MOTIONS[name](buffer), selects)
    elif rows:
        session.edit(Buffer.move, _ROW_MOTIONS[name](rows), selects)


def _delete(name: str, session: Session, _: Rows | None) -> None:
    start, end = sorted((session.buffer.cursor, _DELETIONS[name](session.buffer)))
    session.delete(start, end, name if name in ("delete_left", "delete_right") else None)


def _indent(session: Session, _: Rows | None) -> None:
    if not session.buffer.has_selection:  # a Tab that was aimed at a ghost must not eat a selection
        session.type("\t")


def _wrap(session: Session, _: Rows | None) -> None:
    if not session.edit(commit_message.wrap, session.draft.file.name):
        tell("The cursor is in no paragraph. A subject, a comment or a trailer is not wrapped.")


# Every command that needs no dialog. A screen adds the others to this table.
ACTIONS: dict[str, Callable[[Session, Rows | None], object]] = {
    "accept": lambda session, _: session.accept(session.offer.for_accept_key),
    **{f"take_{slot + 1}": partial(_take, slot) for slot in range(SLOTS)},
    "take_phrase": lambda session, _: session.accept(session.offer.longest),
    "next_candidate": lambda session, _: session.mark_next(1),
    "previous_candidate": lambda session, _: session.mark_next(-1),
    "hide": lambda session, _: session.dismiss(),
    "change_word": lambda session, _: session.change_word(),
    "mend": lambda session, _: spelling_commands.mend(session),
    "next_doubt": lambda session, _: spelling_commands.step_to_doubt(session, 1),
    "previous_doubt": lambda session, _: spelling_commands.step_to_doubt(session, -1),
    "keep_word": lambda session, _: spelling_commands.keep_word(session),
    "undo": lambda session, _: session.edit(Buffer.undo),
    "redo": lambda session, _: session.edit(Buffer.redo),
    "select_all": lambda session, _: session.edit(Buffer.select_all),
    "select_sentence": lambda session, _: session.edit(
        motions.select_sentence, session.offers.pack.language
    ),
    "new_line": lambda session, _: session.new_line(),
    "indent": _indent,
    "read_aloud": lambda session, _: read_aloud(session),
    "wrap": _wrap,
    **{name: partial(_move, name, False) for name in (*_MOTIONS, *_ROW_MOTIONS)},
    **{WITH_SHIFT[name]: partial(_move, name, True) for name in (*_MOTIONS, *_ROW_MOTIONS)},
    **{name: partial(_delete, name) for name in _DELETIONS},
}


def type_or_name(session: Session, key: str, character: str | None) -> str:
    """Type a key that is text. For any other, return the command that it now stands for, if any."""
    name, accepts = session.keymap.look_up(key, character)
    session.buffer.presses += not name or name in ACTIONS  # saving and the like cost no writing
    if accepts and session.offer.marked is not None:
        return "accept"
    is_in_text = name == "indent" and session.buffer.around_cursor[0].strip()
    if accepts and is_in_text and session.is_suggesting:
        return ""  # a Tab that was aimed at a ghost must not leave an invisible character
    if not name and character and character >= " " and not key.startswith(_CHORDS):
        session.type(character)
    return name


def press(session: Session, key: str, character: str | None, rows: Rows | None = None) -> bool:
    """Carry out a key with no screen. Return False if its command needs one."""
    name = type_or_name(session, key, character)
    if name in ACTIONS:
        ACTIONS[name](session, rows)
    return not name or name in ACTIONS
