"""What each key does to the text."""

from collections.abc import Callable

from ngram_tui.editing import motions
from ngram_tui.predictor.document import Position
from ngram_tui.tui.editor.view import Editor

Motion = Callable[[Editor], Position]


def _by(step: Callable[[list[str], Position, bool], Position], by_word: bool = False) -> Motion:
    return lambda editor: step(editor.writer.buffer.lines, editor.writer.buffer.cursor, by_word)


def _paragraph_end(editor: Editor) -> Position:
    buffer = editor.writer.buffer
    line, column = buffer.cursor
    return (
        (line, len(buffer.lines[line]))
        if column < len(buffer.lines[line])
        else _by(motions.right)(editor)
    )


_MOTIONS: dict[str, Motion] = {
    "left": _by(motions.left),
    "right": _by(motions.right),
    **dict.fromkeys(("ctrl+left", "alt+left"), _by(motions.left, True)),
    **dict.fromkeys(("ctrl+right", "alt+right"), _by(motions.right, True)),
    "up": lambda editor: editor.rows_away(-1),
    "down": lambda editor: editor.rows_away(1),
    "pageup": lambda editor: editor.rows_away(2 - max(editor.size.height, 3)),
    "pagedown": lambda editor: editor.rows_away(max(editor.size.height, 3) - 2),
    "home": lambda editor: editor.row_edge(is_end=False),
    **dict.fromkeys(("end", "ctrl+e"), lambda editor: editor.row_edge(is_end=True)),
    "ctrl+home": lambda _: (0, 0),
    "ctrl+end": lambda editor: editor.writer.buffer.document.end,
}
_DELETIONS: dict[str, Motion] = {
    "backspace": _by(motions.left),
    **dict.fromkeys(("delete", "ctrl+d"), _by(motions.right)),
    **dict.fromkeys(("ctrl+w", "ctrl+backspace", "alt+backspace"), _by(motions.left, True)),
    **dict.fromkeys(("ctrl+delete", "alt+delete"), _by(motions.right, True)),
    "ctrl+u": lambda editor: (editor.writer.buffer.cursor[0], 0),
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


def press(editor: Editor, key: str, character: str | None) -> bool:
    """Carry out an editing key; False if it is none."""
    writer, buffer = editor.writer, editor.writer.buffer
    plain = key.replace("shift+", "")
    if key == writer.accept_key and writer.ghost:
        writer.accept()
    elif plain in _MOTIONS:
        if key in ("left", "right") and buffer.has_selection:
            buffer.move(buffer.selection[key == "right"])
        else:
            buffer.move(_MOTIONS[plain](editor), select=plain != key)
    elif plain in _DELETIONS:
        start, end = sorted((buffer.cursor, _DELETIONS[plain](editor)))
        writer.delete(start, end, plain if plain in ("backspace", "delete") else None)
    elif plain == "enter":
        writer.type("\n")
    elif key == "tab":
        # A Tab that was aimed at a ghost must not leave an invisible character, or eat a selection.
        may_be_aimed = (
            writer.accept_key == key and writer.is_suggesting and buffer.around_cursor[0].strip()
        )
        if not (may_be_aimed or buffer.has_selection):
            writer.type("\t")
    elif character and character >= " " and not key.startswith(("ctrl+", "alt+", "super+")):
        writer.type(character)
    else:
        return False
    return True
