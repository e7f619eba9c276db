"""What is on offer at the cursor. The screen shows exactly this, and accepting takes from it."""

from dataclasses import dataclass, replace

from ngram_tui.predictor import Suggestion

SLOTS, SLOTS_BY_DIGIT = 5, 9
_LONGEST_PREVIEW = 40


@dataclass(frozen=True)
class Offer:
    slots: tuple[Suggestion, ...] = ()
    marked: int | None = None  # the slot that the accept key takes, which is shown as the ghost
    is_listed: bool = False  # whether the strip shows the slots under the cursor
    phrase: Suggestion | None = None  # the first slot's word, with the words that likely follow

    @property
    def with_phrase(self) -> tuple[Suggestion, ...]:
        """The slots as one list, in which the phrase follows its first word."""
        return (self.slots[0], self.phrase, *self.slots[1:]) if self.phrase else self.slots

    def in_slot(self, slot: int | None) -> Suggestion | None:
        return self.slots[slot] if slot is not None and 0 <= slot < len(self.slots) else None

    @property
    def for_accept_key(self) -> Suggestion | None:
        return self.in_slot(self.marked)

    @property
    def chosen(self) -> Suggestion | None:
        """The suggestion that the panel explains."""
        return self.in_slot(self.marked or 0)

    @property
    def longest(self) -> Suggestion | None:
        """The marked suggestion, with its phrase if that is on show."""
        return (self.marked == 0 and self.phrase) or self.for_accept_key

    @property
    def is_proofread(self) -> bool:
        """Whether it leads with a mend or another reading. Those are shown only in the strip."""
        return bool(self.slots and self.slots[0].changes)

    @property
    def ghost(self) -> str:
        if not (marked := self.for_accept_key) or marked.changes:
            return ""
        if marked.goes_on:
            return marked.added
        return f" → {preview(marked.word)}"

    @property
    def respelled(self) -> str:
        """The typed letters as the ghost would leave them, if it changes their case."""
        marked = self.for_accept_key
        return marked.insert[: marked.replaces] if marked and marked.goes_on else ""

    @property
    def after_ghost(self) -> str:
        """The words of the phrase that come after the ghost."""
        return (
            self.phrase.insert[len(self.slots[0].insert) :]
            if self.phrase and self.marked == 0
            else ""
        )

    def marking(self, slot: int) -> "Offer":
        return replace(self, marked=slot % len(self.slots), is_listed=True) if self.slots else self


def preview(text: str) -> str:
    """The beginning of a long suggestion, on one line."""
    line = text.replace("\n", " ↵ ")
    return line if len(line) <= _LONGEST_PREVIEW else line[: _LONGEST_PREVIEW - 1] + "…"
