"""A session that predicts only when it is asked to, so that a key can go to the program first."""

from ngram_tui.editing.session import Session


class LazySession(Session):
    is_offer_due = False

    def refresh(self) -> None:
        self.is_offer_due = True

    def make_offer(self) -> None:
        if self.is_offer_due:
            self.is_offer_due = False
            super().refresh()
