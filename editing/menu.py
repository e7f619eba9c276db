"""The menu that Esc, Esc opens, in which one plain letter runs a command. No screen is involved."""

from ngram_tui.editing.commands import (
    BY_LETTER,
    CANDIDATE_DIGITS,
    GROUPS,
    MARKS,
    MOVING,
    Command,
    Then,
)
from ngram_tui.editing.session import Session
from ngram_tui.text.keyboards import LAYOUTS, rows_of

_MOMENT = 1.0  # seconds, within which two presses are one gesture
_ONLY_CLOSE = ("escape", "enter", "space")
_MOTIONS = {each.name for each in GROUPS[MOVING]}


def _latin(letter: str, session: Session) -> str:
    """A letter of another alphabet stands for the Latin one that has its place on the keyboard."""
    rows = rows_of(session.predictor.options.keyboard, session.offers.pack.language)
    for layout in " ".join(rows), *LAYOUTS.values():
        for row, latin_row in zip(layout.split(), LAYOUTS["qwerty"].split(), strict=True):
            if not letter.isascii() and letter in row[: len(latin_row)]:
                return latin_row[row.index(letter)]
    return letter


class Menu:
    """Sees each key before the text does."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.is_open = False
        self.repeated: Command | None = None  # the step that its letter would now run again
        self.selects = False  # whether moving extends the selection
        self.lists_marks = False
        self._escaped_at: float | None = None  # when the last key came, if it was Esc
        self._escape_closed = False  # whether that Esc closed the menu or a dialog
        self._escape_closed_menu = False
        self._may_have_bounced_at: float | None = None
        self._spares_escape_until = 0.0

    def open(self) -> None:
        self.close()
        self.is_open = True
        self._session.show_suggestions()  # which the first Esc hid

    def close(self) -> None:
        self.is_open, self.repeated, self.selects = False, None, False
        self._escaped_at, self.lists_marks, self._escape_closed_menu = None, False, False

    def list_marks(self) -> None:
        self.is_open = self.lists_marks = True

    def toggle_selecting(self) -> None:
        self.is_open, self.selects = True, not self.selects

    @property
    def is_half_open(self) -> bool:
        """Whether one more Esc would open the menu."""
        return self._escaped_at is not None

    def wants_quick_escape(self, time: float) -> bool:
        """Whether an Esc that came as fast as a bounce should count, since it opens the menu.

        If it was a bounce after all, the writer's own second Esc must not close the menu again.
        """
        is_wanted = self.is_half_open and not self._escape_closed_menu
        if is_wanted:
            self._may_have_bounced_at = time
        return is_wanted

    def note_key_elsewhere(self, key: str, time: float) -> None:
        """An Esc that closes a dialog counts as the first of the two."""
        self._escaped_at, self._escape_closed = time if key == "escape" else None, True

    def take(self, key: str, character: str | None, time: float) -> str | None:
        """Return the command that a key runs, "" if it does no more, or None if it is not ours."""
        name = self._take(key, character, time)
        self._session.buffer.presses += name is not None
        return name

    def _take(self, key: str, character: str | None, time: float) -> str | None:
        if self._is_escape_and_letter(key, time):
            self._escape(time)
            key = character = key[-1]
            if not self.is_open:
                self._escaped_at = None
                self._session.type(character)
                return ""
        if key == "escape":
            return self._escape(time)
        self._escaped_at, self._spares_escape_until, self._escape_closed_menu = None, 0, False
        letter = (character or "").lower() if "+" not in key else ""
        if self.is_open or self.repeated:
            letter = _latin(letter, self._session)
        if self.repeated and BY_LETTER.get(letter) is self.repeated:
            return self.repeated.name
        if self.is_open:
            return self._take_while_open(key, letter)
        self.close()
        return None

    def _is_escape_and_letter(self, key: str, time: float) -> bool:
        """A terminal sends Esc and a quick letter after it just as it sends Alt and that letter."""
        if not (key[:-1] == "alt+" and key[-1].isalpha()):
            return False
        follows_escape = self._escaped_at is not None and time - self._escaped_at < _MOMENT
        return follows_escape and not self._escape_closed

    def _escape(self, time: float) -> str | None:
        if self.is_open and time < self._spares_escape_until:
            self._spares_escape_until = 0
        elif self.is_open or self.repeated:
            was_open = self.is_open
            self.close()
            self._escaped_at, self._escape_closed, self._escape_closed_menu = time, True, was_open
            return "" if was_open else None
        elif self._escaped_at is None:
            self._escaped_at, self._escape_closed = time, False
            return None
        else:
            # If the first Esc was meant by itself, the writer's pair has one more to come.
            was_alone = self._escape_closed or time - self._escaped_at > _MOMENT
            was_alone |= time == self._may_have_bounced_at
            self._spares_escape_until = time + _MOMENT * was_alone
            self.open()
        return ""

    def _take_while_open(self, key: str, letter: str) -> str | None:
        if self.lists_marks:
            self.close()
            if letter in MARKS:
                self._session.type(MARKS[letter])
            return ""
        if command := BY_LETTER.get(letter):
            return self.choose(command)
        if (name := self._session.keymap.look_up(key).command) in _MOTIONS:
            return f"select_{name}" if self.selects else name
        self.close()
        return "" if key in _ONLY_CLOSE else CANDIDATE_DIGITS.get(letter)

    def choose(self, command: Command) -> str:
        """Stay open or close, as a command asks. Return the name of the action to run."""
        if command.then is not Then.STAYS:
            self.close()
            self.repeated = command if command.then is Then.REPEATS else None
        is_selecting = self.selects and command.name in _MOTIONS
        return f"select_{command.name}" if is_selecting else command.name
