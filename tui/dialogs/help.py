"""The list of every key and command."""

from rich.table import Table
from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Label, Static

from ngram_tui.editing import keys
from ngram_tui.editing.commands import GROUPS
from ngram_tui.editing.key_names import key_label

_ABOUT = (
    "Faint text after the cursor is a suggestion. Accepting it adds a space, which punctuation "
    "takes back. The panel shows why it was made: the model tries the last few words as a history, "
    "and backs off to fewer when it has not seen them."
)


class HelpScreen(ModalScreen[None]):
    def __init__(self, accept_key: str) -> None:
        super().__init__()
        self._accept_label = key_label(accept_key)

    async def take(self, event: events.Key | events.Paste) -> bool:
        if closes := isinstance(event, events.Key) and event.key in ("escape", "f1", "q"):
            self.dismiss()
        return closes

    def compose(self) -> ComposeResult:
        extras = {
            "Suggestions": [
                (self._accept_label, "Take the ghost"),
                ("Click", "Take any candidate"),
            ],
            "Editing": keys.HELP,
        }
        with VerticalScroll(classes="dialog") as page:
            page.border_title, page.border_subtitle = "Help", "↑ ↓ scroll · Esc closes"
            yield Label(_ABOUT)
            for title, commands in GROUPS.items():
                table = Table.grid()
                table.add_column(width=24, style="bold")
                rows = [(key_label(each.key) or "in the palette", each.title) for each in commands]
                for row in extras.get(title, []) + rows:
                    table.add_row(*row)
                yield Label(title, classes="heading")
                yield Static(table)
