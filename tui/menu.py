"""Draws the menu under the text, which stays in sight."""

from collections.abc import Container, Iterator

from ngram_tui.editing.commands import GROUPS, MARKS, MOVING, TYPING, Command
from ngram_tui.editing.menu import Menu
from ngram_tui.editing.offers.offer import SLOTS
from ngram_tui.tui.lines import Line, Lines, button, heading, width_of

# The menu's rows, and the groups of commands in each. Any other group goes under "More".
_ROWS: dict[str, tuple[str, ...]] = {
    "File": ("Files",),
    "Edit": ("Editing", TYPING),
    "Move": (MOVING,),
    "Spell": ("Spelling",),
    "Speak": ("Speech",),
}
_ROWS["More"] = tuple(title for title in GROUPS if all(title not in row for row in _ROWS.values()))
_ENTRIES = {
    row: [each for title in titles for each in GROUPS[title] if each.letter]
    for row, titles in _ROWS.items()
}
_TITLE = max(map(len, _ENTRIES)) + 2
_CELL = max(len(each.menu) for entries in _ENTRIES.values() for each in entries) + 3


def _mark_rows(width: int) -> Iterator[Line]:
    yield heading("Marks", "a letter types its mark · Esc closes", width)
    cells = [
        button(letter, [(f" {letter} ", "strip-key"), (f" {mark}  ", "strong")])
        for letter, mark in MARKS.items()
    ]
    across = max(width // width_of(cells[0]), 1)
    for first in range(0, len(cells), across):
        yield [piece for cell in cells[first : first + across] for piece in cell]


class MenuView(Lines):
    def __init__(self, menu: Menu, names: Container[str]) -> None:
        """`names` are those of the commands that work on this screen."""
        super().__init__("menu")
        self._menu = menu
        self._entries = {
            row: [each for each in entries if each.name in names]
            for row, entries in _ENTRIES.items()
        }
        self.display = False

    def show(self, width: int) -> None:
        """The height follows the content, so the screen gives its width before any layout."""
        self.display = self._menu.is_open
        if self.display:
            self.lines = list(self._rows(width - self.styles.padding.width))
            self.styles.height = len(self.lines)
            self.refresh()

    def _entry(self, command: Command) -> Line:
        is_on = command.name == "select" and self._menu.selects
        label = f" {command.menu[2:]}".ljust(_CELL - 3)
        pieces = [
            (f" {command.letter} ", "strip-key"),
            (label, "good strong" if is_on else "plain"),
        ]
        return button(command.name, pieces)

    def _rows(self, width: int) -> Iterator[Line]:
        if self._menu.lists_marks:
            yield from _mark_rows(width)
            return
        yield heading("Menu", f"a letter runs it · 1–{SLOTS} take a word · Esc closes", width)
        # A narrow screen has no room for the groups' titles.
        lead = _TITLE if width >= _TITLE + 3 * _CELL else 0
        rows = self._entries
        groups = rows if lead else {"": [each for row in rows.values() for each in row]}
        across = max((width - lead + 1) // _CELL, 1)
        for title, entries in groups.items():
            for first in range(0, len(entries), across):
                row: Line = [(("" if first else title).ljust(lead), "muted")]
                for command in entries[first : first + across]:
                    row += self._entry(command)
                yield row
