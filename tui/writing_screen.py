"""The main screen: puts the editor, the panel and the bars together, and routes keys to them."""

import inspect
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.screen import Screen

from ngram_tui.editing.key_names import key_label
from ngram_tui.editing.session import ACCEPT_KEYS, Writer
from ngram_tui.errors import NgramError
from ngram_tui.predictor import Predictor
from ngram_tui.storage.files.settings import Settings
from ngram_tui.storage.files.text_file import TextFile
from ngram_tui.tui.commands import BY_KEY, FOOTER, Command
from ngram_tui.tui.dialogs.files import Files
from ngram_tui.tui.dialogs.models import Models
from ngram_tui.tui.dialogs.prompts import choose, tell
from ngram_tui.tui.editor import keys as editing_keys
from ngram_tui.tui.editor.view import Editor
from ngram_tui.tui.lines import Line
from ngram_tui.tui.panel.layout import fitted
from ngram_tui.tui.panel.view import Panel
from ngram_tui.tui.status_bar import Sides, StatusBar
from ngram_tui.tui.themes import DARK, LIGHT

if TYPE_CHECKING:
    from ngram_tui.tui.editor.find_bar import FindBar

_RECOVERY_SECONDS = 1
_FIELD_KEYS = ("ctrl+a", "ctrl+c", "ctrl+x", "ctrl+v")


class WritingScreen(Screen[None]):
    HORIZONTAL_BREAKPOINTS = [(0, "-tiny"), (60, "-narrow"), (104, "-wide")]

    def __init__(
        self,
        predictor: Predictor,
        settings: Settings,
        opened: tuple[TextFile, str],
        is_private: bool,
    ) -> None:
        super().__init__()
        self.settings, self._opened = settings, opened
        self.writer: Writer = Writer(predictor, settings, self._report_fault)
        self.files: Files = Files(self, is_private)
        self.models: Models = Models(self)
        self.editor, self.panel = Editor(self.writer), Panel(self.writer)
        self._bars = StatusBar("header", self._header), StatusBar("footer", self._footer)
        self._find_bar: FindBar | None = None
        self._activity = ""

    def compose(self) -> ComposeResult:
        yield self._bars[0]
        with Horizontal(id="page"):
            yield self.editor
            yield self.panel
        yield self._bars[1]

    def on_mount(self) -> None:
        self.set_focus(self.editor)
        self.panel.set_class(not self.settings.panel, "-hidden")
        self.files.show(*self._opened, is_start=True)
        self.set_interval(_RECOVERY_SECONDS, self.files.keep_copy)

    def _header(self, width: int) -> Sides:
        files, room = self.files, max(width // 4, 8)
        left: Line = [(fitted(files.name, room).rstrip(), "strong")]
        left.append(
            (" ● unsaved", "warn")
            if files.is_changed
            else (" saved" * bool(files.file.digest), "muted")
        )
        if files.is_private:
            left += [("  ", "plain"), (" PRIVATE ", "warn cursor")]
        model = f"{fitted(self.models.name, room).rstrip()} · "
        right = [(model, "muted"), (self.writer.predictor.method, "accent")]
        return [left, [(f"  {self._activity}", "warn")]], right

    def _footer(self, width: int) -> Sides:
        buffer = self.writer.buffer
        hints = [(self.writer.accept_key, "accept"), *FOOTER]
        items = [
            [(key_label(key).replace("Ctrl+", "^"), "key"), (f" {text}  ", "muted")]
            for key, text in hints
        ]
        words = f"{buffer.words:,} word{'s' * (buffer.words != 1)}"
        counts = f"{words} · {max(buffer.keys_saved, 0):,} keys saved"
        return items, [(counts, "muted")]

    def update(self) -> None:
        self.writer.predict()
        self.panel.redraw()
        self.editor.show_cursor()
        for bar in self._bars:
            bar.redraw()

    def show_activity(self, activity: str) -> None:
        self._activity = activity
        self._bars[0].redraw()

    def _report_fault(self, error: Exception) -> None:
        cause = str(error) if isinstance(error, NgramError) else f"{error!r}."
        tell(self.app, f"Suggestions have stopped: {cause} You can go on typing and saving.", True)

    async def take(self, event: events.Key | events.Paste) -> bool:
        """Carry out a key or a paste. False leaves it to the field that has the focus."""
        is_editing = self.focused in (self.editor, None)
        if isinstance(event, events.Paste):
            if is_editing:
                self.paste(event.text)
                self.update()
        elif is_editing and editing_keys.press(self.editor, event.key, event.character):
            self.update()
        elif not is_editing and self._find_bar and self._find_bar.press(event):
            return True
        elif event.key in BY_KEY and (is_editing or event.key not in _FIELD_KEYS):
            await self.run_command(BY_KEY[event.key])
            return True
        return is_editing

    async def run_command(self, command: Command) -> None:
        if inspect.iscoroutine(result := command.run(self)):
            await result
        self.update()

    def on_editor_clicked(self) -> None:
        self.update()

    def on_find_bar_searched(self) -> None:
        self.update()

    def on_panel_picked(self, message: Panel.Picked) -> None:
        self.writer.accept(message.slot)
        self.update()

    def copy(self, cut: bool = False) -> None:
        buffer = self.writer.buffer
        if buffer.has_selection:
            self.app.copy_to_clipboard(buffer.text(*buffer.selection))
            if cut:
                self.writer.delete(*buffer.selection)

    def paste(self, text: str) -> None:
        if text:
            self.writer.buffer.replace(*self.writer.buffer.selection, text)

    def escape(self) -> None:
        if self._find_bar and self._find_bar.display:
            self._find_bar.display = False
            self.set_focus(self.editor)
        else:
            self.writer.dismiss()

    async def open_find(self, replace: bool = False) -> None:
        from ngram_tui.tui.editor.find_bar import FindBar

        if self._find_bar is None:
            self._find_bar = FindBar(self.writer)
            await self.mount(self._find_bar, before=self._bars[1])
        bar = self._find_bar
        bar.display = True
        bar.sought.select_all()
        self.set_focus(bar.replacement if replace and self.focused is bar.sought else bar.sought)

    def open_help(self) -> None:
        from ngram_tui.tui.dialogs.help import HelpScreen

        self.app.push_screen(HelpScreen(self.writer.accept_label))

    def open_benchmark(self) -> None:
        from ngram_tui.tui.benchmark.screen import BenchmarkScreen

        self.app.push_screen(
            BenchmarkScreen(self.writer.predictor, "\n".join(self.writer.buffer.lines))
        )

    def change_settings(self, **changes: str | bool) -> None:
        for name, value in changes.items():
            setattr(self.settings, name, value)
        if not self.files.is_private:
            with suppress(OSError):  # the choice still holds for this run
                Settings.store(**changes)

    def toggle(self, name: str) -> None:
        self.change_settings(**{name: not getattr(self.settings, name)})
        self.panel.set_class(not self.settings.panel, "-hidden")
        self.writer.predictor.allow_profanity(self.settings.allow_profanity)
        if name != "panel":
            state = "on" if getattr(self.settings, name) else "off"
            tell(self.app, f"{name.removeprefix('allow_').capitalize()} {state}.")

    def toggle_theme(self) -> None:
        self.app.theme = LIGHT.name if self.app.current_theme.dark else DARK.name
        self.change_settings(theme=self.app.theme)

    def choose_accept_key(self) -> None:
        def use(key: str) -> None:
            self.change_settings(accept_key=key)
            self.update()

        choose(
            self.app,
            "Which key accepts the ghost?",
            {key_label(key): partial(use, key) for key in ACCEPT_KEYS},
        )
