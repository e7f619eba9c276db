"""The find and replace bar."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.message import Message
from textual.widgets import Input, Label

from ngram_tui.tui import search
from ngram_tui.tui.writer import Writer

_KEYS = "Enter or ↓ next · ↑ previous · Tab other field · Ctrl+L replace all · Esc close"


class FindBar(Vertical):
    BINDINGS = [
        Binding("down", "find(1)"),
        Binding("up", "find(-1)"),
        Binding("tab,shift+tab", "switch"),
        Binding("ctrl+l", "replace_all"),
    ]

    class Searched(Message):
        """The selection or the text has changed."""

    def __init__(self, writer: Writer) -> None:
        super().__init__(id="find")
        self._writer = writer
        self.sought = Input(placeholder="Find", compact=True)
        self.replacement = Input(placeholder="Replace with", compact=True)
        self._note = Label(_KEYS, classes="hint", markup=False)

    def compose(self) -> ComposeResult:
        with Horizontal():
            yield self.sought
            yield self.replacement
        yield self._note

    def _report(self, note: str = "") -> None:
        self._note.update(f"{note} · {_KEYS}" if note else _KEYS)
        self.post_message(self.Searched())

    def action_find(self, step: int) -> None:
        is_found = search.find(self._writer.buffer, self.sought.value, step)
        self._report("" if is_found or not self.sought.value else "Not found")

    def action_switch(self) -> None:
        self.screen.set_focus(self.replacement if self.sought.has_focus else self.sought)

    def action_replace_all(self) -> None:
        count = search.replace_all(self._writer.buffer, self.sought.value, self.replacement.value)
        self._report(f"Replaced {count:,}")

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.input is self.sought and self.display:
            self.action_find(0)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.input is self.sought:
            self.action_find(1)
        else:
            has_more = search.replace_one(
                self._writer.buffer, self.sought.value, self.replacement.value
            )
            self._report("" if has_more else "No more")
