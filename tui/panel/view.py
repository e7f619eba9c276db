"""The live panel beside the editor."""

from textual import events

from ngram_tui.editing.offer import SLOTS
from ngram_tui.editing.session import Session
from ngram_tui.predictor import Explanation
from ngram_tui.tui.lines import Line, Lines
from ngram_tui.tui.panel.orders import order_lines
from ngram_tui.tui.panel.parts import candidate_lines, note_lines
from ngram_tui.tui.panel.path import blend_lines, path_lines

_SOURCE_ROWS = (4, 2, 1)  # the first of these that fits is used


class Panel(Lines):
    def __init__(self, session: Session) -> None:
        super().__init__("panel")
        self._session = session
        self._scrolled = 0
        self._compares_orders = False

    def switch_view(self) -> None:
        self._compares_orders = not self._compares_orders
        self.redraw()

    def draw(self) -> list[Line]:
        session, offer, width = self._session, self._session.offer, self.size.width
        keys = session.key_labels()[: max(SLOTS, (offer.marked or 0) + 1)]
        if offer.marked is not None:
            keys[offer.marked] = session.keymap.label("accept")[:5]
        candidates = list(candidate_lines(offer, keys, width))
        if not (offer.chosen and (explanation := session.offers.explain(offer.chosen))):
            return [candidates[0], [], *note_lines(self._why_empty(), width)]
        room = self.size.height - len(candidates)
        reasons = self._reasons(offer.chosen.word, explanation, width, room)
        for note in (self._keys(), self._hint(), explanation.summary * bool(explanation.steps)):
            lines = [[], *note_lines(note, width)]
            if note and len(reasons) + len(lines) <= room:
                reasons += lines
        self._scrolled = max(min(self._scrolled, len(reasons) - room), 0)
        return candidates + reasons[self._scrolled :]

    def _keys(self) -> str:
        label = self._session.keymap.label
        other = "path" if self._compares_orders else "by order"
        return f"{label('arithmetic')} arithmetic · {label('panel_view')} {other}"

    def _hint(self) -> str:
        session = self._session
        predictor, palette = session.predictor, session.keymap.label("palette")
        if session.offers.pack.method.could_be_neural and predictor.options.neural:
            return f"For better suggestions: {palette}, then “Transformer”."
        if session.settings.fewest_keys:
            return ""
        return f"To save more keys: {palette}, then “Fewest keys”."

    def _why_empty(self) -> str:
        label = self._session.keymap.label
        if self._session.offers.is_broken:
            return f"Suggestions have stopped. {label('model')} opens a model."
        if not self._session.is_suggesting:
            return (
                f"Suggestions are hidden: by {label('hide')} until the next edit, "
                f"or by {label('suggestions')}."
            )
        return "Nothing to suggest here."

    def _reasons(self, word: str, explanation: Explanation, width: int, room: int) -> list[Line]:
        """The fullest explanation that fits in `room` rows."""
        session = self._session
        if not explanation.steps:
            return [[], *note_lines(explanation.summary, width)]
        if self._compares_orders:
            explained = {
                each.word: session.offers.explain(each) for each in session.offer.slots[:SLOTS]
            }
            words = {word: each for word, each in explained.items() if each and each.steps}
            return [[], *order_lines(words or {word: explanation}, width)]
        path = list(path_lines(word, explanation, width))
        for rows in _SOURCE_ROWS:
            blend = [[], *blend_lines(explanation, width, rows)] if explanation.influences else []
            if len(lines := [[], *path, *blend]) <= room:
                return lines
        return [line for line in lines if line]

    def _slot_under(self, event: events.MouseEvent) -> int | None:
        slot = event.get_content_offset_capture(self).y - 1
        return slot if slot < SLOTS and self._session.offer.in_slot(slot) else None

    def on_click(self, event: events.Click) -> None:
        if (slot := self._slot_under(event)) is not None:
            self._session.accept(self._session.offer.in_slot(slot))

    def on_mouse_scroll_down(self) -> None:
        self._scrolled += 1
        self.redraw()

    def on_mouse_scroll_up(self) -> None:
        self._scrolled -= 1
        self.redraw()
