"""What one field's writer sees of proofreading, and the commands that they give it."""

from collections.abc import Callable
from typing import NamedTuple

from ngram_tui.editing.proofreading.proofreader import Proofreader
from ngram_tui.editing.proofreading.proofs import Proof, Replacement
from ngram_tui.predictor import Document, Predictor, Suggestion
from ngram_tui.predictor.contributors import mends
from ngram_tui.predictor.document.document import Position
from ngram_tui.predictor.spelling.changes import Doubt, applied

_KEEPING_REACH = 200  # characters before the cursor in which "this is a word" finds its word
_SEARCHED_AT_ONCE = 5000  # characters


class _DoubtSearch(NamedTuple):
    """A search for the next doubtful word, which goes once round the text."""

    step: int  # 1 or -1
    reached: int  # the offset up to which there is none
    left: int  # how many characters are still to be searched


class Spelling:
    """Whatever the writer asked for is given up as soon as they edit or move."""

    def __init__(self, predictor: Predictor, on_done: Callable[[], object]) -> None:
        self.reader = Proofreader(predictor, on_done)
        self.in_sight = (0, 0)  # the offsets between which the front end shows the text
        self._document, self._cursor, self._is_typing = Document(), 0, False
        self._document.on_replace.append(self._follow)
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._give_up_requests()
        self._ended: list[int] = []  # the offsets after marks that may have just ended a sentence
        self._way_back: int | None = None  # where the writer was, before stepping back to a word

    def _give_up_requests(self) -> None:
        self.wants_mend = self.has_stepped = False
        self._search: _DoubtSearch | None = None
        self.once_read: Callable[[], object] | None = None  # a command that needs `is_read`

    def close(self) -> None:
        self.reader.close()

    def _follow(self, start: int, end: int, text: str) -> None:
        edit = Replacement(start, end, text)
        self._give_up_requests()
        first, last = self.in_sight
        # What is typed at the end of the text is in sight too.
        self.in_sight = edit.moved(first), edit.moved(last + 1) - 1
        self._ended = [edit.moved(at) for at in self._ended if not start < at <= end]
        self._way_back = None if self._way_back is None else edit.moved(self._way_back)

    def look(self, document: Document, cursor: Position, is_typing: bool) -> None:
        """Say where the writer is, and start any reading that this calls for."""
        if document is not self._document:
            self._document.on_replace.remove(self._follow)
            document.on_replace.append(self._follow)
            self._document = document
            self._start_afresh()
        self.reader.attach(document)
        if (offset := document.offset_of(cursor)) != self._cursor:
            self._give_up_requests()
            self._way_back = None
        self._cursor, self._is_typing = offset, is_typing
        self.read_on()

    def read_on(self) -> None:
        wanted = [(at - 1, at) for at in self._ended]
        if search := self._search:
            wanted.append((search.reached, search.reached + search.step * _SEARCHED_AT_ONCE))
        start, end = self.in_sight
        middle = min(max(self._cursor, start), end)
        wanted += [(middle, start), (middle, end)]
        self.reader.read_on(self._sentence_end(), wanted, self._is_in_word(), self.wants_mend)

    def _is_in_word(self) -> bool:
        return self._is_typing and self._before(2).rstrip("'’")[-1:].isalnum()

    def _before(self, characters: int) -> str:
        return self._document.text_between(max(self._cursor - characters, 0), self._cursor)

    def _sentence_end(self) -> int:
        """The cursor's offset, or that of one space before it."""
        return self._cursor - (self._before(1) == " ")

    def doubts(self, start: int, end: int) -> list[Doubt]:
        """The words to underline between two offsets. One that is being typed is not among them."""
        found = self.reader.doubts(start, end)
        if self._is_typing:
            return [each for each in found if not each.start <= self._cursor <= each.end]
        return found

    def at_cursor(self, is_writing_here: bool) -> list[Suggestion]:
        """A mend, or else other readings of the word at the cursor.

        Where the writer is writing, a word at the cursor may be unfinished, and is left to the
        predictor unless they have stepped to it.
        """
        document, cursor = self._document, self._document.position_of(self._cursor)
        if self.wants_mend:
            proof = self._proof_asked_for()
            return self.mend_of(proof) if proof else []
        if self.is_searching:
            return []
        if is_writing_here and not self.has_stepped:
            proof = self.reader.proofs.at(self._sentence_end())
            is_ended = proof and proof.is_finished and proof.end == self._sentence_end()
            return self.mend_of(proof) if proof and is_ended else []
        doubts = [] if self._is_typing else self.reader.doubts(self._cursor, self._cursor)
        doubt = next((each for each in doubts if each.start < self._cursor), None)
        return mends.readings(document, cursor, doubt) if doubt else []

    def mend_of(self, proof: Proof) -> list[Suggestion]:
        """The suggestion that mends a sentence, if it has any changes."""
        if not (changes := self.reader.changes(proof)):
            return []
        cursor = self._document.position_of(self._cursor)
        return [mends.mend(self._document, cursor, proof.start + proof.lead, proof.end, changes)]

    def mended_text(self, proof: Proof) -> str:
        """The sentence as its changes would leave it, on one line."""
        start = proof.start + proof.lead
        written = self._document.text_between(start, proof.end)
        return applied(written, self.reader.changes(proof), start).replace("\n", " ")

    def ask_for_mend(self) -> None:
        self._give_up_requests()
        self.wants_mend = True

    def _proof_asked_for(self) -> Proof | None:
        """The sentence at the cursor. If that is right so far, the one before it."""
        proof = self.reader.proofs.at(self._sentence_end())
        if not (proof and proof.is_reread):
            return None
        earlier = self.reader.proofs.at(proof.start) if proof.start else None
        return proof if self.reader.changes(proof) or not earlier else earlier

    def has_nothing_to_mend(self) -> bool:
        """It is true once, when a mend was asked for and none has been found."""
        if not self.wants_mend:
            return False
        proof = self._proof_asked_for()
        if self._document.size and not (proof and not self.reader.changes(proof)):
            return False
        self.wants_mend = False
        return True

    def note_mark(self, cursor: Position) -> None:
        """Say that a punctuation mark was typed. If it ends a sentence, a mend is due."""
        has_space = self._document.text_before(cursor, 1) == " "
        self._ended.append(self._document.offset_of(cursor) - has_space)

    def due_mend(self) -> Suggestion | None:
        """The mend of a sentence that the writer has just ended. Each is given only once."""
        for end in self._ended.copy():
            if proof := self.reader.proofs.at(end):
                self._ended = [at for at in self._ended if at != end]
                if proof.is_finished and proof.end == end and (found := self.mend_of(proof)):
                    return found[0]
        return None

    def search(self, step: int) -> None:
        """Begin to look for the next doubtful word, or with -1 for the previous one."""
        start = self._cursor - (self.has_stepped and step < 0)
        self._give_up_requests()
        self._search = _DoubtSearch(step, start, self._document.size)

    @property
    def is_searching(self) -> bool:
        return self._search is not None

    @property
    def is_asked(self) -> bool:
        """Whether the writer has asked for a mend or a doubtful word, and wants no other offer."""
        return self.wants_mend or self.has_stepped or self.is_searching

    def search_on(self) -> Position | None:
        """Go as far as the text has been read. Return the place for the cursor, if found."""
        size = self._document.size
        while search := self._search:
            step, reached, left = search
            if reached == (size if step > 0 else 0):
                reached = size - reached
            first, last = sorted((reached, min(max(reached + step * _SEARCHED_AT_ONCE, 0), size)))
            if gaps := self.reader.proofs.gaps(first, last):
                first, last = (first, gaps[0][0]) if step > 0 else (gaps[-1][1], last)
            found = [each for each in self.reader.doubts(first, last) if first < each.end <= last]
            if found:
                return self._step_to(found[0 if step > 0 else -1])
            left -= last - first
            self._search = (
                _DoubtSearch(step, last if step > 0 else first, left) if left > 0 else None
            )
            if gaps:
                self.read_on()  # which deals with a lone blank at once, so look again
                if self.reader.is_busy:
                    break
        return None

    def _step_to(self, doubt: Doubt) -> Position:
        if self._way_back is None and doubt.end < self._cursor:
            self._way_back = self._cursor
        self._search, self._cursor, self.has_stepped = None, doubt.end, True
        return self._document.position_of(doubt.end)

    def way_back(self) -> Position | None:
        """Where to return once a word is settled, if the writer stepped back to it."""
        offset, self._way_back = self._way_back, None
        return None if offset is None else self._document.position_of(offset)

    @property
    def is_read(self) -> bool:
        """Whether the sentence at the cursor has been read as it now stands."""
        return not self._document.size or self.reader.proofs.at(self._sentence_end()) is not None

    def doubt_to_keep(self) -> Doubt | None:
        """The doubtful word at the cursor, or else the last one shortly before it."""
        found = self.reader.doubts(max(self._cursor - _KEEPING_REACH, 0), self._cursor)
        return found[-1] if found else None
