"""The two ways of asking: for a line of text, and for one of a few choices."""

import os
from pathlib import Path

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.suggester import Suggester
from textual.widgets import Input, Label, OptionList
from textual.widgets.option_list import Option

from ngram_tui.printable import printable


class _PathSuggester(Suggester):
    def __init__(self) -> None:
        super().__init__(use_cache=False, case_sensitive=True)

    async def get_suggestion(self, value: str) -> str | None:
        folder, start = os.path.split(value)
        try:
            names = sorted(path.name for path in Path(folder).expanduser().iterdir())
        except (OSError, RuntimeError, ValueError):
            return None
        found = (name for name in names if start and name.startswith(start) and name.isprintable())
        return next((value + name[len(start) :] for name in found), None)


class Ask(ModalScreen[str | None]):
    """Gives None if cancelled."""

    BINDINGS = [("escape", "dismiss(None)", "Cancel"), ("tab", "complete", "Complete")]

    def __init__(self, question: str, value: str = "", is_path: bool = True) -> None:
        super().__init__()
        self._question = question
        suggester = _PathSuggester() if is_path else None
        self._input = Input(value if value.isprintable() else "", suggester=suggester)

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Label(Text(printable(self._question)))
            yield self._input
            yield Label("Enter confirms · Esc cancels", classes="hint")

    def on_mount(self) -> None:
        self.set_focus(self._input)

    def action_complete(self) -> None:
        self._input.action_cursor_right()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.value.strip() and self.is_current:
            self.dismiss(event.value.strip())


class Choose(ModalScreen[str | None]):
    """Gives the choice made, by Enter or a click; None if cancelled."""

    BINDINGS = [("escape", "dismiss(None)", "Cancel")]

    def __init__(self, question: str, *choices: str) -> None:
        super().__init__()
        self._question, self._choices = question, choices

    def compose(self) -> ComposeResult:
        options = [
            Option(Text.assemble((each[0], "underline"), each[1:])) for each in self._choices
        ]
        with Vertical(classes="dialog"):
            yield Label(Text(printable(self._question)))
            yield OptionList(*options, compact=True)
            yield Label("Arrows or a letter, then Enter · Esc cancels", classes="hint")

    def on_mount(self) -> None:
        self.set_focus(self.query_one(OptionList))

    def on_key(self, event: events.Key) -> None:
        # A letter only points: someone who types on without looking must not discard their text.
        initials = [choice[0].lower() for choice in self._choices]
        if event.key.lower() in initials:
            self.query_one(OptionList).highlighted = initials.index(event.key.lower())

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.is_current:
            self.dismiss(self._choices[event.option_index])
