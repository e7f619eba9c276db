"""When an offer may change although no key was pressed.

The transformer and the proofreader answer after the key that asked them. By then the writer may
have read the offer, or may be pressing a key that is meant for the offer still on the screen.
"""

import time
from collections.abc import Callable
from typing import Protocol

from ngram_tui.editing.offers.field import Display, TextField
from ngram_tui.editing.offers.offer import Offer
from ngram_tui.predictor import Document, Explanation, Predictor, Suggestion

LATE_EVIDENCE_SECONDS = 0.06  # after so long, the writer may have read the offer


class _Offers(Protocol):
    """The part of an `OfferMaker` that is needed here."""

    predictor: Predictor
    offer: Offer
    last: tuple[TextField, Display] | None

    def make(self, field: TextField, display: Display) -> Offer: ...
    def from_proofreading(self, field: TextField, display: Display) -> list[Suggestion]: ...
    def collect_proofs(self) -> bool: ...
    def explain(self, suggestion: Suggestion) -> Explanation | None: ...


class LateOffers:
    def __init__(self, offers: _Offers, on_evidence: Callable[[], object]) -> None:
        self._offers, self._on_evidence = offers, on_evidence
        self._has_answer, self._refreshed_at = False, 0.0
        self._last_seen: Offer | None = None  # while a later one has yet to reach the screen
        self._stop_listening = offers.predictor.resources.listen(self._hear_answer)

    def close(self) -> None:
        self._stop_listening()

    def note_refresh(self) -> None:
        """The offer is being made afresh, so the time for late evidence starts again."""
        self._refreshed_at, self._last_seen = time.monotonic(), None

    def note_unseen(self, seen: Offer) -> None:
        """The offer has changed with no key, and the screen still shows an earlier one."""
        self._last_seen = self._last_seen or seen

    def note_shown(self) -> None:
        """A screen calls this as it paints the offer."""
        self._last_seen = None

    def withdraw_unseen(self) -> None:
        """A screen calls this before each key, so that none takes a mend before it is painted."""
        if self._last_seen is not None:
            self._offers.offer, self._last_seen = self._last_seen, None
            self._on_evidence()  # which offers it again, unless the key has changed the text

    def _hear_answer(self, document: Document | None) -> None:
        if (last := self._offers.last) and document in (None, last[0].document):
            self._has_answer = True
            self._on_evidence()

    def take_evidence(self) -> bool:
        """Return whether the offer or the doubtful words have changed.

        Once the writer may have read an offer, it stays, and the evidence serves the next key.
        Only what proofreading finds may come later, since it looks like no other offer.
        """
        offers, last = self._offers, self._offers.last
        if not last:
            return False
        has_answer, self._has_answer = self._has_answer, False
        has_read = offers.collect_proofs()
        is_settled = offers.offer.is_proofread or offers.offer.marked
        if not is_settled and offers.from_proofreading(*last):
            self.note_unseen(offers.offer)
            offers.offer = offers.make(*last)
            return True
        return (has_answer and self._take_answer(*last)) or has_read

    def _take_answer(self, field: TextField, display: Display) -> bool:
        shown = self._offers.offer
        offer = self._offers.make(field, display)  # this also asks what the evidence calls for next
        is_in_time = time.monotonic() - self._refreshed_at <= LATE_EVIDENCE_SECONDS
        if not is_in_time or shown.marked or self._gist(offer) == self._gist(shown):
            return False
        self._offers.offer = offer
        return True

    def _gist(self, offer: Offer) -> tuple[str, str, int] | None:
        """The best word, its phrase, and how many sources had a say.

        To redraw for a smaller difference would only make the screen flicker.
        """
        if not (offer.chosen and (explanation := self._offers.explain(offer.chosen))):
            return None
        return offer.chosen.word, offer.after_ghost, len(explanation.influences)
