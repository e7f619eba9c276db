"""The open text and its file, with all that is written beside it: recovery and learning."""

import gc
from collections.abc import Callable
from dataclasses import replace

from ngram_tui.editing.background import Background
from ngram_tui.editing.buffer import Buffer, Span
from ngram_tui.editing.learner import Learner
from ngram_tui.errors import SourceError
from ngram_tui.notices import tell
from ngram_tui.storage.files import recovery
from ngram_tui.storage.files.atomic import remove_leftovers
from ngram_tui.storage.files.locations import real
from ngram_tui.storage.files.sensitive import holds_secrets
from ngram_tui.storage.files.text_file import TextFile, load


class Draft:
    def __init__(self, is_private: bool, key_of: Callable[[str], str]) -> None:
        self._is_private_by_choice, self._key_of = is_private, key_of
        self._recovery = recovery.Recovery()
        # Apart, so that no recovery copy waits behind a long change to the personal model.
        self._copying, self.learning = Background(), Background()
        self._start(TextFile(), "")

    def _start(self, file: TextFile, text: str) -> None:
        self._file, self.buffer = file, Buffer(text)
        self._copied: Span | None = None
        self.has_secrets = holds_secrets(file.path)
        self._saved_version = self._kept_version = 0
        self._recovered: tuple[int, TextFile] | None = None  # the undo step, and the file it knew
        # As last opened, or saved outside private mode.
        self._public_lines = self.buffer.lines.copy()
        self._learner = Learner(file.path, self._public_lines)

    @property
    def file(self) -> TextFile:
        """Recovered text belongs to the file as it then was, until that step is undone."""
        if self._recovered and self.buffer.begins_with(self._recovered[0]):
            return self._recovered[1]
        return self._file

    @property
    def is_changed(self) -> bool:
        is_nothing = not self.file.path and self.buffer.lines == [""]
        return self.buffer.version != self._saved_version and not is_nothing

    @property
    def is_private(self) -> bool:
        return self._is_private_by_choice or self.has_secrets

    def open(self, file: TextFile, text: str, is_start: bool) -> None:
        """With any unsaved text that an earlier run left of it."""
        self._copying.later(self._recovery.discard)
        self._start(file, text)
        if file.path:
            self._copying.later(remove_leftovers, file.path)
        if file.path or is_start:
            self._recover(is_start)
        gc.freeze()  # or else each full collection would walk all that start-up has made

    def _recover(self, is_start: bool) -> None:
        self._copying.wait()
        copies = recovery.abandoned()
        wanted = real(self._file.path) if self._file.path else None
        matching = [copy for copy in copies if copy[1].path == wanted] or ([] if wanted else copies)
        if matching and self._is_private_by_choice:
            tell(f"Unsaved text of {matching[0][1].name} is waiting. Open it outside private mode.")
            return
        if matching and (copy := self._recovery.adopt(matching[0][0])):
            copies.remove(matching[0])
            self._restore(copy, is_loaded=bool(wanted))
        if copies and is_start:
            names = ", ".join(file.name for _, file in copies)
            tell(f"Unsaved text is also waiting in: {names}. Run ngram-tui with no file.")

    def _restore(self, copy: recovery.Copy, is_loaded: bool) -> None:
        if copy.file.path and not is_loaded:
            try:
                self._start(*load(copy.file.path, copy.file.codec))
            except SourceError as error:
                # There is nothing to undo to, and saving must ask before it overwrites the file.
                self._start(replace(copy.file, digest=None), copy.text)
                self._saved_version = -1
                tell(f"Recovered unsaved text of {copy.file.name}. {error}")
                return
        self._learner.private_lines = copy.private_lines
        self.buffer.restore(copy.text)
        self._kept_version = self.buffer.version
        self._recovered = self.buffer.version, copy.file
        save, undo = (self._key_of(name) or name.capitalize() for name in ("save", "undo"))
        advice = f"{save} keeps it; {undo} drops it."
        if self._file.digest not in (None, copy.file.digest):
            advice = f"The file has changed since, and {undo} shows it as it is now."
        tell(f"Recovered unsaved text of {copy.file.name}. {advice}")

    def copy(self) -> str:
        """The selected text, for the clipboard."""
        self._copied = self.buffer.span(*self.buffer.selection)
        return self._copied.text

    def paste(self, text: str) -> None:
        """Text that was copied here keeps its line ends. Other text gets the file's usual ones."""
        if self._copied and self._copied.text == Span.of(text).text:
            self.buffer.paste(self._copied)
        elif text:
            self.buffer.replace(*self.buffer.selection, text)

    def keep_copy(self) -> None:
        if self.buffer.version != self._kept_version and not self.is_private:
            self._kept_version = self.buffer.version
            if self.is_changed:
                parts, private_lines = self.buffer.snapshot(), self._learner.private_lines
                self._copying.later(self._recovery.keep, self.file, parts, private_lines)
            else:
                self._copying.later(self._recovery.discard)

    def abandon(self) -> None:
        """Count the text as saved, so that no copy of it stays."""
        self._saved_version = self._kept_version = self.buffer.version
        self._copying.later(self._recovery.discard)

    def save(self, file: TextFile, overwrite: bool) -> None:
        previous, self._file = self.file.path, file.save(self.buffer.raw, overwrite)
        self._recovered = None
        self.has_secrets |= file.path != previous and holds_secrets(file.path)
        self.buffer.end_run()
        self.abandon()
        if not self.is_private:
            self._public_lines = self.buffer.lines.copy()
            self.learning.later(self._learner.saved, file.path, self._public_lines)

    def toggle_private(self) -> None:
        if self.is_private:
            self._learner.keep_private(self.buffer.lines, self._public_lines)
            self._is_private_by_choice = self.has_secrets = False
            self._kept_version = self._saved_version
        else:
            self._is_private_by_choice = True
            self._copying.later(self._recovery.discard)

    def settle(self) -> None:
        """Wait until the recovery copy and the personal model are up to date."""
        self.keep_copy()
        self._copying.wait()
        self.learning.wait()

    def close(self) -> None:
        self.settle()
        self._recovery.release()
