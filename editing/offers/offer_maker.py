"""Decides what to offer in one text field. The editor and the language server both go by this."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from ngram_tui.editing.offers.field import Display, TextField
from ngram_tui.editing.offers.late_offers import LateOffers
from ngram_tui.editing.offers.offer import Offer
from ngram_tui.editing.proofreading.spelling import Spelling
from ngram_tui.errors import NgramError
from ngram_tui.notices import tell
from ngram_tui.predictor import Explanation, Kind, Predictor, Suggestion
from ngram_tui.predictor.contributors.inserted import is_before_word
from ngram_tui.predictor.document.document import Position
from ngram_tui.predictor.spelling.changes import Doubt
from ngram_tui.text.cursor import is_inside_word
from ngram_tui.text.letters import lower


class OfferMaker:
    """Holds one field's offer, and the little history that the next offer depends on."""

    def __init__(self, predictor: Predictor, on_late_evidence: Callable[[], object]) -> None:
        """`on_late_evidence` is called on another thread. It should arrange for
        `late.take_evidence` to be called on the field's own thread.
        """
        self.predictor, self.is_broken, self.pack = predictor, False, predictor.packs[0]
        self.spelling = Spelling(predictor, on_late_evidence)
        self.last: tuple[TextField, Display] | None = None  # what the front end last passed in
        self.late = LateOffers(self, on_late_evidence)
        self.reset()

    def close(self) -> None:
        self.late.close()
        self.spelling.close()

    def use(self, predictor: Predictor) -> None:
        """Take another predictor on the same resources."""
        self.predictor, self.is_broken = predictor, False
        self.pack = predictor.packs[0]  # of the language in which the last offer was made
        self.spelling.reader.use(predictor)
        if not predictor.resources.waits:
            list(predictor.warm_up())

    def reset(self) -> None:
        """Forget the offer and its history, since the field now holds another text."""
        self.offer = Offer()
        self.last = None
        self._offered_at: tuple[int, Position] | None = None
        self._typed_at: tuple[int, Position] | None = None
        self._dismissed_at: int | None = None
        self._typed_past: frozenset[str] = frozenset()
        self._typed_past_before = self._typed_past  # as it was one key earlier
        self.late.note_shown()

    def note_typing(self, field: TextField, passes_ghost: bool = False) -> None:
        """Call this after a key has changed the text, and before `refresh`.

        If the key `passes_ghost`, the ghost gives way to other words until this word ends.
        """
        self._typed_at = field.version, field.cursor
        self._typed_past_before = self._typed_past
        if passes_ghost and (ghost := self.offer.for_accept_key):
            self._typed_past |= {lower(ghost.word, self.pack.language)}
        else:
            self._typed_past = frozenset()

    def note_take_back(self, field: TextField) -> None:
        """The last key has been undone, so the offer from before it comes back."""
        self._typed_at, self._typed_past = (field.version, field.cursor), self._typed_past_before

    def is_typing(self, field: TextField) -> bool:
        return self._typed_at == (field.version, field.cursor)

    def end_typing(self) -> None:
        """Take the word at the cursor as finished."""
        self._typed_at = None

    def note_accepted(self, suggestion: Suggestion) -> None:
        """Learn the writer's style of typing from a suggestion that they are taking."""
        pairs = [(change.written, change.proposed) for change in suggestion.changes]
        if suggestion.kind is Kind.MEND:  # the words that were right say as much as the others
            meant = set(suggestion.word.split())
            pairs += [(word, word) for word in suggestion.typed.split() if word in meant]
        elif suggestion.kind in (Kind.COMPLETION, Kind.CORRECTION) and suggestion.typed:
            pairs = [(suggestion.typed, suggestion.word)]
        note = partial(self.predictor.note_accepted, self.pack, pairs)
        if pairs and self.predictor.resources.waits:
            note()
        elif pairs:
            self.predictor.resources.in_background(note)

    def dismiss(self, field: TextField) -> None:
        """Offer nothing until the next edit."""
        self._dismissed_at = field.version

    def end_dismissal(self) -> None:
        self._dismissed_at = None

    def is_silent(self, field: TextField) -> bool:
        return self.is_broken or self._dismissed_at == field.version

    def mark(self, slot: int) -> None:
        self.offer = self.offer.marking(slot)

    def refresh(self, field: TextField, display: Display) -> Offer:
        """Make the offer afresh. The writer's mark stays while the text and the cursor do."""
        if self._dismissed_at != field.version:
            self._dismissed_at = None
        moment = field.version, field.cursor
        marked = self.offer.marked if self._offered_at == moment else None
        self._offered_at = moment
        self.late.note_refresh()
        self.look(field, display)
        self.offer = self.make(field, display)
        if marked:
            self.mark(marked)
        return self.offer

    def look(self, field: TextField, display: Display) -> None:
        """Keep proofreading up with the field. `refresh` does this too."""
        self.last = field, display
        if self.is_proofreading:
            with self._guarded():
                self.spelling.look(field.document, field.cursor, self.is_typing(field))

    @property
    def is_proofreading(self) -> bool:
        display = self.last[1] if self.last else Display()
        return display.proofreads and display.slots > 0 and not self.is_broken

    def collect_proofs(self) -> bool:
        """Take in what has been proofread in the background. Return whether there was any."""
        has_read = False
        if self.is_proofreading:
            with self._guarded():
                has_read = self.spelling.reader.collect()
                self.spelling.read_on()
        return has_read

    def doubts_in_sight(self, start: int, end: int) -> list[Doubt]:
        """The words to underline between two offsets. What is unread there will be read soon."""
        if not self.is_proofreading:
            return []
        if self.spelling.in_sight != (start, end):
            self.spelling.in_sight = start, end
            with self._guarded():
                self.spelling.read_on()
        return self.spelling.doubts(start, end)

    def _is_writing_here(self, field: TextField, display: Display) -> bool:
        """A ghost shifts the text, which only someone who is writing there wants."""
        line, column = field.document.lines[field.cursor[0]], field.cursor[1]
        return display.is_on_demand or (
            bool(line[:column].strip()) and (self.is_typing(field) or not line[column:].strip())
        )

    def from_proofreading(self, field: TextField, display: Display) -> list[Suggestion]:
        """What proofreading has to offer at the cursor."""
        if not self.is_proofreading or self.is_silent(field) or field.has_selection:
            return []
        is_inside = is_inside_word(field.document.lines[field.cursor[0]], field.cursor[1])
        found = self.spelling.at_cursor(self._is_writing_here(field, display) and not is_inside)
        if found and found[0].kind is Kind.MEND:
            return found if display.has_mend and (self.spelling.is_asked or not is_inside) else []
        return found[: display.slots] if display.has_strip or self.spelling.is_asked else []

    def make(self, field: TextField, display: Display) -> Offer:
        """Work out an offer, without putting it in place of the present one."""
        document, cursor = field.document, field.cursor
        line, column = document.lines[cursor[0]], cursor[1]
        if self.is_silent(field) and not display.is_on_demand:
            return Offer()
        if not display.slots or field.has_selection:
            slots = display.for_selection[: display.slots]
            return Offer(slots, 0, True) if slots else Offer()
        proofread = self.from_proofreading(field, display)
        if self.spelling.is_asked or (proofread and proofread[0].kind is Kind.READING):
            return Offer(tuple(proofread), 0, True) if proofread else Offer()
        is_typing, is_inside = self.is_typing(field), is_inside_word(line, column)
        if is_inside and not (is_typing or display.is_on_demand):
            return Offer()
        has_ghost = self._is_writing_here(field, display)
        is_listed = display.has_strip and (is_typing or cursor == document.end)
        try:
            query = self.predictor.query(document, cursor)
            self.pack = self.predictor.pack_for(query)
            if is_inside and not is_before_word(query, self.pack):
                return Offer()
            found = self.predictor.suggest_for(
                query,
                display.slots,
                wants_phrase=has_ghost and display.has_phrase,
                typed_past=self._typed_past if is_typing else (),
                wants_several=display.has_phrase,
                proofread=proofread,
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

    def words_after(self, text: str, count: int) -> list[str]:
        """The single words that would be offered at the end of a text."""
        with self._guarded():
            return [each.word for each in self.predictor.suggest(text, count) if each.is_one_word]
        return []

    def explain(self, suggestion: Suggestion) -> Explanation | None:
        try:
            return suggestion.explanation
        except Exception as error:
            self._stop_suggesting(error)
            return None

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self._stop_suggesting(error)

    def _stop_suggesting(self, error: Exception) -> None:
        """Whatever goes wrong with suggestions, typing and saving go on."""
        if not self.is_broken:
            self.is_broken = True
            cause = str(error) if isinstance(error, NgramError) else f"{error!r}."
            tell(f"Suggestions have stopped: {cause} You can go on typing and saving.", True)
