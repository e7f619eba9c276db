"""Keeps one field's text proofread, near the cursor and on the screen. No key waits for it."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial

from ngram_tui.editing.background import brief_turns
from ngram_tui.editing.proofreading.excerpt import Excerpt
from ngram_tui.editing.proofreading.proofs import Proof, Proofs, Replacement, shifted
from ngram_tui.predictor import Document, Predictor
from ngram_tui.predictor.spelling.changes import Doubt
from ngram_tui.predictor.suggestion import Change
from ngram_tui.text.letters import lower

_NEAR = 600  # characters on each side of the cursor that are read even if they are out of sight
_AT_ONCE = 500  # characters; the sentence at the cursor may have to wait for so many
_DRAWING_SECONDS = 0.012  # in which a key reaches the screen, before the work that it calls for
_YIELDING_SECONDS = 0.06  # the longest that an unfinished sentence waits for the next word's answer


@dataclass
class _Job:
    """Some reading that is under way, and the edits that its proofs will have missed."""

    end: int  # of the stretch that it reads
    future: "Future[list[Proof]]" = field(init=False)
    edits: list[Replacement] = field(default_factory=list)
    is_wanted: bool = True

    def serves(self, end: int) -> bool:
        """A space after its sentence is no reason to begin again."""
        return end == self.end and all(
            edit.start == end and edit.text.isspace() for edit in self.edits
        )


class Proofreader:
    """All its methods are for the field's own thread."""

    def __init__(self, predictor: Predictor, on_done: Callable[[], object]) -> None:
        """`on_done` is called on another thread. It should arrange for `collect` to be called."""
        self._predictor, self._on_done = predictor, on_done
        self._document: Document | None = None
        self._kept_words: set[str] = set()  # for as long as the field lasts
        self.fixed_until = 0  # the text before this offset cannot be edited, so it is not doubted
        self._spellers: Future[object] | None = None
        self._at_cursor: _Job | None = None
        self._elsewhere: _Job | None = None
        self._start_afresh()
        self._on_personal_change = predictor.resources.personal.on_change
        self._on_personal_change.append(self._make_stale)

    def _start_afresh(self) -> None:
        self._make_stale(is_all_gone=True)
        self._kept_places: list[tuple[int, int]] = []
        self._layout: object = None
        self._is_edited = False  # since the cursor's sentence was last sent to be read

    def _make_stale(self, is_all_gone: bool = False) -> None:
        if is_all_gone:
            self.proofs = Proofs()
        self.proofs.make_stale()
        for job in filter(None, (self._at_cursor, self._elsewhere)):
            job.is_wanted = False
        self._at_cursor = self._elsewhere = None

    def use(self, predictor: Predictor) -> None:
        self._predictor, self._spellers = predictor, None
        self._make_stale(is_all_gone=True)

    def close(self) -> None:
        self.attach(None)
        if self._make_stale in self._on_personal_change:
            self._on_personal_change.remove(self._make_stale)

    def attach(self, document: Document | None) -> None:
        """Say which text the field now holds."""
        if document is not self._document:
            if self._document:
                self._document.on_replace.remove(self._follow)
            if document:
                document.on_replace.append(self._follow)
            self._document = document
            self._start_afresh()

    def _follow(self, start: int, end: int, text: str) -> None:
        edit, self._is_edited = Replacement(start, end, text), True
        self.proofs.follow(edit)
        for job in filter(None, (self._at_cursor, self._elsewhere)):
            job.edits.append(edit)
        self._kept_places = [
            (now, now + last - first)
            for first, last in self._kept_places
            if (now := edit.carried(first, last)) is not None
        ]

    @property
    def is_busy(self) -> bool:
        """Whether `collect` has yet to take some work."""
        is_loading = self._spellers is not None and not self._spellers.done()
        return is_loading or bool(self._at_cursor or self._elsewhere)

    def read_on(
        self, cursor: int, wanted: list[tuple[int, int]], is_in_word: bool, rereads: bool
    ) -> None:
        """Start on whatever has yet to be read, first at the cursor and then in `wanted`.

        A stretch whose end is the lesser is read backwards. While the writer `is_in_word`, its
        sentence waits. The transformer reads that sentence after an edit, or if `rereads`.
        """
        if not (document := self._document) or not self._is_ready():
            return
        if self._layout != (layout := (document.wrapping, document.fences.version)):
            self._layout = layout
            self._make_stale()
        last = min(max(cursor, 1), document.size)
        proof, job = self.proofs.at(last), self._at_cursor
        is_due = (self._is_edited and not proof) or (rereads and not (proof and proof.is_reread))
        if last and is_due and not is_in_word and not (job and job.serves(last)):
            if job and not job.future.done():
                job.is_wanted = False
            elif job:
                self._take(job)
            self._at_cursor, self._is_edited = self._start(document, last - 1, last, True), False
        elif not (job or self._elsewhere):
            stretches = [*wanted, (cursor, cursor - _NEAR), (cursor, cursor + _NEAR)]
            for start, end in self._unread(stretches, document.size):
                if end - start == 1 and document.text_between(start, end).isspace():
                    self.proofs.add(Proof(start, end, [], [], is_reread=True))
                elif not (is_in_word and start <= cursor <= end):
                    self._elsewhere = self._start(document, start, end, False)
                    return

    def _unread(self, stretches: list[tuple[int, int]], size: int) -> Iterator[tuple[int, int]]:
        for start, end in stretches:
            gaps = self.proofs.gaps(max(min(start, end), 0), min(max(start, end), size))
            if start <= end:
                yield from ((first, min(last, first + _AT_ONCE)) for first, last in gaps)
            else:
                yield from ((max(first, last - _AT_ONCE), last) for first, last in gaps[::-1])

    def _is_ready(self) -> bool:
        """Whether the word lists have been read. The first call starts that."""
        if not self._spellers:
            correctors = list(filter(None, (pack.corrector for pack in self._predictor.packs)))
            self._spellers = self._predictor.resources.in_background(
                lambda: [each.speller() for each in correctors]
            )
            self._spellers.add_done_callback(lambda _: self._on_done())
        return self._spellers.done()

    def _start(self, document: Document, start: int, end: int, is_at_cursor: bool) -> _Job:
        predictor, resources, job = self._predictor, self._predictor.resources, _Job(end)
        if self._spellers:
            self._spellers.result()  # it raises what went wrong
        for corrector in filter(None, (pack.corrector for pack in predictor.packs)):
            # Only this thread may read the personal model, so the other must find these cached.
            corrector.learned()
            corrector.added()
        is_neural = is_at_cursor and any(each.method.uses_transformer for each in predictor.packs)
        tree = resources.token_tree() if is_neural else None
        excerpt = Excerpt.of(document, start, end)
        read = partial(excerpt.proofread, predictor, list(self._kept_words), tree, is_at_cursor)
        transformer = resources.transformer() if is_neural else None
        # After a word, the writer is waiting for the next one. After a sentence, for its mend.
        is_after_word = excerpt.text[: excerpt.end].rstrip()[-1:].isalnum()
        asked_at = time.monotonic()

        def work() -> list[Proof]:
            time.sleep(max(asked_at + _DRAWING_SECONDS * is_at_cursor - time.monotonic(), 0))
            while is_after_word and job.is_wanted and transformer and transformer.is_busy:
                if time.monotonic() > asked_at + _YIELDING_SECONDS:
                    break
                time.sleep(_DRAWING_SECONDS / 4)
            with brief_turns():
                return read() if job.is_wanted else []

        job.future = resources.in_background(work)
        job.future.add_done_callback(lambda _: job.is_wanted and self._on_done())
        return job

    def collect(self) -> bool:
        """Take in the work that is done, and return whether there was any."""
        done = [job for job in (self._elsewhere, self._at_cursor) if job and job.future.done()]
        for job in done:
            self._take(job)
        return bool(done)

    def _take(self, job: _Job) -> None:
        if job is self._at_cursor:
            self._at_cursor = None
        else:
            self._elsewhere = None
        for proof in job.future.result():
            for edit in job.edits:
                proof.follow(edit)
            # The n-grams' reading does not replace the transformer's, nor an older one a newer.
            held = self.proofs.at(proof.end)
            is_same = held and (held.start, held.end) == (proof.start, proof.end)
            if not (held and (proof.is_stale or (is_same and not proof.is_reread))):
                self.proofs.add(proof)

    def doubts(self, start: int, end: int) -> list[Doubt]:
        """The doubtful words that overlap a stretch or touch it, as far as it has been read."""
        return [
            doubt
            for proof in self.proofs.between(start, end)
            for doubt in shifted(proof.doubts, proof.start)
            if doubt.start <= end and doubt.end >= start and not self._is_kept(doubt, proof)
        ]

    def changes(self, proof: Proof) -> list[Change]:
        found = shifted(proof.changes, proof.start)
        return [change for change in found if not self._is_kept(change, proof)]

    def _is_kept(self, finding: Change | Doubt, proof: Proof) -> bool:
        if finding.start < self.fixed_until:
            return True
        language = self._predictor.packs[proof.language].language
        word = lower(finding.written, language)
        if isinstance(finding, Change) and lower(finding.proposed, language) == word:
            return False  # a word that is kept may still need a capital
        return word in self._kept_words or any(
            first < finding.end and finding.start < last for first, last in self._kept_places
        )

    def keep(self, doubt: Doubt) -> bool:
        """Stop doubting a word. Return True if it is a new one, which is then kept everywhere.

        A word that the language has was doubted only for its place, and is kept only there.
        """
        proof = next(self.proofs.between(doubt.end, doubt.end))
        pack = self._predictor.packs[proof.language]
        word = lower(doubt.written, pack.language)
        speller = pack.corrector.speller() if pack.corrector else None
        if " " in word or (speller and speller.usual_form(word) in speller.vocabulary.numbers):
            self._kept_places.append((doubt.start, doubt.end))
            return False
        self._kept_words.add(word)
        return True
