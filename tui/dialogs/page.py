"""A page to read: some sections of two columns each."""

from collections.abc import Collection, Iterable

from rich.table import Table
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Label, Static

from ngram_tui.printable import printable

Sections = Iterable[tuple[str, Iterable[tuple[str, str]]]]


class Page(ModalScreen[None]):
    def __init__(self, title: str, about: str, sections: Sections, keys: Collection[str]) -> None:
        """Any of `keys` closes the page, as Esc does."""
        super().__init__()
        self._title, self._about, self._sections, self._keys = title, about, sections, keys

    async def take(self, event: events.Key | events.Paste) -> bool:
        if closes := isinstance(event, events.Key) and event.key in ("escape", "q", *self._keys):
            self.dismiss()
        return closes

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog") as page:
            page.border_title = Text(printable(self._title))
            page.border_subtitle = "↑ ↓ scroll · Esc closes"
            yield Label(Text(self._about))
            for title, rows in self._sections:
                table = Table.grid(padding=(0, 1))
                table.add_column(width=20, style="bold")
                for row in rows:
                    table.add_row(*(Text(printable(cell)) for cell in row))
                yield Label(Text(printable(title)), classes="heading")
                yield Static(table)
