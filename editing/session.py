"""Typing with suggestions: the ghost, accepting it, and the space that comes with it."""

from collections.abc import Callable

from ngram_tui.editing.buffer import Buffer
from ngram_tui.editing.key_names import key_label
from ngram_tui.predictor import Predictor, Suggestion
from ngram_tui.predictor.document import Position
from ngram_tui.storage.files.settings import Settings
from ngram_tui.text.cursor import is_inside_word
from ngram_tui.text.tokens import is_unspaced

SLOTS = 5
ACCEPT_KEYS = ("tab", "right", "enter", "ctrl+@")
_HUG_THE_WORD = frozenset(",.;:!?…)]}'’”\n")


class Writer:
    def __init__(
        self, predictor: Predictor, settings: Settings, on_fault: Callable[[Exception], None]
    ) -> None:
        self.predictor, self._settings, self._on_fault = predictor, settings, on_fault
        self.buffer = Buffer()
        self.is_broken = False
        # The first slot is the accept key's. It is empty if there are only corrections.
        self.slots: list[Suggestion | None] = []
        self.selected = 0
        self.ghost = ""
        self.phrase = ""  # what follows the ghost, more faintly
        self._dismissed_at: int | None = None
        self._spaced_at: tuple[int, Position] | None = None
        self._typed_at: tuple[int, Position] | None = None
        self._predicted_at: tuple[int, Position] | None = None

    @property
    def _now(self) -> tuple[int, Position]:
        return self.buffer.version, self.buffer.cursor

    @property
    def is_suggesting(self) -> bool:
        is_dismissed = self._dismissed_at == self.buffer.version
        return self._settings.suggestions and not (self.is_broken or is_dismissed)

    @property
    def accept_key(self) -> str:
        return self._settings.accept_key if self._settings.accept_key in ACCEPT_KEYS else "tab"

    @property
    def accept_label(self) -> str:
        return key_label(self.accept_key)

    def open(self, buffer: Buffer) -> None:
        self.buffer = buffer
        self._dismissed_at = self._spaced_at = self._typed_at = None

    def predict(self) -> None:
        buffer = self.buffer
        if self._predicted_at != self._now:
            self.selected, self._predicted_at = 0, self._now
        self.slots, self.ghost, self.phrase = [], "", ""
        if self._dismissed_at != buffer.version:
            self._dismissed_at = None
        before, after = buffer.around_cursor
        if not self.is_suggesting or buffer.has_selection or is_inside_word(after, 0):
            return
        try:
            found = self.predictor.suggest_at(buffer.document, buffer.cursor, SLOTS)
            self.slots = [None, *found][:SLOTS] if found and found[0].replaces else [*found]
            # In mid-line a ghost shifts the text, which only someone typing there wants.
            is_wanted = before.strip() and (not after.strip() or self._typed_at == self._now)
            if is_wanted and self.slots and (first := self.slots[0]):
                self.ghost = first.insert
                if self._settings.phrases:
                    words = self.predictor.phrase_at(first, buffer.document, buffer.cursor)
                    self.phrase = "".join(w if is_unspaced(w) else f" {w}" for w in words)
        except Exception as error:
            self.fail(error)

    def fail(self, error: Exception) -> None:
        """Whatever goes wrong with suggestions, typing and saving go on."""
        self.is_broken = True
        self.slots, self.ghost, self.phrase = [], "", ""
        self._on_fault(error)

    def dismiss(self) -> None:
        self._dismissed_at = self.buffer.version

    def select(self, step: int) -> None:
        filled = [place for place, slot in enumerate(self.slots) if slot]
        if filled:
            current = filled.index(self.selected) if self.selected in filled else 0
            self.selected = filled[(current + step) % len(filled)]

    @property
    def chosen(self) -> Suggestion | None:
        """The suggestion that the panel explains."""
        return next(filter(None, self.slots[self.selected :]), None)

    def type(self, character: str) -> None:
        buffer = self.buffer
        start, end = buffer.selection
        is_spaced = self._spaced_at == self._now and not buffer.has_selection
        self._spaced_at = None
        if is_spaced and character == " ":
            buffer.keys_saved -= 1
            return
        before = buffer.around_cursor[0]
        closes_quote = character == '"' and before.count('"') % 2 == 1
        takes_space_back = is_spaced and (character in _HUG_THE_WORD or closes_quote)
        if takes_space_back:
            start = start[0], start[1] - 1
        if character == "\n" or (before.endswith(" ") and character != " "):
            buffer.end_run()  # undo goes a word at a time
        buffer.replace(start, end, character, "typing", -takes_space_back)
        self._typed_at = self._now

    def delete(self, start: Position, end: Position, run: str | None = None) -> None:
        """The selection if there is one, or else a range."""
        buffer = self.buffer
        buffer.replace(*(buffer.selection if buffer.has_selection else (start, end)), "", run)
        self._typed_at = self._now

    def accept(self, slot: int = 0, with_phrase: bool = False) -> None:
        if slot >= len(self.slots) or not (suggestion := self.slots[slot]):
            return
        if with_phrase and not self.ghost:
            return
        buffer = self.buffer
        text = suggestion.insert + (self.phrase if with_phrase else "")
        (line, column), after = buffer.cursor, buffer.around_cursor[1]
        is_spaced = not is_unspaced(text[-1:]) and after[:1] in ("", " ")
        # A space that is already there is stepped over.
        stepped = is_spaced and after[:1] == " "
        text += " " * is_spaced
        saved = len(text) - suggestion.replaces - 1
        buffer.replace(
            (line, column - suggestion.replaces), (line, column + stepped), text, None, saved
        )
        self._typed_at = self._now
        self._spaced_at = self._now if is_spaced and not stepped else None
