"""The find and replace bar."""

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Button, Input, Label

from ngram_tui.editing import search
from ngram_tui.editing.session import Session
from ngram_tui.tui.fields import type_into

_KEYS = "Enter next · ↑ back · Tab moves on · Esc close"


class FindBar(Vertical):
    def __init__(self, session: Session) -> None:
        super().__init__(id="find")
        self._session = session
        self.sought = Input(placeholder="Find", compact=True, select_on_focus=False)
        self.replacement = Input(placeholder="Replace with", compact=True, select_on_focus=False)
        self._all = Button("Replace all", compact=True)
        self._last_sought = ""
        self._note = Label(_KEYS, classes="hint", markup=False)

    def compose(self) -> ComposeResult:
        with Horizontal():
            yield self.sought
            yield self.replacement
            yield self._all
        yield self._note

    def _report(self, note: str = "") -> None:
        self._note.update(f"{note} · {_KEYS}" if note else _KEYS)

    def take(self, event: events.Key | events.Paste) -> bool:
        """Carry out a key at once, to keep a burst in order. False leaves it to the field."""
        field = self.replacement if self.screen.focused is self.replacement else self.sought
        edit, sought, new = self._session.edit, self.sought.value, self.replacement.value
        is_on_button = self.screen.focused is self._all
        if isinstance(event, events.Paste):
            type_into(field, event)
        elif event.key in ("tab", "shift+tab"):
            stops = [self.sought, self.replacement, self._all]
            place = 2 if is_on_button else stops.index(field)
            self.screen.set_focus(stops[(place + (1 if event.key == "tab" else -1)) % len(stops)])
        elif event.key == "ctrl+l" or (is_on_button and event.key in ("enter", "space")):
            self.on_button_pressed()
        elif event.key == "enter" and field is self.replacement:
            self._report("" if edit(search.replace_one, sought, new) else "No more")
        elif event.key in ("enter", "down", "up"):
            self._find(-1 if event.key == "up" else 1)
        elif not type_into(field, event):
            return False
        self.on_input_changed()
        return True

    def on_button_pressed(self) -> None:
        count = self._session.edit(search.replace_all, self.sought.value, self.replacement.value)
        self._report(f"Replaced {count:,}")

    def on_input_changed(self) -> None:
        if self.sought.value != self._last_sought:
            self._last_sought = self.sought.value
            self._find(0)

    def _find(self, step: int) -> None:
        is_found = self._session.edit(search.find, self.sought.value, step)
        self._report("" if is_found or not self.sought.value else "Not found")
