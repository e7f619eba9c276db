"""The find and replace bar."""

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Input, Label

from ngram_tui.editing import search
from ngram_tui.editing.session import Session
from ngram_tui.tui.fields import type_into

_KEYS = "Enter next · ↑ back · Tab other field · ^L replace all · Esc close"


class FindBar(Vertical):
    def __init__(self, session: Session) -> None:
        super().__init__(id="find")
        self._session = session
        self.sought = Input(placeholder="Find", compact=True, select_on_focus=False)
        self.replacement = Input(placeholder="Replace with", compact=True, select_on_focus=False)
        self._last_sought = ""
        self._note = Label(_KEYS, classes="hint", markup=False)

    def compose(self) -> ComposeResult:
        with Horizontal():
            yield self.sought
            yield self.replacement
        yield self._note

    def _report(self, note: str = "") -> None:
        self._note.update(f"{note} · {_KEYS}" if note else _KEYS)

    def take(self, event: events.Key | events.Paste) -> bool:
        """Carry out a key at once, to keep a burst in order. False leaves it to the field."""
        field = self.replacement if self.screen.focused is self.replacement else self.sought
        edit, sought, new = self._session.edit, self.sought.value, self.replacement.value
        if isinstance(event, events.Paste):
            type_into(field, event)
        elif event.key in ("tab", "shift+tab"):
            self.screen.set_focus(self.replacement if field is self.sought else self.sought)
        elif event.key == "enter" and field is self.replacement:
            self._report("" if edit(search.replace_one, sought, new) else "No more")
        elif event.key in ("enter", "down", "up"):
            self._find(-1 if event.key == "up" else 1)
        elif event.key == "ctrl+l":
            self._report(f"Replaced {edit(search.replace_all, sought, new):,}")
        elif not type_into(field, event):
            return False
        self.on_input_changed()
        return True

    def on_input_changed(self) -> None:
        if self.sought.value != self._last_sought:
            self._last_sought = self.sought.value
            self._find(0)

    def _find(self, step: int) -> None:
        is_found = self._session.edit(search.find, self.sought.value, step)
        self._report("" if is_found or not self.sought.value else "Not found")
