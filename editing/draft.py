"""The open text and its file, with all that is written beside it: recovery and learning."""

import gc

from ngram_tui.editing.background import Background
from ngram_tui.editing.buffer import Buffer
from ngram_tui.editing.learner import Learner
from ngram_tui.errors import SourceError
from ngram_tui.notices import tell
from ngram_tui.storage.files import recovery
from ngram_tui.storage.files.text_file import TextFile, load


class Draft:
    def __init__(self, is_private: bool) -> None:
        self.is_private = is_private
        self._recovery, self._background = recovery.Recovery(), Background()
        self._start(TextFile(), "")

    def _start(self, file: TextFile, text: str) -> None:
        self.file, self.buffer = file, Buffer(text)
        self._saved_version = self._kept_version = 0
        self._learner = Learner(file.path, self.buffer.lines.copy())

    @property
    def is_changed(self) -> bool:
        return self.buffer.version != self._saved_version

    def open(self, file: TextFile, text: str, is_start: bool) -> None:
        """With any unsaved text that an earlier run left of it."""
        self._background.later(self._recovery.discard)
        self._start(file, text)
        if not self.is_private and (file.path or is_start):
            self._recover(is_start)
        self.buffer.document.after("")
        gc.freeze()  # or else each full collection would walk a long document's counts

    def _recover(self, is_start: bool) -> None:
        self._background.wait()
        copies = recovery.abandoned()
        wanted = self.file.path.resolve() if self.file.path else None
        matching = [copy for copy in copies if copy[1].path == wanted] or ([] if wanted else copies)
        if matching and (found := self._recovery.adopt(matching[0][0])):
            copies.remove(matching[0])
            file, text = found
            if not wanted and file.path:
                try:
                    self._start(*load(file.path, file.codec))
                except SourceError:
                    self._learner = Learner(file.path, Buffer(text).lines)
            self.file = file
            self.buffer.restore(text)
            self._kept_version = self.buffer.version
            tell(f"Recovered unsaved text of {file.name}. Ctrl+S keeps it; Ctrl+Z drops it.")
        if copies and is_start:
            names = ", ".join(file.name for _, file in copies)
            tell(f"Unsaved text is also waiting in: {names}. Run ngram-tui with no file.")

    def keep_copy(self) -> None:
        if self.buffer.version != self._kept_version and not self.is_private:
            self._kept_version = self.buffer.version
            if self.is_changed:
                self._background.later(self._recovery.keep, self.file, self.buffer.raw)
            else:
                self._background.later(self._recovery.discard)

    def abandon(self) -> None:
        """Count the text as saved, so that no copy of it stays."""
        self._saved_version = self._kept_version = self.buffer.version
        self._background.later(self._recovery.discard)

    def save(self, file: TextFile, overwrite: bool) -> None:
        self.file = file.save(self.buffer.raw, overwrite)
        self.buffer.end_run()
        self.abandon()
        if not self.is_private:
            self._background.later(self._learner.saved, file.path, self.buffer.lines.copy())

    def toggle_private(self) -> None:
        self.is_private = not self.is_private
        self._background.later(self._recovery.discard)
        self._kept_version = self._saved_version
        self._learner = Learner(self.file.path, self.buffer.lines.copy())

    def settle(self) -> None:
        """Wait until the recovery copy and the personal model are up to date."""
        self.keep_copy()
        self._background.wait()

    def close(self) -> None:
        self.settle()
        self._recovery.release()
