"""A page to read: some sections of two columns each."""

from collections.abc import Awaitable, Callable, Collection, Iterable

from rich.style import Style
from rich.table import Table
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Label, Static

from ngram_tui.printable import printable
from ngram_tui.tui.lines import clicked

# A row has two cells, and may then name the command that a click on it runs.
Sections = Iterable[tuple[str, Iterable[tuple[str, ...]]]]


class Page(ModalScreen[None]):
    def __init__(
        self,
        title: str,
        about: str,
        sections: Sections,
        keys: Collection[str],
        run: Callable[[str], Awaitable[None]] | None = None,
    ) -> None:
        """Any of `keys` closes the page, as Esc does."""
        super().__init__()
        self._title, self._about, self._sections, self._keys = title, about, sections, keys
        self._run = run

    async def take(self, event: events.Key | events.Paste) -> bool:
        if closes := isinstance(event, events.Key) and event.key in ("escape", "q", *self._keys):
            self.dismiss()
        return closes

    def on_click(self, event: events.Click) -> None:
        if self._run and self.is_active and (command := clicked(event)):
            self.dismiss()
            self.app.call_later(self._run, command)

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog") as page:
            page.border_title = Text(printable(self._title))
            page.border_subtitle = "↑ ↓ scroll · Esc closes"
            yield Label(Text(self._about))
            for title, rows in self._sections:
                table = Table.grid(padding=(0, 1))
                table.add_column(width=22, style="bold")
                for row in rows:
                    style = Style(meta={"command": row[2]}) if row[2:] else ""
                    table.add_row(*(Text.assemble((printable(cell), style)) for cell in row[:2]))
                yield Label(Text(printable(title)), classes="heading")
                yield Static(table)
