"""What is on offer at the cursor. The screen shows exactly this, and accepting takes from it."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from ngram_tui.predictor import Kind, Predictor, Suggestion
from ngram_tui.predictor.document.document import Document, Position
from ngram_tui.text.letters import lower

SLOTS, SLOTS_BY_DIGIT = 5, 9
_LONGEST_PREVIEW = 40


@dataclass(frozen=True)
class Offer:
    slots: tuple[Suggestion, ...] = ()
    marked: int | None = None  # the one that the accept key takes, shown as the ghost
    is_listed: bool = False  # at the cursor
    phrase: Suggestion | None = None  # of the first slot

    def in_slot(self, slot: int | None) -> Suggestion | None:
        return self.slots[slot] if slot is not None and 0 <= slot < len(self.slots) else None

    @property
    def for_accept_key(self) -> Suggestion | None:
        return self.in_slot(self.marked)

    @property
    def chosen(self) -> Suggestion | None:
        """The one that the panel explains."""
        return self.in_slot(self.marked or 0)

    @property
    def longest(self) -> Suggestion | None:
        """All that is shown at the cursor."""
        return (self.marked == 0 and self.phrase) or self.for_accept_key

    @property
    def ghost(self) -> str:
        if not (marked := self.for_accept_key):
            return ""
        if marked.kind is Kind.COMPLETION:
            return marked.insert[marked.replaces :]
        return f" → {preview(marked.word)}"

    @property
    def respelled(self) -> str:
        """The typed letters as the ghost would leave them, if it changes their case."""
        marked = self.for_accept_key
        return marked.insert[: marked.replaces] if marked and marked.kind is Kind.COMPLETION else ""

    @property
    def after_ghost(self) -> str:
        """The rest of the phrase."""
        return (
            self.phrase.insert[len(self.slots[0].insert) :]
            if self.phrase and self.marked == 0
            else ""
        )

    def marking(self, slot: int) -> "Offer":
        return replace(self, marked=slot % len(self.slots), is_listed=True) if self.slots else self


def preview(text: str) -> str:
    """The beginning of a snippet, on one line."""
    line = text.replace("\n", " ↵ ")
    return line if len(line) <= _LONGEST_PREVIEW else line[: _LONGEST_PREVIEW - 1] + "…"


def candidates(
    predictor: Predictor, document: Document, at: Position, count: int, passed: Collection[str]
) -> tuple[Suggestion, ...]:
    """Words that the writer has typed past give way to all others.

    One that is still the likeliest comes second, for a writer who had not looked up.
    """
    found = predictor.suggest_at(document, at, count + len(passed))
    others = [each for each in found if lower(each.word, predictor.language) not in passed]
    first = next((each for each in others if each.kind is Kind.COMPLETION), None)
    if not passed or not first or found[0].kind is not Kind.COMPLETION:
        return tuple(found[:count])
    others.insert(0, others.pop(others.index(first)))
    typed_past = [each for each in found if each not in others]
    second = [each for each in typed_past[:1] if each is found[0]]
    return (others[0], *second, *others[1:], *typed_past[len(second) :])[:count]
