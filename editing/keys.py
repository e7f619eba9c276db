"""What each key does to the text."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from ngram_tui.editing import motions
from ngram_tui.editing.buffer import Buffer
from ngram_tui.editing.offer import SLOTS
from ngram_tui.editing.session import Session
from ngram_tui.predictor.document.document import Position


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


def _take(slot: int, session: Session) -> None:
    session.accept(session.offer.in_slot(slot))


ACTIONS: dict[str, Callable[[Session], object]] = {
    **{f"take_{slot + 1}": partial(_take, slot) for slot in range(SLOTS)},
    "take_phrase": lambda session: session.accept(session.offer.longest),
    "next_candidate": lambda session: session.mark_next(1),
    "previous_candidate": lambda session: session.mark_next(-1),
    "hide": Session.dismiss,
    "undo": lambda session: session.edit(Buffer.undo),
    "redo": lambda session: session.edit(Buffer.redo),
    "select_all": lambda session: session.edit(Buffer.select_all),
}


def press(session: Session, key: str, character: str | None, rows: Rows | None = None) -> bool:
    """Carry out a key that needs no dialog; False if it is none."""
    buffer, keymap, offer = session.buffer, session.keymap, session.offer
    name = keymap.command(key, character)
    unshifted = name or keymap.command(key.replace("shift+", ""))
    if offer.marked is not None and keymap.accepts(key, character):
        session.accept(offer.for_accept_key)
    elif name in ACTIONS:
        ACTIONS[name](session)
    elif name in ("left", "right") and buffer.has_selection:
        session.edit(Buffer.move, buffer.selection[name == "right"])
    elif unshifted in _MOTIONS:
        session.edit(Buffer.move, _MOTIONS[unshifted](buffer), not name)
    elif unshifted in _ROW_MOTIONS and rows:
        session.edit(Buffer.move, _ROW_MOTIONS[unshifted](rows), not name)
    elif unshifted in _DELETIONS:
        start, end = sorted((buffer.cursor, _DELETIONS[unshifted](buffer)))
        session.delete(
            start, end, unshifted if unshifted in ("delete_left", "delete_right") else None
        )
    elif unshifted == "new_line":
        session.new_line()
    elif name == "indent":
        # A Tab that was aimed at a ghost must not leave an invisible character, or eat a selection.
        is_in_text = session.is_suggesting and buffer.around_cursor[0].strip()
        if not (buffer.has_selection or (is_in_text and keymap.accepts(key, character))):
            session.type("\t")
    elif (
        not name
        and character
        and character >= " "
        and not key.startswith(("ctrl+", "alt+", "super+"))
    ):
        session.type(character)
    else:
        return False
    return True
