"""The two ways of asking: for a line of text, and for one of a few choices."""

import os
from collections.abc import Callable
from pathlib import Path

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.suggester import Suggester
from textual.widgets import Input, Label, OptionList

from ngram_tui.printable import printable
from ngram_tui.tui.fields import type_into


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


class Ask(ModalScreen[None]):
    def __init__(
        self, question: str, then: Callable[[str], object], value: str, is_path: bool
    ) -> None:
        super().__init__()
        self._question, self._then = question, then
        suggester = _PathSuggester() if is_path else None
        shown = value if value.isprintable() else ""
        self._input = Input(shown, suggester=suggester, select_on_focus=False)

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Label(Text(printable(self._question)))
            yield self._input
            yield Label("Enter confirms · Esc cancels", classes="hint")

    def on_mount(self) -> None:
        self.set_focus(self._input)
        self._input.select_all()

    async def take(self, event: events.Key | events.Paste) -> bool:
        if isinstance(event, events.Paste):
            return type_into(self._input, event)
        answer = self._input.value.strip()
        if event.key == "escape":
            self.dismiss()
        elif event.key == "enter" and answer:
            self.dismiss()
            self._then(answer)
        elif event.key == "tab":
            self._input.action_cursor_right()
        else:
            return type_into(self._input, event)
        return True


class Choose(ModalScreen[None]):
    def __init__(self, question: str, choices: dict[str, Callable[[], object]]) -> None:
        super().__init__()
        self._question, self._choices = question, choices
        options = (Text.assemble((each[0], "underline"), each[1:]) for each in choices)
        self._list = OptionList(*options, compact=True)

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
        place, initials = self._list.highlighted or 0, [each[0].lower() for each in self._choices]
        if event.key == "escape":
            self.dismiss()
        elif event.key == "enter":
            self._choose(place)
        elif event.key in ("up", "down"):
            self._list.highlighted = (place + (1 if event.key == "down" else -1)) % len(initials)
        elif event.key.lower() in initials:
            # A letter only points: someone who types on without looking must not lose their text.
            self._list.highlighted = initials.index(event.key.lower())
        else:
            return False
        return True

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._choose(event.option_index)

    def _choose(self, place: int) -> None:
        if self.is_active:
            self.dismiss()
            list(self._choices.values())[place]()
