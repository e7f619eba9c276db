"""The live panel beside the editor."""

from textual import events

from ngram_tui.editing.offer import SLOTS
from ngram_tui.editing.session import Session
from ngram_tui.predictor import Explanation
from ngram_tui.tui.lines import Line, Lines
from ngram_tui.tui.panel import layout


class Panel(Lines):
    def __init__(self, session: Session) -> None:
        super().__init__("panel")
        self._session = session
        self._scrolled = 0

    def draw(self) -> list[Line]:
        session, offer, width = self._session, self._session.offer, self.size.width
        keys = session.key_labels()[: max(SLOTS, (offer.marked or 0) + 1)]
        if offer.marked is not None:
            keys[offer.marked] = session.keymap.label("accept")[:5]
        candidates = list(layout.candidate_lines(offer, keys, width))
        if not offer.chosen:
            return [candidates[0], [], *layout.note_lines(self._why_empty(), width)]
        room = self.size.height - len(candidates)
        explanation = session.explain(offer.chosen)
        reasons = self._reasons(offer.chosen.word, explanation, width, room) if explanation else []
        self._scrolled = max(min(self._scrolled, len(reasons) - room), 0)
        hint = layout.note_lines(self._hint(), width, "faint")
        if hint and (spare := room - len(reasons) - len(hint)) > 0:
            reasons += [*[[]] * spare, *hint]
        return candidates + reasons[self._scrolled :]

    def _hint(self) -> str:
        session = self._session
        predictor, palette = session.predictor, session.keymap.label("palette")
        if predictor.method.could_be_neural and predictor.resources.options.neural:
            return f"For better suggestions: {palette}, then “Transformer”."
        return (
            ""
            if session.settings.fewest_keys
            else f"To save more keys: {palette}, then “Fewest keys”."
        )

    def _why_empty(self) -> str:
        label = self._session.keymap.label
        if self._session.is_broken:
            return f"Suggestions have stopped. {label('model')} opens a model."
        if not self._session.is_suggesting:
            return (
                f"Suggestions are hidden: by {label('hide')} until the next edit, "
                f"or by {label('suggestions')}."
            )
        return "Nothing to suggest here."

    def _reasons(self, word: str, explanation: Explanation, width: int, room: int) -> list[Line]:
        """The fullest account that fits."""
        if not explanation.steps:
            return [[], *layout.note_lines(explanation.summary, width)]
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
        return slot if slot < SLOTS and self._session.offer.in_slot(slot) else None

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if (slot := self._slot_under(event)) is not None:
            self._session.mark(slot)

    def on_click(self, event: events.Click) -> None:
        if (slot := self._slot_under(event)) is not None:
            self._session.accept(self._session.offer.in_slot(slot))

    def on_mouse_scroll_down(self) -> None:
        self._scrolled += 1
        self.redraw()

    def on_mouse_scroll_up(self) -> None:
        self._scrolled -= 1
        self.redraw()
