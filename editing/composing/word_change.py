"""Going back to replace an earlier word, and returning to where the writer was."""

from itertools import chain, zip_longest

import regex

from ngram_tui.editing.buffer import Buffer
from ngram_tui.editing.composing.spacing import Spacing
from ngram_tui.editing.offers.offer_maker import OfferMaker
from ngram_tui.predictor import Suggestion
from ngram_tui.predictor.contributors import mends
from ngram_tui.predictor.spelling.changes import Doubt
from ngram_tui.text.letters import lower

_REACH = 2000  # characters before the cursor in which a word is looked for
_last_word = regex.compile(r"\w+(?:['’-]\w+)*", regex.REVERSE).search


def _from_end(buffer: Buffer) -> int:
    return buffer.document.size - buffer.document.offset_of(buffer.cursor)


class WordChange:
    """Places are counted from the end of the text, since retyping a word does not move those."""

    def __init__(self, buffer: Buffer, spacing: Spacing, offers: OfferMaker) -> None:
        self.buffer, self._spacing, self._offers = buffer, spacing, offers
        self._word_end: int | None = None
        self._way_back, self._was_spaced, self._slots = 0, False, 0
        self._readings: tuple[Suggestion, ...] = ()

    @property
    def is_active(self) -> bool:
        """It ends for good once the writer moves away from the word."""
        if self._word_end != _from_end(self.buffer):
            self._word_end = None
        return self._word_end is not None

    @property
    def readings(self) -> tuple[Suggestion, ...]:
        """The words on offer in place of the chosen one, until the writer types over it."""
        if not (self.is_active and self.buffer.has_selection):
            self._readings = ()
        return self._readings

    def step_back(self, slots: int) -> None:
        """Select the word before the cursor, or before the one that is selected."""
        buffer, document = self.buffer, self.buffer.document
        before = document.text_before(buffer.selection[0], _REACH)
        if not (word := _last_word(before)):
            return
        if not self.is_active:
            self.note_way_back()
        start = document.offset_of(buffer.selection[0]) - len(before) + word.start()
        buffer.move(document.position_of(start))
        buffer.move(document.position_of(start + len(word[0])), select=True)
        self._slots = slots
        self.begin()

    def note_way_back(self) -> None:
        self._way_back, self._was_spaced = _from_end(self.buffer), self._spacing.is_spaced

    def begin(self) -> None:
        """Start to change the word at the cursor. If it is selected, others are offered for it."""
        buffer, document = self.buffer, self.buffer.document
        self._word_end = _from_end(buffer)
        if buffer.has_selection:
            first, written = buffer.selection[0], buffer.text(*buffer.selection)
            start, before = document.offset_of(first), document.text_before(first, _REACH)
            others = _other_words(self._offers, before, written, start, self._slots)
            doubt = Doubt(start, written, others)
            self._readings = tuple(mends.readings(document, buffer.cursor, doubt))

    def finish(self) -> None:
        """Return to where the writer was, so that they can type on."""
        document, self._word_end = self.buffer.document, None
        self.buffer.move(document.position_of(max(document.size - self._way_back, 0)))
        self._spacing.is_spaced = self._was_spaced
        self._offers.note_typing(self.buffer)


def _other_words(
    offers: OfferMaker, before: str, written: str, start: int, count: int
) -> tuple[str, ...]:
    """Readings of the word come first. Then come the rivals that it had while it was typed."""
    language = offers.pack.language
    doubts = offers.spelling.reader.doubts(start, start + len(written))
    read = [each.alternatives for each in doubts if (each.start, each.written) == (start, written)]
    lengths = dict.fromkeys([len(written), (len(written) + 1) // 2, 1, 0])
    rivals = [offers.words_after(before + written[:length], count) for length in lengths]
    found: dict[str, str] = {}
    for word in filter(None, chain(*read, *zip_longest(*rivals))):
        if lower(word, language) != lower(written, language):
            found.setdefault(lower(word, language), word)
    return tuple(found.values())[:count]
