"""What a typed character or an accepted word does to the text, by the writer's settings."""

import re
from collections.abc import Callable

import regex

from ngram_tui.editing.buffer import Buffer, Moment
from ngram_tui.editing.composing import capitals, lists, mending
from ngram_tui.editing.composing.spacing import Spacing, is_in_code
from ngram_tui.predictor import Suggestion
from ngram_tui.predictor.document.document import Position
from ngram_tui.predictor.suggestion import Change
from ngram_tui.storage.files.settings import Settings
from ngram_tui.text.cursor import Cursor
from ngram_tui.text.letters import LONGEST_WORD

# A plain word and its punctuation. After "i." or "a.b." an abbreviation or an address may go on.
_ends_in_prose = regex.compile(  # unlike `re`, it counts vowel signs among letters
    r"(?<!\S)[^\w\s]*(?![^\W\d_][.:]$)[^\W\d_]+(?:['’-][^\W\d_]+)*[^\w\s]+$|\d[?!]$"
).search
# What shows that a full stop was inside an address or a file's name after all.
_is_rest_of_name = re.compile(
    r"[\w+-]+@|co\.|(?:com|org|net|edu|gov|txt|md|py|pdf|html|docx|csv|jpg|png)[^\w'’-]",
    re.IGNORECASE,
).fullmatch
_HAVE_THE_WORD_COM = ("pt", "ca")


class TextInput:
    """Puts keys and accepted words into one buffer, with their spaces and capitals."""

    def __init__(self, buffer: Buffer, settings: Settings) -> None:
        self.buffer, self._settings, self.spacing = buffer, settings, Spacing(buffer)
        # What Backspace does instead of deleting, for as long as nothing else has happened.
        self._reversal: tuple[Moment, Callable[[], object]] | None = None
        self.accepted_at: Moment | None = None  # set while an accepted word can be taken back
        self._unspaced_at: Moment | None = None  # when the writer last deleted a space
        # The word being typed, if it brought its own space: where that is, and its first key.
        self._spaced_word: tuple[Moment, Position, str] | None = None
        # A mend that has just come by itself, and the changes that would take it back.
        self._mended: tuple[Moment, list[Change]] | None = None

    def accept(self, suggestion: Suggestion, by_digit: str = "") -> None:
        if suggestion.changes:
            self._change(mending.changes_of(suggestion, self.buffer))
        else:
            self.spacing.accept(suggestion, self._settings.auto_space)
        self.accepted_at = self.buffer.moment if self._settings.fewest_keys else None
        if by_digit:
            self._reversal = self.buffer.moment, lambda: self._type_instead(by_digit)

    def takes_back(self, run: str | None) -> bool:
        """Take back the word that was just accepted, if this deleting key is meant for that.

        Delete always is. So is Backspace, except after a digit, which it types instead.
        """
        moment, accepted_at, self.accepted_at = self.buffer.moment, self.accepted_at, None
        has_reversal = self._reversal is not None and self._reversal[0] == moment
        is_meant = run == "delete_right" or (run == "delete_left" and not has_reversal)
        if not is_meant or accepted_at != moment or self.buffer.has_selection:
            return False
        self.spacing.take_back()
        return True

    def mend(self, suggestion: Suggestion) -> None:
        """Make a mend that was not asked for. Backspace takes it back, until the next word."""
        reverse = self._change(mending.changes_of(suggestion, self.buffer))
        last = suggestion.typed[-2:].rstrip()[-1:]
        if last and not (last.isalnum() or suggestion.replaces_after):
            self._allow_taking_back(reverse)

    def _allow_taking_back(self, reverse: list[Change]) -> None:
        self._mended = self.buffer.moment, reverse
        self._reversal = self.buffer.moment, lambda: self._change(reverse)

    def _change(self, changes: list[Change]) -> list[Change]:
        with self.spacing.undisturbed():
            return mending.make(changes, self.buffer)

    def _type_instead(self, digit: str) -> None:
        self.buffer.undo()
        self.spacing.type(digit, self._settings.fewest_keys)

    def may_show(self, suggestion: Suggestion) -> bool:
        """Whether a suggestion may be the ghost.

        Under Fewest keys, a ghost that begins with a space promises that the next letter will
        bring that space. Where no space is likely to be wanted, there is no such ghost.
        """
        if not (self._settings.fewest_keys and suggestion.insert.startswith(" ")):
            return True
        before = self.buffer.around_cursor[0]
        return (
            self._settings.auto_space
            and self._unspaced_at != self.buffer.moment
            and _ends_in_prose(before[-LONGEST_WORD:]) is not None
            and not is_in_code(before)
        )

    def type(self, character: str, cursor: Cursor | None, ghost: Suggestion | None = None) -> None:
        """Type one key. Capitals, and the space that `ghost` shows, come only with a `cursor`."""
        spaced_word, self._spaced_word = self._spaced_word, None
        brings_space = bool(ghost and ghost.insert.startswith(" ") and character.isalnum())
        reverse = self._mended[1] if self._mended and self._mended[0] == self.buffer.moment else []
        last = self.buffer.document.text_before(self.buffer.cursor, 1) if reverse else ""
        if last == "." and character.isalnum() and not (cursor and brings_space):
            self._change(reverse)  # the full stop was inside a name, such as "notes.txt"
        if cursor and brings_space:
            self._type_with_space(character, cursor)
        elif cursor and spaced_word and spaced_word[0] == self.buffer.moment:
            self._go_on_with_word(character, cursor, *spaced_word[1:])
        else:
            self._type(character, cursor)
        # A quick space may come before the mend or after it. Backspace does the same either way.
        if last.strip() and character.isspace():
            self._allow_taking_back(reverse)

    def _type_with_space(self, character: str, cursor: Cursor) -> None:
        buffer, space = self.buffer, self.buffer.cursor
        buffer.replace(space, space, " ", "typing")
        self._type(character, cursor._replace(glued=False))
        self._reversal = buffer.moment, lambda: self._put_back(character, space, 2)
        if cursor.before[-1] == ".":
            self._spaced_word = buffer.moment, space, character

    def _go_on_with_word(self, character: str, cursor: Cursor, space: Position, first: str) -> None:
        word = cursor.typed.lower()
        is_prose = word == "com" and cursor.language.code in _HAVE_THE_WORD_COM
        if _is_rest_of_name(word + character) and not is_prose:
            self._put_back(first, space, 2)
            self._type(character, None)
            return
        self._type(character, cursor)
        if character.isalpha():
            self._spaced_word = self.buffer.moment, space, first

    def _type(self, character: str, cursor: Cursor | None) -> None:
        buffer, (line, column) = self.buffer, self.buffer.cursor
        typed = cursor.typed if cursor else ""
        word, shown = capitals.automatic(cursor, character) if cursor else (typed, character)
        if word != typed:
            buffer.replace((line, column - len(typed)), buffer.cursor, word, "typing")
        self.spacing.type(shown, self._settings.fewest_keys)
        if (word, shown) != (typed, character):
            start = (line, column - len(typed)) if word != typed else (line, column)
            small = (typed if word != typed else character)[0]
            self._reversal = buffer.moment, lambda: self._put_back(small, start)

    def _put_back(self, key: str, start: Position, length: int = 1) -> None:
        """Put the key that was pressed in place of the `length` characters that it became."""
        text = self.buffer.text(start, self.buffer.cursor)
        self.buffer.replace(start, self.buffer.cursor, key + text[length:], "typing")

    def new_line(self, cursor: Cursor | None, continues_list: bool) -> None:
        buffer = self.buffer
        before, marker = buffer.around_cursor[0], ""
        if lists.is_in_code_block(buffer):
            marker = before[: len(before) - len(before.lstrip())]
        elif continues_list and lists.end_list(buffer):
            return
        elif continues_list:
            marker = lists.next_marker(before)
        self.type("\n", cursor)
        buffer.replace(*buffer.selection, marker, "typing")

    def delete(self, start: Position, end: Position, run: str | None = None) -> None:
        """Delete the selection, or else a range. Backspace first takes back what came by itself."""
        buffer = self.buffer
        reversal, self._reversal = self._reversal, None
        if buffer.has_selection:
            start, end = buffer.selection
        elif run == "delete_left" and reversal and reversal[0] == buffer.moment:
            reversal[1]()
            return
        is_space = buffer.text(start, end) == " "
        buffer.replace(start, end, "", run)
        self._unspaced_at = buffer.moment if is_space else None
