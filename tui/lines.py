"""A widget that shows prepared lines, and repaints only those that changed."""

from collections.abc import Iterable

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from ngram_tui.printable import printable

Line = list[tuple[str, str]]  # pieces of plain text, each with the name of its look

_LOOKS = "plain strong muted faint accent good warn key ghost phrase cursor selected strip marked"
_LOOKS += " strip-key marked-key doubt changed"


def fitted(text: str, width: int, keep_end: bool = False) -> str:
    text, width = printable(text), max(width, 1)
    if cell_len(text) > width and keep_end:
        end = set_cell_size(text[::-1], width - 1)[::-1]
        is_whole = text.endswith(f" {end}")
        text = "…" + end[0 if is_whole else max(end.find(" "), 0) :]  # whole words, if one fits
    elif cell_len(text) > width:
        text = set_cell_size(text, width - 1) + "…"
    return set_cell_size(text, width)


def width_of(line: Line) -> int:
    return sum(cell_len(text) for text, _ in line)


def heading(title: str, note: str, width: int) -> Line:
    note = note if cell_len(title + note) + 3 <= width else ""
    rule = "─" * (width - cell_len(title + note) - 1 - bool(note))
    return [(title, "strong"), (f" {rule}{' ' * bool(note)}", "faint"), (note, "muted")]


def button(command: str, line: Line) -> Line:
    """The same pieces, marked so that `clicked` can name the command for a click on them."""
    return [(text, f"{look}@{command}") for text, look in line]


def clicked(event: events.Click) -> str:
    return str(event.style.meta.get("command", ""))


class Lines(Widget):
    """Text is never parsed as markup here. The stylesheet gives each look its style."""

    COMPONENT_CLASSES = {f"look--{name}" for name in _LOOKS.split()}
    ALLOW_SELECT = False

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.lines: list[Line] = []
        self._looks: dict[str, Style] = {}

    def draw(self) -> Iterable[Line]:
        return self.lines

    def redraw(self) -> None:
        if not (self.size.width and self.display):
            return
        old, self.lines = self.lines, list(self.draw())
        width, rows = self.size.width, range(max(len(old), len(self.lines)))
        if changed := [row for row in rows if old[row : row + 1] != self.lines[row : row + 1]]:
            self.refresh(*[Region(0, row, width, 1) for row in changed])

    def on_resize(self) -> None:
        self.redraw()

    def notify_style_update(self) -> None:
        self._looks.clear()
        super().notify_style_update()

    def _style(self, look: str) -> Style:
        if look not in self._looks:
            names, _, command = look.partition("@")
            style = self.get_component_rich_style(*(f"look--{name}" for name in names.split()))
            self._looks[look] = style + Style(meta={"command": command}) if command else style
        return self._looks[look]

    def render_line(self, y: int) -> Strip:
        line = self.lines[y] if y < len(self.lines) else []
        strip = Strip([Segment(text, self._style(look)) for text, look in line if text])
        return strip.adjust_cell_length(self.size.width, self._style("plain"))
