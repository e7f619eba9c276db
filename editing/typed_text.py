"""What a typed character or an accepted word does to the text, by the writer's settings."""

from collections.abc import Callable

from ngram_tui.editing import capitals, lists
from ngram_tui.editing.buffer import Buffer, Moment
from ngram_tui.editing.spacing import Spacing
from ngram_tui.predictor import Suggestion
from ngram_tui.predictor.document.document import Position
from ngram_tui.storage.files.settings import Settings
from ngram_tui.text.cursor import Cursor


class Typing:
    def __init__(self, buffer: Buffer, settings: Settings) -> None:
        self.buffer, self._settings, self._spacing = buffer, settings, Spacing(buffer)
        self._reversal: tuple[Moment, Callable[[], object]] | None = None

    def accept(self, suggestion: Suggestion, by_digit: str = "") -> None:
        self._spacing.accept(suggestion, self._settings.auto_space)
        if by_digit:
            self._reversal = self.buffer.moment, lambda: self._type_instead(by_digit)

    def _type_instead(self, digit: str) -> None:
        self.buffer.undo()
        self.buffer.replace(*self.buffer.selection, digit, "typing")

    def type(self, character: str, cursor: Cursor | None) -> None:
        """Capitals come by themselves if the text before the cursor is given."""
        buffer, (line, column) = self.buffer, self.buffer.cursor
        typed = cursor.typed if cursor else ""
        word, shown = capitals.automatic(cursor, character) if cursor else (typed, character)
        if word != typed:
            buffer.replace((line, column - len(typed)), buffer.cursor, word, "typing", 1)
        self._spacing.type(shown, self._settings.fewest_keys)
        buffer.keys_saved += shown != character
        if (word, shown) != (typed, character):
            start = (line, column - len(typed)) if word != typed else (line, column)
            small = (typed if word != typed else character)[0]
            self._reversal = buffer.moment, lambda: self._put_back(small, start)

    def _put_back(self, small: str, start: Position) -> None:
        text = self.buffer.text(start, self.buffer.cursor)
        self.buffer.replace(start, self.buffer.cursor, small + text[1:], "typing", -1)

    def new_line(self, cursor: Cursor | None, continues_list: bool) -> None:
        buffer = self.buffer
        continues_list = continues_list and not lists.is_in_code(buffer)
        if continues_list and lists.end_list(buffer):
            return
        marker = lists.next_marker(buffer.around_cursor[0]) if continues_list else ""
        self.type("\n", cursor)
        buffer.replace(*buffer.selection, marker, "typing", len(marker))

    def reverse(self) -> bool:
        """Take back what the last key did by itself, if it did anything."""
        reversal, self._reversal = self._reversal, None
        if not reversal or reversal[0] != self.buffer.moment or self.buffer.has_selection:
            return False
        reversal[1]()
        return True
