"""The live panel beside the editor."""

from textual import events

from ngram_tui.editing.key_names import key_label
from ngram_tui.editing.offer import SLOTS
from ngram_tui.editing.session import Session
from ngram_tui.predictor import Explanation
from ngram_tui.tui.lines import Line, Lines
from ngram_tui.tui.panel import layout

_HINT = "For better suggestions: Ctrl+P, then “Transformer”."


class Panel(Lines):
    def __init__(self, session: Session) -> None:
        super().__init__("panel")
        self._session = session
        self._scrolled = 0

    def draw(self) -> list[Line]:
        session, offer, width = self._session, self._session.offer, self.size.width
        keys = [
            key_label(session.accept_key)[:3] if offer.ghost else "",
            *(f"F{n}" for n in range(2, SLOTS + 1)),
        ]
        candidates = list(layout.candidate_lines(offer.slots, offer.chosen, keys, width))
        if not offer.chosen:
            return [candidates[0], [], *layout.note_lines(self._why_empty(), width)]
        room = self.size.height - len(candidates)
        explanation = session.explain(offer.chosen)
        reasons = self._reasons(offer.chosen.word, explanation, width, room) if explanation else []
        self._scrolled = max(min(self._scrolled, len(reasons) - room), 0)
        hint = layout.note_lines(_HINT, width, "faint") if self._lacks_transformer else []
        if hint and (spare := room - len(reasons) - len(hint)) > 0:
            reasons += [*[[]] * spare, *hint]
        return candidates + reasons[self._scrolled :]

    @property
    def _lacks_transformer(self) -> bool:
        predictor = self._session.predictor
        return predictor.method.could_be_neural and predictor.resources.options.neural

    def _why_empty(self) -> str:
        if self._session.is_broken:
            return "Suggestions have stopped. F6 opens a model."
        if not self._session.is_suggesting:
            return "Suggestions are hidden: by Esc until the next edit, or by Ctrl+T."
        return "Nothing to suggest here."

    def _reasons(self, word: str, explanation: Explanation, width: int, room: int) -> list[Line]:
        """The fullest account that fits."""
        sources = (
            [[], *layout.influence_lines(explanation, width)] if explanation.influences else []
        )
        for is_brief in (False, True):
            lines = [
                [],
                *layout.path_lines(word, explanation, width, is_brief),
                *sources,
            ]
            if len(lines) <= room:
                note = [[], *layout.note_lines(explanation.summary, width)]
                return lines + note if len(lines + note) <= room else lines
        return [line for line in lines if line]

    def _slot_under(self, event: events.MouseEvent) -> int | None:
        slot = event.get_content_offset_capture(self).y - 1
        return slot if self._session.offer.in_slot(slot) else None

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if (slot := self._slot_under(event)) is not None:
            self._session.select(slot)

    def on_click(self, event: events.Click) -> None:
        if (slot := self._slot_under(event)) is not None:
            self._session.accept(self._session.offer.in_slot(slot))

    def on_mouse_scroll_down(self) -> None:
        self._scrolled += 1
        self.redraw()

    def on_mouse_scroll_up(self) -> None:
        self._scrolled -= 1
        self.redraw()
