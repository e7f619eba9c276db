"""The writing screen, with a conversation for its text and phrases in place of its panel."""

from collections.abc import Callable, Iterator
from functools import partial

from textual import events
from textual.app import ComposeResult, SystemCommand
from textual.containers import Horizontal

from ngram_tui.editing import keys
from ngram_tui.editing.commands import BY_NAME
from ngram_tui.editing.session import Session
from ngram_tui.editing.talk import keys as talk_keys
from ngram_tui.editing.talk.board import keep_built_in
from ngram_tui.editing.talk.conversation import Conversation
from ngram_tui.notices import tell
from ngram_tui.storage.files import locations
from ngram_tui.tui.dialogs.files import FileDialogs
from ngram_tui.tui.dialogs.page import Page
from ngram_tui.tui.lines import clicked
from ngram_tui.tui.status_bar import StatusBar
from ngram_tui.tui.talk import views
from ngram_tui.tui.talk.large_screen import LargeScreen
from ngram_tui.tui.writing_screen import WritingScreen

# The editor's other commands are about its document or its settings, which talk mode leaves alone.
_SHARED = {
    *keys.ACTIONS,
    "hide",
    "menu",
    "marks",
    "select",
    "copy",
    "cut",
    "paste",
    "palette",
    "private",
}


class TalkScreen(WritingScreen):
    COMMAND_NAMES = frozenset({*_SHARED, "read_aloud", "talk", "quit", "help"})

    session: Conversation

    def __init__(self, writing: Session) -> None:
        super().__init__(talk := Conversation(writing))
        self.editor = view = views.ConversationView(talk)
        self._board = views.BoardView(talk)
        self._speakers = view.speakers
        self._header = StatusBar("header", lambda _: views.header(talk))
        self._footer = StatusBar("footer", lambda _: views.footer(talk, self.menu))

    def compose(self) -> ComposeResult:
        yield self._header
        with Horizontal(id="conversation"):
            yield self._speakers
            yield self.editor
        yield self._board
        yield self._menu_view
        yield self._footer

    def on_mount(self) -> None:
        speaker = self.session.writing.speaker
        speaker.on_change = partial(self.call_later, self._draw)
        speaker.prepare(self.session.predictor.language)
        self.session.refresh()

    def on_unmount(self) -> None:
        self.session.writing.speaker.on_change = lambda: None
        self.session.close()

    def _actions(self) -> dict[str, Callable[[], object]]:
        talk, editors = self.session, super()._actions()
        refuse = partial(tell, "That command works in the editor. Esc Esc y goes there.")
        return {
            **{name: action if name in _SHARED else refuse for name, action in editors.items()},
            "indent": lambda: None,
            "say_again": talk.say_again_or_stop,
            "read_aloud": talk.say_again_or_stop,
            "show_large": self._show_large,
            "their_words": talk.switch_speaker,
            "open_phrases": talk.open_phrases,
            "edit_phrases": self._leave_for_phrases,
            "talk": self.app.pop_screen,
            "quit": partial(self.app.call_later, self.app.action_quit),
            "help": self._open_help,
        }

    def _type_or_name(self, key: str, character: str | None) -> str:
        return talk_keys.type_or_name(self.session, key, character)

    def _draw(self) -> None:
        for widget in (self.editor, self._board, self._header):
            widget.redraw()
        self._draw_menu()

    def commands(self) -> Iterator[SystemCommand]:
        for name, (shown, title) in talk_keys.COMMANDS.items():
            yield SystemCommand(title, shown, partial(self.run_command, name))

    async def on_click(self, event: events.Click) -> None:
        """The writing screen's own handler takes the clicks on the editor's commands."""
        name = clicked(event)
        if name.startswith(views.BOARD_KEY):
            self.session.open_phrases()
            self._type_or_name(name[-1], name[-1])
        elif name in talk_keys.COMMANDS and name not in BY_NAME:
            await self.run_command(name)

    def _open_help(self) -> None:
        about = "Type a line, and Enter says it. A digit takes the word or sentence beside it."
        self.app.push_screen(Page("Talk", about, [("Keys", talk_keys.COMMANDS.values())], ()))

    def _show_large(self) -> None:
        if text := self.session.line.strip() or self.session.last_said:
            self.app.clear_notifications()  # they would cover the letters
            self.app.push_screen(LargeScreen(text))
        else:
            tell("There is no line to show yet.")

    def _leave_for_phrases(self) -> None:
        writing = self.session.writing
        if writing.change_own_words(keep_built_in):
            writing.draft.learning.wait()
            self.app.pop_screen()
            FileDialogs(self.app, writing).open_path(locations.phrases_file())
