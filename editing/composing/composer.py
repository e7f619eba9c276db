"""Joins a writer's keys to the offer: each key edits the text, and the offer maker hears of it."""

from ngram_tui.editing.buffer import Buffer, Moment
from ngram_tui.editing.composing import lists
from ngram_tui.editing.composing.typed_text import TextInput
from ngram_tui.editing.composing.word_change import WordChange
from ngram_tui.editing.offers.offer_maker import OfferMaker
from ngram_tui.predictor import Suggestion
from ngram_tui.predictor.document.document import Position
from ngram_tui.storage.files.settings import Settings
from ngram_tui.text.cursor import Cursor


class Composer:
    def __init__(self, buffer: Buffer, settings: Settings, offers: OfferMaker) -> None:
        self.buffer, self.offers, self._settings = buffer, offers, settings
        self.input = TextInput(buffer, settings)
        self.word_change = WordChange(buffer, self.input.spacing, offers)
        self._returned_at: Moment | None = None  # when the cursor came back from an earlier word
        self._was_typed = False  # whether that word was being typed, or else was being reread

    def cursor_for_capitals(self) -> Cursor | None:
        """The text before the cursor, if capitals come by themselves."""
        if not self._settings.fewest_keys or self.buffer.has_selection:
            return None
        if lists.is_in_code_block(self.buffer):
            return None
        return self.offers.predictor.query(self.buffer.document, self.buffer.cursor).cursor

    def type(self, character: str) -> None:
        if character == " " and self.word_change.is_active:
            self.word_change.finish()
            return
        offers, settings = self.offers, self._settings
        ghost = offers.offer.for_accept_key
        if ghost and ghost.changes:  # a letter brings its space just as it would with no mend
            ghost = next(filter(self.input.may_show, offers.offer.slots[1:2]), None)
        self.input.type(character, self.cursor_for_capitals(), ghost)
        offers.note_typing(self.buffer, settings.fewest_keys and character.isalpha())
        is_mark = not (character.isalnum() or character.isspace())
        if is_mark and settings.mend and offers.is_proofreading:
            offers.spelling.note_mark(self.buffer.cursor)

    def new_line(self, is_markdown: bool) -> None:
        if self.word_change.is_active:
            self.word_change.finish()
            return
        continues_list = is_markdown and not self.buffer.has_selection
        self.input.new_line(self.cursor_for_capitals(), continues_list)
        self.offers.note_typing(self.buffer)

    def accept(self, suggestion: Suggestion, by_digit: str = "") -> None:
        self.offers.note_accepted(suggestion)
        was_changing_word = self.word_change.is_active
        self.input.accept(suggestion, by_digit)
        at_word = self.buffer.moment
        if was_changing_word:
            self.word_change.finish()
        elif suggestion.changes and (place := self.offers.spelling.way_back()):
            self.buffer.move(place)
        elif not suggestion.changes or not self.buffer.around_cursor[1]:
            self.offers.note_typing(self.buffer)
        if self.input.accepted_at and self.buffer.moment != at_word:
            self.input.accepted_at = self._returned_at = self.buffer.moment
            self._was_typed = not suggestion.changes

    def mend(self, mend: Suggestion) -> None:
        """Make a mend that was not asked for, without interrupting the word being typed."""
        was_typing = self.offers.is_typing(self.buffer)
        self.offers.note_accepted(mend)
        self.input.mend(mend)
        if was_typing:
            self.offers.note_typing(self.buffer)

    def delete(self, start: Position, end: Position, run: str | None) -> None:
        has_returned = self._returned_at == self.buffer.moment
        if has_returned:
            self.word_change.note_way_back()
        if self.input.takes_back(run):
            if self._was_typed or not has_returned:
                self.offers.note_take_back(self.buffer)
            if has_returned:
                self.word_change.begin()
        else:
            self.input.delete(start, end, run)
            self.offers.note_typing(self.buffer)

    def dismiss(self) -> None:
        self.input.accepted_at = None  # so that Backspace and Delete only delete
        self.offers.dismiss(self.buffer)
