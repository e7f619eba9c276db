"""What is on offer at the cursor. The screen shows exactly this, and accepting takes from it."""

from dataclasses import dataclass, replace

from ngram_tui.predictor import Kind, Predictor, Suggestion
from ngram_tui.predictor.document import Document, Position

SLOTS = 5


@dataclass(frozen=True)
class Offer:
    # The first slot is the accept key's. It is empty if there are only corrections.
    slots: tuple[Suggestion | None, ...] = ()
    has_ghost: bool = False
    phrase: Suggestion | None = None
    selected: int = 0

    @property
    def ghost(self) -> str:
        return first.insert if self.has_ghost and (first := self.slots[0]) else ""

    @property
    def after_ghost(self) -> str:
        """The rest of the phrase."""
        return self.phrase.insert[len(self.ghost) :] if self.phrase else ""

    @property
    def longest(self) -> Suggestion | None:
        """All that is shown at the cursor."""
        return self.phrase or (self.slots[0] if self.has_ghost else None)

    @property
    def chosen(self) -> Suggestion | None:
        """The suggestion that the panel explains."""
        return next(filter(None, self.slots[self.selected :]), None)

    def in_slot(self, slot: int) -> Suggestion | None:
        return self.slots[slot] if 0 <= slot < len(self.slots) else None

    def stepped(self, step: int) -> "Offer":
        """With the selection moved, going round."""
        if not (filled := [place for place, slot in enumerate(self.slots) if slot]):
            return self
        current = filled.index(self.selected) if self.selected in filled else 0
        return replace(self, selected=filled[(current + step) % len(filled)])


def make_offer(
    predictor: Predictor, document: Document, at: Position, with_ghost: bool, with_phrase: bool
) -> Offer:
    found = predictor.suggest_at(document, at, SLOTS)
    if not found:
        return Offer()
    if found[0].kind is Kind.CORRECTION:
        return Offer((None, *found)[:SLOTS])
    phrase = predictor.phrase_at(found[0], document, at) if with_ghost and with_phrase else None
    return Offer(tuple(found), with_ghost, phrase)
