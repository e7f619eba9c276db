"""Opening, saving and leaving a document, so that no text is lost on the way."""

import gc
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ngram_tui.editing.background import Safekeeping
from ngram_tui.editing.buffer import Buffer
from ngram_tui.errors import ChangedOnDiskError, EncodingError, SaveError, SourceError
from ngram_tui.storage.files import locations, recovery
from ngram_tui.storage.files.text_file import TextFile, load
from ngram_tui.storage.model.recognise import is_model
from ngram_tui.tui.dialogs.prompts import ask, ask_path, choose, tell

if TYPE_CHECKING:
    from ngram_tui.tui.writing_screen import WritingScreen

Then = Callable[[], object]


def _nothing() -> None:
    """After an ordinary save, writing goes on."""


class Files:
    def __init__(self, screen: "WritingScreen", is_private: bool) -> None:
        self._screen, self._writer, self.is_private = screen, screen.writer, is_private
        self.safekeeping = Safekeeping(lambda message: tell(screen.app, message, is_fault=True))
        self.file = TextFile()
        self._saved_version = self._kept_version = 0
        self._not_theirs: list[str] = []  # paragraphs that saving will not learn

    @property
    def is_changed(self) -> bool:
        return self._writer.buffer.version != self._saved_version

    @property
    def name(self) -> str:
        return self.file.path.name if self.file.path else "Untitled"

    def show(self, file: TextFile, text: str, is_start: bool = False) -> None:
        """Put a document in the editor, with any unsaved text that an earlier run left of it."""
        self.safekeeping.discard()
        self.file = file
        self._writer.open(Buffer(text))
        self._saved_version = self._kept_version = 0
        self._not_theirs = self._writer.buffer.lines.copy()
        if not self.is_private and (file.path or is_start):
            self._recover(is_start)
        self._screen.update()
        gc.freeze()  # or else each full collection would walk a long document's counts

    def _recover(self, is_start: bool) -> None:
        copies = recovery.abandoned()
        wanted = self.file.path.resolve() if self.file.path else None
        matching = [copy for copy in copies if copy[1].path == wanted] or (
            copies if not wanted else []
        )
        if matching and (draft := self.safekeeping.adopt(matching[0][0])):
            copies.remove(matching[0])
            self.file, text = draft
            if not wanted and self.file.path:
                try:
                    self._writer.open(Buffer(load(self.file.path, self.file.codec)[1]))
                    self._not_theirs = self._writer.buffer.lines.copy()
                except SourceError:
                    self._not_theirs = Buffer(text).lines
            self._writer.buffer.restore(text)
            self._kept_version = self._writer.buffer.version
            tell(
                self._screen.app,
                f"Recovered unsaved text of {self.name}. Ctrl+S keeps it; Ctrl+Z drops it.",
            )
        if copies and is_start:
            names = ", ".join(file.path.name if file.path else "Untitled" for _, file in copies)
            tell(
                self._screen.app,
                f"Unsaved text is also waiting in: {names}. Run ngram-tui with no file.",
            )

    def keep_copy(self) -> None:
        version = self._writer.buffer.version
        if version != self._kept_version and not self.is_private:
            self._kept_version = version
            if self.is_changed:
                self.safekeeping.keep(self.file, self._writer.buffer.raw)
            else:
                self.safekeeping.discard()

    def toggle_private(self) -> None:
        self.is_private = not self.is_private
        self.safekeeping.discard()
        self._kept_version = self._saved_version
        if not self.is_private:
            self._not_theirs = self._writer.buffer.lines.copy()
        message = (
            "Private: nothing is written but the document."
            if self.is_private
            else "Learning again."
        )
        tell(self._screen.app, message)

    def leave(self, then: Then) -> None:
        """Go on once changes are saved or knowingly dropped."""
        if self.is_changed:
            choices: dict[str, Then] = {
                "Save": partial(self.save, then),
                "Discard the changes": then,
                "Cancel": _nothing,
            }
            choose(self._screen.app, f"{self.name} has unsaved changes.", choices)
        else:
            then()

    def quit(self) -> None:
        def end() -> None:
            self._saved_version = self._writer.buffer.version
            self.safekeeping.discard()
            self._screen.app.exit()

        self.leave(end)

    def new(self) -> None:
        self.leave(lambda: self.show(TextFile(), ""))

    def open(self) -> None:
        self.leave(lambda: ask_path(self._screen.app, "Open which file?", self._open))

    def _open(self, path: Path, encoding: str = "utf-8") -> None:
        app = self._screen.app
        try:
            self.show(*load(path, encoding))
        except EncodingError:
            ask(
                app,
                f"{path} is not {encoding}. Its encoding?",
                partial(self._open, path),
                "windows-1252",
            )
        except SourceError as error:
            tell(app, str(error), is_fault=True)

    def save(self, then: Then = _nothing) -> None:
        if self.file.path:
            self._write(self.file, then)
        else:
            self.save_as(then)

    def save_as(self, then: Then = _nothing, file: TextFile | None = None) -> None:
        def write(path: Path) -> None:
            digest = self.file.digest if path == self.file.path else None
            self._write(replace(file or self.file, path=path, digest=digest), then)

        ask_path(self._screen.app, "Save as", write, str(self.file.path or ""))

    def _write(self, file: TextFile, then: Then, overwrite: bool = False) -> None:
        assert file.path
        elsewhere: dict[str, Then] = {
            "Save elsewhere": partial(self.save_as, then, file),
            "Cancel": _nothing,
        }
        try:
            if overwrite and is_model(file.path):
                raise SaveError(f"{file.path} is a model.")
            saved = file.save(self._writer.buffer.raw, overwrite)
        except ChangedOnDiskError as error:
            force = partial(self._write, file, then, overwrite=True)
            choose(self._screen.app, str(error), elsewhere | {"Overwrite it": force})
        except SaveError as error:
            if error.needs_utf8:
                converted = replace(file, codec="utf-8", has_mark=False)
                elsewhere["Save elsewhere"] = partial(self.save_as, then, converted)
                elsewhere = {
                    "Use UTF-8 for this file": partial(self._write, converted, then, overwrite)
                } | elsewhere
            choose(self._screen.app, f"{error} Your text is still here.", elsewhere)
        else:
            self._after_saving(saved)
            then()

    def _after_saving(self, saved: TextFile) -> None:
        assert saved.path
        buffer, screen = self._writer.buffer, self._screen
        old_path, self.file = self.file.path, saved
        self._saved_version = self._kept_version = buffer.version
        buffer.end_run()
        self.safekeeping.discard()
        before, self._not_theirs = self._not_theirs, buffer.lines.copy()
        if not self.is_private:
            self.safekeeping.learn(saved.path, self._not_theirs, before, old_path)
            if not screen.settings.told_of_learning:
                screen.change_settings(told_of_learning=True)
                tell(
                    screen.app,
                    "Saving also learns the paragraphs that you wrote, into "
                    f"{locations.personal_model()}, which only you can read. F7 turns this off.",
                )
        screen.update()
