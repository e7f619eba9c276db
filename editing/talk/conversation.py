"""A session whose last line is the one being typed, and whose earlier lines have been said.

The history stands in the buffer, so every source of suggestions has it as context. It cannot be
edited, and it is written nowhere: a conversation's own draft is always private.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from ngram_tui.editing.buffer import Buffer
from ngram_tui.editing.session import Session
from ngram_tui.editing.talk.board import Board
from ngram_tui.predictor.document.document import Position
from ngram_tui.storage.files.text_file import TextFile

_MOST_TURNS = 200


class Turn(NamedTuple):
    text: str
    is_theirs: bool


class Conversation(Session):
    def __init__(self, writing: Session) -> None:
        """`writing` lends its models, its voice, its private mode and its thread for learning."""
        settings = replace(writing.settings, suggestions=True, strip=True, fewest_keys=True)
        if settings.accept_key in ("enter", "right"):  # these have other work here
            settings.accept_key = "tab"
        super().__init__(writing.predictor, settings, is_private=True)
        self.writing, self.board = writing, Board()
        self.history: list[Turn] = []
        self.is_theirs = False  # whether the line being typed is the other person's
        self._may_learn = True

    @property
    def line(self) -> str:
        """A snippet may bring line ends, but what is being typed is still one turn."""
        return " ".join(self.buffer.lines[len(self.history) :])

    @property
    def last_said(self) -> str:
        return next((turn.text for turn in reversed(self.history) if not turn.is_theirs), "")

    @property
    def _line_start(self) -> Position:
        return len(self.history), 0

    def refresh(self) -> None:
        """Every command ends here, so this is where the cursor is kept out of the history."""
        buffer = self.buffer
        buffer.cursor = max(buffer.cursor, self._line_start)
        buffer.anchor = max(buffer.anchor, self._line_start)
        if self.line.strip():
            self.board.close()
            self._may_learn &= not self.writing.draft.is_private
        self.offers.spelling.reader.fixed_until = self.buffer.document.offset_of(self._line_start)
        super().refresh()

    def delete(self, start: Position, end: Position, run: str | None = None) -> None:
        super().delete(max(start, self._line_start), max(end, self._line_start), run)

    def change_own_words(self, work: Callable[..., object], *arguments: object) -> bool:
        return self.writing.change_own_words(work, *arguments)

    def paste(self, text: str) -> None:
        """Pasted text may be private or someone else's, so its line is not learned."""
        self._may_learn = False
        super().paste(" ".join(text.splitlines()))

    def open_phrases(self) -> None:
        self.board.open()
        self.refresh()

    def take_phrase(self, phrase: str) -> None:
        """It is put on the line, so that a slip of the finger is not spoken."""
        self.is_theirs = False
        self.edit(Buffer.replace, self._line_start, self.buffer.document.end, phrase)

    def new_line(self) -> None:
        """Move the line up into the history. If it is the writer's own, speak it and learn it."""
        if not self.line.strip():
            return
        self.buffer.move(self.buffer.document.end)
        # The line end finishes the last word, as in "so do I".
        self.composer.input.new_line(self.composer.cursor_for_capitals(), False)
        turn = Turn(self.line.strip(), self.is_theirs)
        if not turn.is_theirs:
            self._say(turn.text)
            if self._may_learn and not self.writing.draft.is_private:
                self.writing.draft.learning.later(_learn, turn.text)
        self.history = [*self.history, turn][-_MOST_TURNS:]
        self.is_theirs, self._may_learn = False, True
        self.open(TextFile(), "".join(f"{each.text}\n" for each in self.history))

    def say_again_or_stop(self) -> None:
        if self.writing.speaker.is_speaking:
            self.writing.speaker.stop()
        elif self.last_said:
            self._say(self.last_said)
        self.refresh()

    def switch_speaker(self) -> None:
        self.is_theirs = not self.is_theirs
        self.refresh()

    def toggle_private(self) -> None:
        self.writing.toggle_private()
        self.refresh()

    def _say(self, text: str) -> None:
        self.writing.speaker.say(text, self.offers.pack.language)


def _learn(line: str) -> None:
    from ngram_tui.predictor.personal.learning import learn_spoken

    learn_spoken(line)
