"""What each key does to the text."""

from collections.abc import Callable
from typing import Protocol

from ngram_tui.editing import motions
from ngram_tui.editing.buffer import Buffer
from ngram_tui.editing.session import Session
from ngram_tui.predictor.document import Position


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
    **dict.fromkeys(("ctrl+left", "alt+left"), _by(motions.left, True)),
    **dict.fromkeys(("ctrl+right", "alt+right"), _by(motions.right, True)),
    "ctrl+home": lambda _: (0, 0),
    "ctrl+end": lambda buffer: buffer.document.end,
}
_ROW_MOTIONS: dict[str, Callable[[Rows], Position]] = {
    "up": lambda rows: rows.rows_away(-1),
    "down": lambda rows: rows.rows_away(1),
    "pageup": lambda rows: rows.rows_away(-rows.page),
    "pagedown": lambda rows: rows.rows_away(rows.page),
    "home": lambda rows: rows.row_edge(is_end=False),
    **dict.fromkeys(("end", "ctrl+e"), lambda rows: rows.row_edge(is_end=True)),
}
_DELETIONS: dict[str, Motion] = {
    "backspace": _by(motions.left),
    **dict.fromkeys(("delete", "ctrl+d"), _by(motions.right)),
    **dict.fromkeys(("ctrl+w", "ctrl+backspace", "alt+backspace"), _by(motions.left, True)),
    **dict.fromkeys(("ctrl+delete", "alt+delete"), _by(motions.right, True)),
    "ctrl+u": lambda buffer: (buffer.cursor[0], 0),
    "ctrl+k": _paragraph_end,
}

HELP = [
    ("Arrows, Home, End", "Move; with Shift, select"),
    ("Ctrl+Left, Ctrl+Right", "Move by word"),
    ("PgUp, PgDn", "Move by screen"),
    ("Ctrl+Home, Ctrl+End", "Go to the start or the end"),
    ("Ctrl+W, Ctrl+Delete", "Delete a word to the left or right"),
    ("Ctrl+U, Ctrl+K", "Delete to the paragraph's start or end"),
]


def press(session: Session, key: str, character: str | None, rows: Rows | None = None) -> bool:
    """Carry out an editing key; False if it is none."""
    buffer, plain = session.buffer, key.replace("shift+", "")
    if key == session.accept_key and session.offer.ghost:
        session.accept(session.offer.in_slot(0))
    elif key in ("left", "right") and buffer.has_selection:
        session.edit(Buffer.move, buffer.selection[key == "right"])
    elif plain in _MOTIONS:
        session.edit(Buffer.move, _MOTIONS[plain](buffer), plain != key)
    elif plain in _ROW_MOTIONS and rows:
        session.edit(Buffer.move, _ROW_MOTIONS[plain](rows), plain != key)
    elif plain in _DELETIONS:
        start, end = sorted((buffer.cursor, _DELETIONS[plain](buffer)))
        session.delete(start, end, plain if plain in ("backspace", "delete") else None)
    elif plain == "enter":
        session.type("\n")
    elif key == "tab":
        # A Tab that was aimed at a ghost must not leave an invisible character, or eat a selection.
        may_be_aimed = (
            session.accept_key == key and session.is_suggesting and buffer.around_cursor[0].strip()
        )
        if not (may_be_aimed or buffer.has_selection):
            session.type("\t")
    elif character and character >= " " and not key.startswith(("ctrl+", "alt+", "super+")):
        session.type(character)
    else:
        return False
    return True
