"""What proofreading has found so far, kept in its place as the text is edited.

A finding that an edit touches is dropped. So whatever is held here is true of the present text,
however late it came.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from ngram_tui.predictor.spelling.changes import Doubt
from ngram_tui.predictor.suggestion import Change

Finding = TypeVar("Finding", Change, Doubt)
_MOST_PROOFS = 3000


class Replacement(NamedTuple):
    """The characters between two offsets have been replaced by a text."""

    start: int
    end: int
    text: str

    @property
    def growth(self) -> int:
        return len(self.text) - (self.end - self.start)

    def carried(self, start: int, end: int) -> int | None:
        """Where a word now starts. None if the edit has changed it, or has run letters into it."""
        if self.end < start or (self.end == start and self.text[-1:].isspace()):
            return start + self.growth
        if self.start > end or (self.start == end and not self.text[:1].isalnum()):
            return start
        return None

    def moved(self, offset: int) -> int:
        """Where a place between two characters now is."""
        return offset if offset <= self.start else max(offset, self.end) + self.growth


def shifted(findings: Iterable[Finding], by: int) -> list[Finding]:
    return [each._replace(start=each.start + by) for each in findings]


@dataclass(slots=True)
class Proof:
    """One sentence with the blanks before it, or a stretch that holds no sentence."""

    start: int
    end: int
    # The offsets of these count from `start`, so that an edit above has only two numbers to move.
    doubts: list[Doubt]
    changes: list[Change]
    is_finished: bool = False  # whether it ends with a full stop or the like
    is_reread: bool = (
        False  # whether it was read as a whole, and by the transformer if there is one
    )
    is_stale: bool = False  # if so, its doubts stay on show only until it has been read again
    lead: int = 0  # how many characters come before the sentence itself
    language: int = 0  # the place of its pack among the predictor's

    def follow(self, edit: Replacement) -> None:
        is_blank_after = self.is_finished and edit.start == self.end and edit.text.isspace()
        if edit.end < self.start:
            self.start, self.end = self.start + edit.growth, self.end + edit.growth
        elif edit.start <= self.end and not is_blank_after:
            start, end = edit.moved(self.start), edit.moved(self.end)
            self.doubts = [
                doubt._replace(start=now - start)
                for doubt in shifted(self.doubts, self.start)
                if (now := edit.carried(doubt.start, doubt.end)) is not None
            ]
            self.start, self.end, self.changes, self.is_stale = start, end, [], True

    def part(self, start: int, end: int) -> "Proof":
        """What is left between two offsets, once a newer proof has taken the rest."""
        doubts = shifted(self.doubts, self.start - start)
        kept = [each for each in doubts if each.start >= 0 and each.end <= end - start]
        return replace(
            self, start=start, end=end, doubts=kept, changes=[], is_finished=False, is_reread=False
        )


class Proofs:
    """The proofs of one text, in order. None overlaps another."""

    def __init__(self) -> None:
        self._proofs: list[Proof] = []

    def follow(self, edit: Replacement) -> None:
        for proof in self._proofs[self._first_reaching(edit.start) :]:
            proof.follow(edit)

    def make_stale(self) -> None:
        for proof in self._proofs:
            proof.is_stale = True

    def add(self, proof: Proof) -> None:
        if proof.start == proof.end:
            return
        first = bisect_right(self._proofs, proof.start, key=lambda each: each.end)
        last = bisect_left(self._proofs, proof.end, key=lambda each: each.start)
        new, old = [proof], self._proofs[first:last]
        if old and old[0].start < proof.start:
            new.insert(0, old[0].part(old[0].start, proof.start))
        if old and old[-1].end > proof.end:
            new.append(old[-1].part(proof.end, old[-1].end))
        self._proofs[first:last] = new
        if len(self._proofs) > _MOST_PROOFS:  # the end that is further from the newest goes
            self._proofs.pop(0 if first > _MOST_PROOFS // 2 else -1)

    def _first_reaching(self, offset: int) -> int:
        return bisect_left(self._proofs, offset, key=lambda each: each.end)

    def between(self, start: int, end: int) -> Iterator[Proof]:
        """Those that overlap a stretch, or touch it."""
        for place in range(self._first_reaching(start), len(self._proofs)):
            if (proof := self._proofs[place]).start > end:
                return
            if proof.start < proof.end:
                yield proof

    def at(self, offset: int) -> Proof | None:
        """The proof of the character before an offset, unless it is stale."""
        offset = max(offset, 1)
        proof = next(self.between(offset, offset - 1), None)
        return proof if proof and not proof.is_stale else None

    def gaps(self, start: int, end: int) -> list[tuple[int, int]]:
        """The stretches between two offsets that have yet to be read."""
        found = []
        for proof in self.between(start, end):
            if not proof.is_stale:
                found.append((start, proof.start))
                start = max(start, proof.end)
        return [(first, last) for first, last in [*found, (start, end)] if first < last]
