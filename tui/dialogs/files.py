"""The questions around opening, saving and leaving a document, so that no text is lost."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from textual.app import App

from ngram_tui.editing.session import Session
from ngram_tui.errors import ChangedOnDiskError, EncodingError, SaveError, SourceError
from ngram_tui.notices import tell
from ngram_tui.storage.files.text_file import TextFile, load
from ngram_tui.storage.model.recognise import is_model
from ngram_tui.tui.dialogs.prompts import ask, ask_path, choose

Then = Callable[[], object]


def _nothing() -> None:
    """After an ordinary save, writing goes on."""


class FileDialogs:
    def __init__(self, app: App[Any], session: Session) -> None:
        self._app, self._session, self._draft = app, session, session.draft

    def _leave(self, then: Then, without_saving: str = "Discard the changes") -> None:
        """Go on once changes are saved or knowingly dropped."""
        if self._draft.is_changed:
            choices: dict[str, Then] = {
                "Save": partial(self.save, then),
                without_saving: then,
                "Cancel": _nothing,
            }
            choose(self._app, f"{self._draft.file.name} has unsaved changes.", choices)
        else:
            then()

    def quit(self) -> None:
        if not self._draft.is_for_output:
            self._leave(self._end)
            return
        try:
            self._draft.file.encode(self._draft.buffer.raw)
        except SaveError as error:
            tell(str(error), is_fault=True)
            return
        if self._draft.file.path:
            self._leave(self._end, "Print it without saving")
        else:
            self._end()

    def cancel(self) -> None:
        give_up = partial(self._end, status=1)
        if self._draft.is_changed:
            choices: dict[str, Then] = {"Discard it": give_up, "Go on writing": _nothing}
            choose(self._app, "Cancel, and lose what you have written?", choices)
        else:
            give_up()

    def _end(self, last_words: str | None = None, status: int = 0) -> None:
        self._draft.abandon()
        self._app.exit(last_words, status)

    def copy_and_quit(self) -> None:
        """Not every terminal lets us copy, so text that has no file is also left on the screen."""
        from ngram_tui.editing.own_part import own_part

        buffer, draft = self._session.buffer, self._draft
        own = own_part(draft.file, buffer.lines)
        self._app.copy_to_clipboard(copied := "\n".join(own))
        said = (
            f"Copied {len(copied.split()):,} words to the clipboard, if this terminal allows that."
        )
        said += " The quoted mail was left out." * (own != buffer.lines)
        if draft.is_for_output:
            self.quit()
        elif draft.file.path or draft.is_private or buffer.private_lines:
            self._leave(partial(self._end, said))
        else:
            self._end("\n".join([*buffer.lines, "", said]))

    def new(self) -> None:
        self._leave(lambda: self._session.open(TextFile(), ""))

    def open(self) -> None:
        recent = self._session.settings.recent_files
        self._leave(lambda: ask_path(self._app, "Open which file?", self._open, recent=recent))

    def open_path(self, path: Path) -> None:
        self._leave(partial(self._open, path))

    def _open(self, path: Path, encoding: str = "utf-8") -> None:
        try:
            self._session.open(*load(path, encoding))
        except EncodingError:
            question = f"{path} is not {encoding}. Its encoding?"
            ask(self._app, question, partial(self._open, path), "windows-1252")
        except SourceError as error:
            tell(str(error), is_fault=True)

    def save(self, then: Then = _nothing) -> None:
        if self._draft.file.path:
            self._write(self._draft.file, then)
        else:
            self.save_as(then)

    def save_as(self, then: Then = _nothing, file: TextFile | None = None) -> None:
        current = self._draft.file

        def write(path: Path) -> None:
            digest = current.digest if path == current.path else None
            self._write(replace(file or current, path=path, digest=digest), then)

        ask_path(self._app, "Save as", write, str(current.path or ""))

    def _write(self, file: TextFile, then: Then, overwrite: bool = False) -> None:
        assert file.path
        elsewhere: dict[str, Then] = {
            "Save elsewhere": partial(self.save_as, then, file),
            "Cancel": _nothing,
        }
        try:
            if overwrite and is_model(file.path):
                raise SaveError(f"{file.path} is a model.")
            self._session.save(file, overwrite)
        except ChangedOnDiskError as error:
            force = partial(self._write, file, then, overwrite=True)
            choose(self._app, str(error), elsewhere | {"Overwrite it": force})
        except SaveError as error:
            if error.needs_utf8:
                converted = replace(file, codec="utf-8", has_byte_order_mark=False)
                elsewhere["Save elsewhere"] = partial(self.save_as, then, converted)
                elsewhere = {
                    "Use UTF-8 for this file": partial(self._write, converted, then, overwrite)
                } | elsewhere
            choose(self._app, f"{error} Your text is still here.", elsewhere)
        else:
            then()
