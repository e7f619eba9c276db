"""The application: themes, notices, the command palette, and keys in the order that they came."""

import os
from collections.abc import Iterable
from contextlib import ExitStack
from typing import Any

from textual import events
from textual.app import App, SystemCommand
from textual.driver import Driver
from textual.screen import Screen

from ngram_tui import notices
from ngram_tui.editing.bounce import BounceFilter
from ngram_tui.editing.session import Session
from ngram_tui.storage.files.text_file import TextFile
from ngram_tui.tui.fields import one_line
from ngram_tui.tui.signals import on_fatal_signals
from ngram_tui.tui.themes import CONTRAST, DARK, THEMES
from ngram_tui.tui.writing_screen import WritingScreen

_FAULT_SECONDS, _LEAST_SECONDS, _CHARACTERS_A_SECOND = 12, 3, 25


class NgramApp(App[str]):
    CSS_PATH = "app.tcss"
    TITLE = "ngram-tui"

    def __init__(
        self,
        session: Session,
        opened: tuple[TextFile, str],
        early_notices: Iterable[tuple[str, bool]] = (),
        line: int | None = None,
        sets_up: bool = False,
        talks: bool = False,
    ) -> None:
        """`early_notices` came before there was a screen. The app's result is text to print."""
        super().__init__()
        self.session, self._opened, self._early_notices = session, opened, early_notices
        self._line, self._sets_up, self._talks = line, sets_up, talks
        self._bounces = BounceFilter()
        self._until_exit = ExitStack()
        for each in THEMES.values():
            self.register_theme(each)
        theme = session.settings.theme
        self.theme = theme if theme in self.available_themes else DARK.name

    def watch_theme(self, name: str) -> None:
        self.set_class(name == CONTRAST.name, "-contrast")

    def get_driver_class(self) -> type[Driver]:
        if os.name != "posix":
            return super().get_driver_class()
        from ngram_tui.tui import terminal

        return terminal.Driver

    def on_load(self) -> None:
        if not self.is_headless:
            on_fatal_signals(self._leave)

    async def on_mount(self) -> None:
        if self._sets_up:
            self.writing.call_later(self.writing.run_command, "setup")
        elif self._talks:
            self.action_talk()

    def _leave(self, status: int) -> None:
        self.session.draft.keep_copy()
        self.exit(return_code=status)

    def get_default_screen(self) -> WritingScreen:
        self._until_exit.enter_context(notices.heard_by(self._show_notice))
        for notice in self._early_notices:
            self._show_notice(*notice)
        self.session.open(*self._opened, is_start=True, line=self._line)
        self.writing = WritingScreen(self.session)
        return self.writing

    def _show_notice(self, message: str, is_fault: bool) -> None:
        if is_fault:
            self.notify(message, severity="error", timeout=_FAULT_SECONDS, markup=False)
        else:
            seconds = _LEAST_SECONDS + len(message) / _CHARACTERS_A_SECOND
            self.notify(message, timeout=seconds, markup=False)

    async def on_event(self, event: events.Event) -> None:
        # Textual passes keys through several queues, where those of one burst overtake each other.
        # Here they are still in order, so a screen with a `take` method carries them out at once.
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            if isinstance(event, events.Key) and await self._intercept(event):
                return
            screen = self.screen
            take = getattr(screen, "take", None)
            if take and await take(event):
                self.app_focus = True
                if self.screen not in (screen, self.writing):
                    await self.screen.wait_for_refresh()  # so that the next key finds it ready
                return
            if isinstance(event, events.Paste):
                event.text = one_line(event.text)
        await super().on_event(event)

    async def _intercept(self, event: events.Key) -> bool:
        """Drop a bounced key, and let Esc, Esc reach the menu from under any number of dialogs."""
        host: Any = next(each for each in reversed(self.screen_stack) if hasattr(each, "menu"))
        is_bounce = self._bounces.is_bounce(event.key, event.time, self.session.settings.bounce)
        if is_bounce and not (event.key == "escape" and host.menu.wants_quick_escape(event.time)):
            return True
        if self.screen is host:
            return False
        if event.key == "escape" and host.menu.is_half_open:
            await self._return_to(host)
            return False
        host.menu.note_key_elsewhere(event.key, event.time)
        if event.key == "escape" and not hasattr(self.screen, "take"):
            await self._leave_screen()  # at once, so that the next key finds it gone
            return True
        return False

    async def _leave_screen(self) -> None:
        await getattr(self.screen, "action_leave", self.pop_screen)()

    async def _return_to(self, screen: Screen[Any]) -> None:
        while self.screen is not screen:
            await self._leave_screen()

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        return getattr(screen, "commands", tuple)()

    def action_talk(self) -> None:
        from ngram_tui.tui.talk.screen import TalkScreen

        self.push_screen(TalkScreen(self.session))

    async def action_quit(self) -> None:
        await self._return_to(self.writing)
        self.writing.actions["quit"]()

    def on_unmount(self) -> None:
        """However the app ends, unsaved text is in its recovery copy first."""
        self._until_exit.close()
        self.session.close()
