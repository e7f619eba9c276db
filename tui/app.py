"""The application: themes, the command palette, and keys in the order that they came."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from textual import events
from textual.app import App, SystemCommand
from textual.screen import Screen

from ngram_tui.editing.key_names import key_label
from ngram_tui.predictor import Predictor
from ngram_tui.storage.files.settings import Settings
from ngram_tui.storage.files.text_file import TextFile
from ngram_tui.tui.commands import COMMANDS
from ngram_tui.tui.themes import DARK, LIGHT
from ngram_tui.tui.writing_screen import WritingScreen


class NgramApp(App[None]):
    CSS_PATH = "app.tcss"
    TITLE = "ngram-tui"

    def __init__(
        self,
        predictor: Predictor,
        settings: Settings,
        opened: tuple[TextFile, str],
        is_private: bool = False,
    ) -> None:
        super().__init__()
        self._arguments = predictor, settings, opened, is_private
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        self.theme = settings.theme if settings.theme in self.available_themes else DARK.name

    def get_default_screen(self) -> WritingScreen:
        self.writing = WritingScreen(*self._arguments)
        return self.writing

    async def on_event(self, event: events.Event) -> None:
        # Textual passes keys through several queues, where those of one burst overtake each other.
        # Here they are still in order, so a screen with a `take` method carries them out at once.
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            screen = self.screen
            take = getattr(screen, "take", None)
            is_wanted = isinstance(event, events.Key) or screen is self.writing
            if take and is_wanted and await take(event):
                self.app_focus = True
                if self.screen not in (screen, self.writing):
                    await self.screen.wait_for_refresh()  # so that the next key finds it ready
                return
        await super().on_event(event)

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        for command in COMMANDS if screen is self.writing else ():
            if command.key != self.COMMAND_PALETTE_BINDING:
                run = partial(self.writing.run_command, command)
                yield SystemCommand(command.title, key_label(command.key), run)

    async def action_quit(self) -> None:
        while self.screen is not self.writing:
            await self.pop_screen()
        self.writing.files.quit()

    def on_unmount(self) -> None:
        """However the app ends, unsaved text is in its recovery copy first."""
        self.writing.files.keep_copy()
        self.writing.files.safekeeping.wait()
