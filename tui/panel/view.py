"""The live panel beside the editor."""

from textual import events
from textual.message import Message

from ngram_tui.editing.session import SLOTS, Writer
from ngram_tui.predictor import Suggestion
from ngram_tui.tui.lines import Line, Lines
from ngram_tui.tui.panel import layout as panel_lines


class Panel(Lines):
    class Picked(Message):
        def __init__(self, slot: int) -> None:
            super().__init__()
            self.slot = slot

    def __init__(self, writer: Writer) -> None:
        super().__init__("panel")
        self._writer = writer
        self._scrolled = 0

    def draw(self) -> list[Line]:
        writer, width = self._writer, self.size.width
        keys = [
            writer.accept_label[:3] if writer.ghost else "",
            *(f"F{n}" for n in range(2, SLOTS + 1)),
        ]
        candidates = list(panel_lines.candidate_lines(writer.slots, writer.chosen, keys, width))
        if not writer.chosen:
            return [candidates[0], [], *panel_lines.note_lines(self._why_empty(), width)]
        room = self.size.height - len(candidates)
        try:
            reasons = self._reasons(writer.chosen, width, room)
        except Exception as error:
            writer.fail(error)
            return []
        self._scrolled = max(min(self._scrolled, len(reasons) - room), 0)
        return candidates + reasons[self._scrolled :]

    def _why_empty(self) -> str:
        if self._writer.is_broken:
            return "Suggestions have stopped. F6 opens a model."
        if not self._writer.is_suggesting:
            return "Suggestions are hidden: by Esc until the next edit, or by Ctrl+T."
        return "Nothing to suggest here."

    def _reasons(self, chosen: Suggestion, width: int, room: int) -> list[Line]:
        """The fullest account that fits."""
        explanation = chosen.explanation
        sources = (
            [[], *panel_lines.influence_lines(explanation, width)] if explanation.influences else []
        )
        for is_brief in (False, True):
            lines = [
                [],
                *panel_lines.path_lines(chosen.word, explanation, width, is_brief),
                *sources,
            ]
            if len(lines) <= room:
                note = [[], *panel_lines.note_lines(explanation.summary, width)]
                return lines + note if len(lines + note) <= room else lines
        return [line for line in lines if line]

    def _slot_under(self, event: events.MouseEvent) -> int | None:
        slot = event.get_content_offset_capture(self).y - 1
        return slot if 0 <= slot < len(self._writer.slots) and self._writer.slots[slot] else None

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if (slot := self._slot_under(event)) is not None:
            self._writer.selected = slot
            self.redraw()

    def on_click(self, event: events.Click) -> None:
        if (slot := self._slot_under(event)) is not None:
            self.post_message(self.Picked(slot))

    def on_mouse_scroll_down(self) -> None:
        self._scrolled += 1
        self.redraw()

    def on_mouse_scroll_up(self) -> None:
        self._scrolled -= 1
        self.redraw()
