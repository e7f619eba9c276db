"""The list of every key and command."""

from rich.table import Table
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Label, Static

from ngram_tui.editing.commands import GROUPS
from ngram_tui.editing.keymap import Keymap, key_label

_ABOUT = (
    "Faint text after the cursor is a suggestion. Accepting it adds a space, which punctuation "
    "takes back. The panel shows why it was made: the model tries the last few words as a history, "
    "and backs off to fewer when it has not seen them. With Fewest keys, a digit takes a "
    "candidate; Esc before it, or Backspace after it, types the digit itself."
)


class HelpScreen(ModalScreen[None]):
    def __init__(self, keymap: Keymap) -> None:
        super().__init__()
        self._keymap = keymap

    async def take(self, event: events.Key | events.Paste) -> bool:
        if closes := isinstance(event, events.Key) and event.key in (
            "escape",
            "q",
            *self._keymap.keys("help"),
        ):
            self.dismiss()
        return closes

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog") as page:
            page.border_title, page.border_subtitle = "Help", "↑ ↓ scroll · Esc closes"
            yield Label(_ABOUT)
            for title, commands in GROUPS.items():
                table = Table.grid()
                table.add_column(width=24, style="bold")
                for each in commands:
                    keys = ", ".join(map(key_label, self._keymap.keys(each.name)[:2]))
                    table.add_row(Text(keys or "in the palette"), each.title)
                yield Label(title, classes="heading")
                yield Static(table)
