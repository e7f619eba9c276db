"""Decides what to offer in one text field. The editor and the language server both go by this."""

import time
from collections.abc import Callable
from typing import NamedTuple, Protocol

from ngram_tui.editing.offer import SLOTS, Offer
from ngram_tui.errors import NgramError
from ngram_tui.notices import tell
from ngram_tui.predictor import Document, Explanation, Kind, Predictor, Suggestion
from ngram_tui.predictor.document.document import Position
from ngram_tui.text.cursor import is_inside_word
from ngram_tui.text.letters import lower

LATE_EVIDENCE_SECONDS = 0.06  # after so long, the writer may have read the offer


class Field(Protocol):
    """A place to write in, such as the editor's buffer or a language server's document."""

    @property
    def document(self) -> Document: ...

    @property
    def cursor(self) -> Position: ...

    @property
    def version(self) -> int:
        """It differs after every edit."""

    @property
    def has_selection(self) -> bool: ...


class Display(NamedTuple):
    """What a front end can show, and its writer wants to see."""

    slots: int = SLOTS  # 0 turns suggestions off
    has_phrase: bool = True
    has_strip: bool = True
    is_on_demand: bool = False  # the front end decides by itself where a ghost or a list is welcome
    may_be_ghost: Callable[[Suggestion], bool] = lambda _: True


class OfferMaker:
    """Holds one field's offer, and the little history that the next offer depends on."""

    def __init__(self, predictor: Predictor, on_late_evidence: Callable[[], object]) -> None:
        """`on_late_evidence` is called on another thread. It should arrange for
        `take_late_evidence` to be called on the field's own thread.
        """
        self.use(predictor)
        self.reset()
        self._on_late_evidence = on_late_evidence
        self.close = predictor.resources.listen(self._hear_answer)

    def use(self, predictor: Predictor) -> None:
        """Take another predictor on the same resources."""
        self.predictor, self.is_broken = predictor, False
        self.pack = predictor.packs[0]  # of the language in which the last offer was made

    def reset(self) -> None:
        """Forget the offer and its history, since the field now holds another text."""
        self.offer = Offer()
        self._last: tuple[Field, Display] | None = None
        self._offered_at: tuple[int, Position] | None = None
        self._typed_at: tuple[int, Position] | None = None
        self._dismissed_at: int | None = None
        self._typed_past: frozenset[str] = frozenset()
        self._typed_past_before = self._typed_past  # as it was one key earlier
        self._refreshed_at = 0.0

    def note_typing(self, field: Field, passes_ghost: bool = False) -> None:
        """Call this after a key has changed the text, and before `refresh`.

        If the key `passes_ghost`, the ghost gives way to other words until this word ends.
        """
        self._typed_at = field.version, field.cursor
        self._typed_past_before = self._typed_past
        if passes_ghost and (ghost := self.offer.for_accept_key):
            self._typed_past |= {lower(ghost.word, self.pack.language)}
        else:
            self._typed_past = frozenset()

    def note_take_back(self, field: Field) -> None:
        """The last key has been undone, so the offer from before it comes back."""
        self._typed_at, self._typed_past = (field.version, field.cursor), self._typed_past_before

    def dismiss(self, field: Field) -> None:
        """Offer nothing until the next edit."""
        self._dismissed_at = field.version

    def end_dismissal(self) -> None:
        self._dismissed_at = None

    def is_silent(self, field: Field) -> bool:
        return self.is_broken or self._dismissed_at == field.version

    def mark(self, slot: int) -> None:
        self.offer = self.offer.marking(slot)

    def refresh(self, field: Field, display: Display) -> Offer:
        """Make the offer afresh. The writer's mark stays while the text and the cursor do."""
        if self._dismissed_at != field.version:
            self._dismissed_at = None
        moment = field.version, field.cursor
        marked = self.offer.marked if self._offered_at == moment else None
        self._last, self._offered_at = (field, display), moment
        self._refreshed_at = time.monotonic()
        self.offer = self._make(field, display)
        if marked:
            self.mark(marked)
        return self.offer

    def _hear_answer(self, document: Document | None) -> None:
        if (last := self._last) and document in (None, last[0].document):
            self._on_late_evidence()

    def take_late_evidence(self) -> bool:
        """Return whether the offer changed.

        Once the writer may have read an offer, it stays, and the evidence serves the next key.
        """
        if not self._last:
            return False
        offer = self._make(*self._last)  # this also asks whatever the evidence calls for next
        is_in_time = time.monotonic() - self._refreshed_at <= LATE_EVIDENCE_SECONDS
        if not is_in_time or self.offer.marked or self._gist(offer) == self._gist(self.offer):
            return False
        self.offer = offer
        return True

    def _gist(self, offer: Offer) -> tuple[str, str, int] | None:
        """The best word, its phrase, and how many sources had a say.

        To redraw for a smaller difference would only make the screen flicker.
        """
        if not (offer.chosen and (explanation := self.explain(offer.chosen))):
            return None
        return offer.chosen.word, offer.after_ghost, len(explanation.influences)

    def _make(self, field: Field, display: Display) -> Offer:
        document, cursor = field.document, field.cursor
        line, column = document.lines[cursor[0]], cursor[1]
        if self.is_silent(field) and not display.is_on_demand:
            return Offer()
        if not display.slots or field.has_selection or is_inside_word(line, column):
            return Offer()
        # A ghost shifts the text and the strip covers some, which only someone typing there wants.
        is_typing = self._typed_at == (field.version, cursor)
        has_ghost = display.is_on_demand or (
            bool(line[:column].strip()) and (is_typing or not line[column:].strip())
        )
        is_listed = display.has_strip and (is_typing or cursor == document.end)
        try:
            query = self.predictor.query(document, cursor)
            self.pack = self.predictor.pack_for(query)
            found = self.predictor.suggest_for(
                query,
                display.slots,
                wants_phrase=has_ghost and display.has_phrase,
                typed_past=self._typed_past if is_typing else (),
                wants_several=display.has_phrase,
            )
        except Exception as error:
            self._stop_suggesting(error)
            return Offer()
        phrase = next((each for each in found if each.kind is Kind.PHRASE), None)
        slots = tuple(each for each in found if each is not phrase)
        # The accept key is pressed in haste, so it never brings a whole sentence unasked.
        is_word = slots and not slots[0].is_guess and slots[0].kind is not Kind.SENTENCE
        if is_word and has_ghost and display.may_be_ghost(slots[0]):
            return Offer(slots, 0, is_listed, phrase)
        return Offer(slots, None, is_listed and bool(slots))

    def explain(self, suggestion: Suggestion) -> Explanation | None:
        try:
            return suggestion.explanation
        except Exception as error:
            self._stop_suggesting(error)
            return None

    def _stop_suggesting(self, error: Exception) -> None:
        """Whatever goes wrong with suggestions, typing and saving go on."""
        if not self.is_broken:
            self.is_broken = True
            cause = str(error) if isinstance(error, NgramError) else f"{error!r}."
            tell(f"Suggestions have stopped: {cause} You can go on typing and saving.", True)
