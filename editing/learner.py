"""Learns what the writer changes in one document, at each save."""

from pathlib import Path
from typing import TYPE_CHECKING

from ngram_tui.editing.opening import body_start, is_commit_message, is_temporary
from ngram_tui.storage.files.locations import real
from ngram_tui.storage.files.sensitive import holds_secrets

if TYPE_CHECKING:
    from ngram_tui.text.sources.drafts import DraftReader


def _written_by_writer(name: str, lines: list[str]) -> list[str]:
    """A draft mail without its headers and the mail that it repeats. Any other text stays whole."""
    from ngram_tui.text.sources.formats.mail_signs import Envelope
    from ngram_tui.text.sources.formats.replies import own_text, plain_lines

    if not lines or not is_temporary(name) or is_commit_message(name):
        return lines
    return own_text(plain_lines("\n".join(lines[body_start(name, lines) :])), Envelope()).lines


class Learner:
    def __init__(self, path: Path | None, lines: list[str]) -> None:
        """`lines` are what the file said when it was opened. They may not be the writer's own."""
        self._path, self._lines = path, lines
        self._reader: DraftReader | None = None

    def saved(self, path: Path, lines: list[str]) -> None:
        """This is slow, so call it in the background."""
        from ngram_tui.predictor.personal.learning import learn_changes
        from ngram_tui.text.sources.drafts import DraftReader

        if not holds_secrets(path):
            self._reader = self._reader or DraftReader()
            versions = (_written_by_writer(path.name, each) for each in (self._lines, lines))
            before, now = self._reader.paragraphs(path.name, *versions)
            learn_changes(str(real(path)), now, before, str(real(self._path)) if self._path else "")
            self._path, self._lines = path, lines
