"""The two ways of asking: for a line of text, and for one of a few choices."""

import os
from collections.abc import Callable

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Input, Label, OptionList

from ngram_tui.errors import NgramError
from ngram_tui.printable import printable
from ngram_tui.tui.fields import type_into


class Ask(ModalScreen[None]):
    def __init__(
        self,
        question: str,
        then: Callable[[str], object],
        value: str,
        options: Callable[[str], dict[str, str]] | None = None,
        check: Callable[[str], object] = str,
    ) -> None:
        """`options` gives the answers that some typed text may lead to, each with a note.

        An answer that `check` refuses leaves the dialog open, so that no key lands in the text.
        """
        super().__init__()
        self._check = check
        self._question, self._then, self._options = question, then, options
        self._input = Input(value if value.isprintable() else "", select_on_focus=False)
        self._list = OptionList(compact=True)
        self._list.can_focus, self._list.display = False, False
        self._listed: list[str] = []
        self._listed_for: str | None = None

    def compose(self) -> ComposeResult:
        keys = "↑ ↓ choose · Tab completes · " * bool(self._options)
        with Vertical(classes="dialog"):
            yield Label(Text(printable(self._question)))
            yield self._input
            yield self._list
            yield Label(f"{keys}Enter confirms · Esc cancels", classes="hint")

    def on_mount(self) -> None:
        self.set_focus(self._input)
        self._input.select_all()
        self.on_input_changed()

    def on_input_changed(self) -> None:
        if self._options and self._input.value != self._listed_for:
            self._listed_for = self._input.value
            found = self._options(self._listed_for)
            self._listed, self._list.display = list(found), bool(found)
            self._list.set_options(
                Text.assemble(path, (f"  {note}", "dim")) for path, note in found.items()
            )
            self._list.highlighted = None

    def _fill(self, place: int) -> None:
        self._input.replace(self._listed[place], 0, len(self._input.value))

    def _confirm(self) -> None:
        """A listed folder is entered; only a second Enter takes it."""
        if (place := self._list.highlighted) is not None:
            self._fill(place)
            if self._input.value.endswith(os.sep):
                return
        if answer := self._input.value.strip():
            try:
                self._check(answer)
            except NgramError as error:
                self.query_one(".hint", Label).update(Text(printable(str(error)), "bold"))
                self._input.select_all()
                return
            self.dismiss()
            self._then(answer)

    def on_option_list_option_selected(self) -> None:
        self._confirm()

    async def take(self, event: events.Key | events.Paste) -> bool:
        key = event.key if isinstance(event, events.Key) else ""
        if key == "escape":
            self.dismiss()
        elif key == "enter":
            self._confirm()
        elif key in ("up", "down"):
            (self._list.action_cursor_up if key == "up" else self._list.action_cursor_down)()
        elif key == "tab":
            if self._listed:
                self._fill(self._list.highlighted or 0)
        elif not type_into(self._input, event):
            return False
        if self.is_active:
            self.on_input_changed()
        return True


class Choose(ModalScreen[None]):
    def __init__(self, question: str, choices: dict[str, Callable[[], object]], first: int) -> None:
        super().__init__()
        self._question, self._choices = question, choices
        options = (Text.assemble((each[0], "underline"), printable(each[1:])) for each in choices)
        self._list = OptionList(*options, compact=True)
        self._list.highlighted, self._typed = first, ""

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Label(Text(printable(self._question)))
            yield self._list
            yield Label("Arrows or a letter, then Enter · Esc cancels", classes="hint")

    def on_mount(self) -> None:
        self.set_focus(self._list)

    async def take(self, event: events.Key | events.Paste) -> bool:
        if isinstance(event, events.Paste):
            return True
        place = self._list.highlighted or 0
        if event.key == "escape":
            self.dismiss()
        elif event.key == "enter":
            self._choose(place)
        elif event.key in ("up", "down"):
            self._list.highlighted = (place + (1 if event.key == "down" else -1)) % len(
                self._choices
            )
        elif (found := self._spelled(event.key.lower(), place)) is not None:
            # A letter only moves the mark, so that typing on without looking cannot lose any text.
            self._list.highlighted = found
        else:
            return False
        return True

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._choose(event.option_index)

    def _spelled(self, letter: str, place: int) -> int | None:
        """The choice whose name goes on with a letter, or else the next that begins with it."""
        names = [name.lower() for name in self._choices]
        for typed, first in (self._typed + letter, place + (not self._typed)), (letter, place + 1):
            for at in (*range(first, len(names)), *range(first)):
                if len(letter) == 1 and names[at].startswith(typed):
                    self._typed = typed
                    return at
        return None

    def _choose(self, place: int) -> None:
        if self.is_active:
            self.dismiss()
            list(self._choices.values())[place]()
