"""The open text and its file, with all that is written beside it: recovery and learning."""

import asyncio
import gc
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from ngram_tui.editing.background import Background
from ngram_tui.editing.buffer import Buffer
from ngram_tui.editing.clipboard import Clipboard
from ngram_tui.editing.learner import Learner
from ngram_tui.errors import SourceError
from ngram_tui.notices import tell
from ngram_tui.storage.files import recovery
from ngram_tui.storage.files.atomic import remove_leftovers
from ngram_tui.storage.files.locations import real
from ngram_tui.storage.files.sensitive import holds_secrets
from ngram_tui.storage.files.text_file import TextFile, load

_RECOVERY_SECONDS = 1  # from an edit to its recovery copy


class Draft:
    def __init__(self, is_private: bool, key_of: Callable[[str], str]) -> None:
        """`key_of` gives the key of a command, for messages."""
        self._is_private_by_choice, self._key_of = is_private, key_of
        self._recovery, self._clipboard = recovery.Recovery(), Clipboard()
        self.is_for_output = False  # whether quitting prints the text, for another program
        self._copy_timer: asyncio.TimerHandle | None = None
        # Each has a thread, so that no recovery copy waits behind a long change to the model.
        self._copying, self.learning = Background(), Background()
        self._start(TextFile(), "")

    def _start(self, file: TextFile, text: str) -> None:
        self._file, self.buffer = file, Buffer(text)
        self.has_secrets = holds_secrets(file.path)
        self.buffer.writes_privately, self.buffer.on_edit = self.is_private, self._keep_copy_soon
        self._saved_version = self._kept_version = 0
        # The version that recovery made, and the file as the recovery copy knew it.
        self._recovered: tuple[int, TextFile] | None = None
        # Undo after a recovery brings back the saved text, so a copy lists its private lines too.
        self._saved_private_lines: list[str] = []
        self._learner = Learner(file.path, self.buffer.lines.copy())

    @property
    def file(self) -> TextFile:
        """Recovered text belongs to the file as it then was, until the recovery is undone."""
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
        """Open a text, and recover any unsaved changes that an earlier run left of it."""
        self._copying.later(self._recovery.discard)
        self._start(file, text)
        if file.path:
            self._copying.later(remove_leftovers, file.path)
        # Unsaved text of an earlier run must not find its way into a pipe.
        if file.path or (is_start and not self.is_for_output):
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
                self.buffer.mark_private(copy.is_private)
                self._saved_version = -1
                tell(f"Recovered unsaved text of {copy.file.name}. {error}")
                return
        self.buffer.mark_private(copy.is_private)
        self._saved_private_lines = self.buffer.private_lines
        self.buffer.restore(copy.text, copy.is_private)
        self._kept_version = self.buffer.version
        self._recovered = self.buffer.version, copy.file
        save, undo = self._key_of("save"), self._key_of("undo")
        advice = f"{save} keeps it; {undo} drops it."
        if self._file.digest not in (None, copy.file.digest):
            advice = f"The file has changed since, and {undo} shows it as it is now."
        tell(f"Recovered unsaved text of {copy.file.name}. {advice}")

    def copy(self) -> str:
        """The selected text, for the system's clipboard."""
        return self._clipboard.copy(self.buffer)

    def paste(self, text: str) -> None:
        self._clipboard.paste(self.buffer, text)

    def _keep_copy_soon(self) -> None:
        """The timer runs on the event loop that makes the edits, so it never sees half of one."""
        if not self._copy_timer:
            with suppress(RuntimeError):  # with no loop, only `settle` and `close` keep a copy
                loop = asyncio.get_running_loop()
                self._copy_timer = loop.call_later(_RECOVERY_SECONDS, self.keep_copy)

    def keep_copy(self) -> None:
        """Bring the recovery copy up to date, in the background."""
        if self._copy_timer:
            self._copy_timer.cancel()
            self._copy_timer = None
        if self.buffer.version != self._kept_version and not self.is_private:
            self._kept_version = self.buffer.version
            if self.is_changed:
                private = chain(self.buffer.private_lines, self._saved_private_lines)
                self._copying.later(self._recovery.keep, self.file, self.buffer.snapshot(), private)
            else:
                self._copying.later(self._recovery.discard)

    def abandon(self) -> None:
        """Count the text as saved, so that no copy of it stays."""
        self._saved_version = self._kept_version = self.buffer.version
        self._copying.later(self._recovery.discard)

    def save(self, file: TextFile, overwrite: bool) -> None:
        previous, self._file = self.file.path, file.save(self.buffer.raw, overwrite)
        self._recovered, self._saved_private_lines = None, self.buffer.private_lines
        self.has_secrets |= file.path != previous and holds_secrets(file.path)
        self.buffer.writes_privately = self.is_private
        self.buffer.end_run()
        self.abandon()
        if not self.is_private:
            self.learning.later(self._learner.saved, file.path, self.buffer.public_lines)

    def toggle_private(self) -> None:
        if self.is_private:
            self._is_private_by_choice = self.has_secrets = False
            self._kept_version = self._saved_version
            self._keep_copy_soon()
        else:
            self._is_private_by_choice = True
            self._copying.later(self._recovery.discard)
        self.buffer.writes_privately = self.is_private

    def settle(self) -> None:
        """Wait until the recovery copy and the personal model are up to date."""
        self.keep_copy()
        self._copying.wait()
        self.learning.wait()

    def close(self) -> None:
        self.settle()
        self._recovery.release()
