"""The main screen: draws a session, and turns keys into its commands."""

import inspect
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult, SystemCommand
from textual.containers import Container
from textual.screen import Screen

from ngram_tui.editing import keys
from ngram_tui.editing.commands import BY_NAME, IN_PALETTE, ON_THE_TEXT
from ngram_tui.editing.menu import Menu
from ngram_tui.editing.session import Session
from ngram_tui.notices import tell
from ngram_tui.tui import bars
from ngram_tui.tui.dialogs import preferences
from ngram_tui.tui.dialogs.files import FileDialogs
from ngram_tui.tui.dialogs.models import ModelDialogs
from ngram_tui.tui.editor.view import Editor
from ngram_tui.tui.lines import clicked
from ngram_tui.tui.menu import MenuView
from ngram_tui.tui.panel.view import PANEL_BESIDE, Panel
from ngram_tui.tui.status_bar import StatusBar

if TYPE_CHECKING:
    from ngram_tui.tui.benchmark.screen import BenchmarkScreen
    from ngram_tui.tui.editor.find_bar import FindBar

_FIELD_COMMANDS = ("select_all", "copy", "cut", "paste")  # a text field has its own
_WHILE_IN_A_FIELD = {"palette", *(each.name for each in IN_PALETTE)}.difference(
    _FIELD_COMMANDS, ON_THE_TEXT
)


class WritingScreen(Screen[None]):
    HORIZONTAL_BREAKPOINTS = [
        (0, "-tiny"),
        (40, "-narrow"),
        (PANEL_BESIDE, "-medium"),
        (116, "-wide"),
    ]
    VERTICAL_BREAKPOINTS = [(0, "-low"), (16, "-tall")]
    COMMAND_NAMES = frozenset(BY_NAME)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.editor, self.panel = Editor(session), Panel(session)
        self.menu = Menu(session)
        self._menu_view = MenuView(self.menu, self.COMMAND_NAMES)
        self._header = StatusBar(
            "header", lambda width: bars.header(session, self._activity, width)
        )
        self._footer = StatusBar("footer", lambda _: bars.footer(session, self.menu))
        self._find_bar: FindBar | None = None
        self._benchmark: BenchmarkScreen | None = None
        self._activity = ""

    def compose(self) -> ComposeResult:
        yield self._header
        with Container(id="page"):
            yield self.editor
            yield self.panel
        yield self._menu_view
        yield self._footer

    def on_mount(self) -> None:
        for notices in self.query("ToastRack"):  # they get rows of their own, and cover nothing
            self.move_child(notices, before=self._menu_view)
        self.set_focus(self.editor)
        self.actions = self._actions()
        self.session.on_change(self._draw)
        self.session.on_late_evidence = partial(self.call_later, self.session.take_late_evidence)
        self._draw()
        self.call_after_refresh(self.session.start_proofreading)

    def _actions(self) -> dict[str, Callable[[], object]]:
        """What each command does, by its name."""
        app, session = self.app, self.session
        files, models = FileDialogs(app, session), ModelDialogs(app, session, self._show_activity)
        return {
            **{
                name: partial(action, session, self.editor) for name, action in keys.ACTIONS.items()
            },
            "hide": self._escape,
            "menu": self._toggle_menu,
            "select": self.menu.toggle_selecting,
            "marks": self.menu.list_marks,
            "forget": models.forget,
            "save": files.save,
            "save_as": files.save_as,
            "open": files.open,
            "new": files.new,
            "private": session.toggle_private,
            "copy_and_quit": files.copy_and_quit,
            "quit": files.quit,
            "cancel": files.cancel,
            "words": self._open_words,
            "snippet": self._make_snippet,
            "copy": self._copy,
            "cut": partial(self._copy, cut=True),
            "paste": lambda: session.paste(app.clipboard),
            "find": self._open_find,
            "replace": partial(self._open_find, replace=True),
            "setup": partial(self._open_setup, models),
            "method": models.choose_method,
            "model": models.choose_model,
            "language": models.choose_language,
            "second_language": models.add_language,
            "default_language": models.keep_language,
            "sentences": models.choose_sentences,
            "transformer": models.toggle_transformer,
            "benchmark": self._open_benchmark,
            "talk": partial(app.run_action, "talk"),
            "palette": app.action_command_palette,
            "panel_view": self.panel.switch_view,
            "arithmetic": self._open_arithmetic,
            "help": self._open_help,
            **preferences.actions(app, session),
        }

    def _draw(self) -> None:
        self.panel.set_class(not self.session.settings.panel, "-hidden")
        for widget in (self.panel, self.editor, self._header):
            widget.redraw()
        self._draw_menu()

    def _draw_menu(self) -> None:
        self._menu_view.show(self.size.width)
        self.set_class(self.menu.is_open, "-menu")
        self.editor.label_with_digits(self.menu.is_open and not self.menu.lists_marks)
        self._footer.redraw()

    def on_screen_suspend(self) -> None:
        self.add_class("-covered")  # the screen in front shows the messages now

    def on_screen_resume(self) -> None:
        self.remove_class("-covered")

    def on_resize(self) -> None:
        self._draw_menu()

    def _toggle_menu(self) -> None:
        self.set_focus(self.editor)
        (self.menu.close if self.menu.is_open else self.menu.open)()

    async def on_click(self, event: events.Click) -> None:
        if (name := clicked(event)) in BY_NAME:
            is_in_menu = self.menu.is_open and name != "menu"
            await self.run_command(self.menu.choose(BY_NAME[name]) if is_in_menu else name)
        elif self.menu.lists_marks:
            self.menu.take(name, name, event.time)
            self._draw_menu()
        else:
            self.menu.close()
            self._draw_menu()

    def _show_activity(self, activity: str) -> None:
        self._activity = activity
        self._header.redraw()

    async def take(self, event: events.Key | events.Paste) -> bool:
        """Carry out a key or a paste. False leaves it to the field that has the focus."""
        if self.focused not in (self.editor, None):
            self.menu.note_key_elsewhere(getattr(event, "key", ""), event.time)
            return await self._take_in_field(event)
        if isinstance(event, events.Paste):
            self.menu.close()
            self.session.paste(event.text)
            return True
        self.session.offers.late.withdraw_unseen()
        name = self.menu.take(event.key, event.character, event.time)
        if name is None:
            name = self._type_or_name(event.key, event.character)
        elif not name:
            self._draw_menu()
        if name:
            await self.run_command(name)
        return True

    def _type_or_name(self, key: str, character: str | None) -> str:
        return keys.type_or_name(self.session, key, character)

    async def _take_in_field(self, event: events.Key | events.Paste) -> bool:
        if self._find_bar and self._find_bar.take(event):
            return True
        if isinstance(event, events.Paste):
            return False
        name = self.session.keymap.look_up(event.key, event.character).command
        if name in _WHILE_IN_A_FIELD:
            await self.run_command(name)
        return name in _WHILE_IN_A_FIELD

    def commands(self) -> Iterator[SystemCommand]:
        for each in IN_PALETTE:
            keys_shown = self.session.keymap.all_labels(each.name)
            yield SystemCommand(each.title, keys_shown, partial(self.run_command, each.name))

    async def run_command(self, name: str) -> None:
        if inspect.iscoroutine(result := self.actions[name]()):
            await result
        self._draw_menu()

    def _copy(self, cut: bool = False) -> None:
        buffer = self.session.buffer
        if buffer.has_selection:
            self.app.copy_to_clipboard(self.session.draft.copy())
            if cut:
                self.session.delete(*buffer.selection)

    def _escape(self) -> None:
        if self._find_bar and self._find_bar.display:
            self._find_bar.display = False
            self.set_focus(self.editor)
        else:
            self.session.dismiss()

    async def _open_find(self, replace: bool = False) -> None:
        from ngram_tui.tui.editor.find_bar import FindBar

        if self._find_bar is None:
            self._find_bar = FindBar(self.session)
            await self.mount(self._find_bar, before=self._footer)
        bar = self._find_bar
        bar.display = True
        bar.sought.select_all()
        self.set_focus(bar.replacement if replace and self.focused is bar.sought else bar.sought)

    def _open_help(self) -> None:
        from ngram_tui.tui.dialogs.help import help_page

        self.app.push_screen(help_page(self.session.keymap, self.run_command))

    def _open_arithmetic(self) -> None:
        from ngram_tui.tui.dialogs.help import arithmetic_page

        if page := arithmetic_page(self.session):
            self.app.push_screen(page)
        else:
            tell("No word is marked.")

    def _open_setup(self, models: ModelDialogs) -> None:
        from ngram_tui.tui.setup.screen import SetupScreen

        self.app.push_screen(SetupScreen(self.session, models))

    def _open_words(self) -> None:
        from ngram_tui.tui.dialogs.words import WordsScreen

        self.app.push_screen(WordsScreen(self.session))

    def _make_snippet(self) -> None:
        from ngram_tui.tui.dialogs.words import make_snippet

        make_snippet(self.app, self.session)

    def _open_benchmark(self) -> None:
        from ngram_tui.tui.benchmark.screen import BenchmarkScreen

        # It is kept, with its results, for as long as the model is.
        if self._benchmark and self._benchmark.model is not self.session.offers.pack.model:
            self.app.uninstall_screen(self._benchmark)
            self._benchmark.remove()
            self._benchmark = None
        if not self._benchmark:
            self._benchmark = BenchmarkScreen(self.session)
            self.app.install_screen(self._benchmark, "benchmark")
        self.app.push_screen(self._benchmark)
