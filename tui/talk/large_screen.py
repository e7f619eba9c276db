"""One line on the whole screen, for the listener to read."""

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from ngram_tui.printable import printable
from ngram_tui.tui.lines import Line, Lines
from ngram_tui.tui.talk.large_letters import large


class _LargeText(Lines):
    def __init__(self, text: str) -> None:
        super().__init__("large")
        self._text = printable(text)

    def draw(self) -> list[Line]:
        """The text is also shown as typed, since the large letters have no accents."""
        width, height = self.size
        plain = [line.plain for line in Text(self._text).wrap(self.app.console, width)]
        rows = [*large(self._text, width, height - len(plain) - 1), *plain]
        lines: list[Line] = [[(_centred(row.rstrip("\n"), width), "strong")] for row in rows]
        lines = [*[[]] * ((height - 1 - len(lines)) // 2), *lines][: height - 1]
        lines += [[]] * (height - 1 - len(lines))
        return [*lines, [(_centred("Any key goes back.", width), "faint")]]


def _centred(text: str, width: int) -> str:
    return " " * ((width - cell_len(text)) // 2) + text


class LargeScreen(Screen[None]):
    def __init__(self, text: str) -> None:
        super().__init__()
        self._text = text

    def compose(self) -> ComposeResult:
        yield _LargeText(self._text)

    async def take(self, _: events.Key | events.Paste) -> bool:
        self.dismiss()
        return True

    def on_click(self) -> None:
        self.dismiss()
