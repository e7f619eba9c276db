"""The live panel, which says why the marked word is offered."""

from ngram_tui.editing.offers.offer import SLOTS
from ngram_tui.editing.session import Session
from ngram_tui.predictor import Explanation
from ngram_tui.tui.lines import Line, Lines, button, heading
from ngram_tui.tui.panel.orders import favourite_lines, order_lines
from ngram_tui.tui.panel.parts import candidate_lines, note_lines
from ngram_tui.tui.panel.path import blend_lines, brief_path_lines, path_lines

PANEL_BESIDE = 100  # columns, from which the panel is beside the text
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
        is_beside = self.app.size.width >= PANEL_BESIDE
        self.styles.height = "1fr" if is_beside else self._rows_under_text
        chosen = None if session.buffer.is_blank else offer.chosen
        if not (chosen and (explanation := session.offers.explain(chosen))):
            return [heading("Why this word", "", width), *note_lines(self._why_empty(), width)]
        lines = self._candidates()
        if is_beside:
            lines += [[]] * bool(lines)
            lines += self._in_full(chosen.word, explanation, self.size.height - len(lines))
        else:
            lines += self._in_brief(chosen.word, explanation)
        self._scrolled = max(min(self._scrolled, len(lines) - self.size.height), 0)
        return lines[self._scrolled :]

    @property
    def _rows_under_text(self) -> int:
        """A heading and a row for each order. It must not change from key to key."""
        if self._compares_orders or not self._session.settings.strip:
            return 1 + SLOTS
        return 1 + min(max(self._session.offers.pack.method.ngrams.order, 3), SLOTS)

    def _candidates(self) -> list[Line]:
        """They are listed here only for a writer who has turned the strip off."""
        session, offer = self._session, self._session.offer
        if session.settings.strip or session.settings.fewest_keys:
            return []
        keys = session.key_labels()[: max(SLOTS, (offer.marked or 0) + 1)]
        if offer.marked is not None:
            keys[offer.marked] = session.keymap.label("accept")[:5]
        title, *rows = candidate_lines(offer, keys, self.size.width)
        rows = [button(f"take_{slot}", row) for slot, row in enumerate(rows, 1)]
        return [title, *rows] if self.app.size.width >= PANEL_BESIDE else rows

    def _explained(self, word: str, explanation: Explanation) -> dict[str, Explanation]:
        explain, slots = self._session.offers.explain, self._session.offer.slots[:SLOTS]
        found = {each.word: explain(each) for each in slots}
        return {key: each for key, each in found.items() if each and each.steps} or {
            word: explanation
        }

    def _in_brief(self, word: str, explanation: Explanation) -> list[Line]:
        width = self.size.width
        if not explanation.steps:
            return [heading("Why this word", "", width), *note_lines(explanation.summary, width)]
        if self._compares_orders:
            return list(order_lines(self._explained(word, explanation), width))
        return list(brief_path_lines(word, explanation, width))

    def _in_full(self, word: str, explanation: Explanation, room: int) -> list[Line]:
        width = self.size.width
        if not explanation.steps:
            return self._in_brief(word, explanation)
        if self._compares_orders:
            words = self._explained(word, explanation)
            lines = [*order_lines(words, width), [], *favourite_lines(words, width)]
        else:
            lines = self._path(word, explanation, room)
        for note in (self._keys(), self._hint(), explanation.summary):
            more = [[], *note_lines(note, width)]
            if note and len(lines) + len(more) <= room:
                lines += more
        return lines

    def _path(self, word: str, explanation: Explanation, room: int) -> list[Line]:
        """The fullest path that fits in `room` rows."""
        width = self.size.width
        path = list(path_lines(word, explanation, width))
        for rows in _SOURCE_ROWS:
            blend = [[], *blend_lines(explanation, width, rows)] if explanation.influences else []
            if len(lines := [*path, *blend]) <= room:
                return lines
        return [line for line in lines if line]

    def _keys(self) -> str:
        label = self._session.keymap.label
        other = "path" if self._compares_orders else "all candidates"
        if self._session.settings.fewest_keys:  # whose writer is shown no chords
            return ""
        return f"{label('arithmetic')} arithmetic · {label('panel_view')} {other}"

    def _hint(self) -> str:
        session = self._session
        if session.settings.is_set_up:
            return ""
        keys = session.keymap.plain_label("setup")
        return f"For fewer keys and better suggestions, open the set-up: {keys}."

    def _why_empty(self) -> str:
        advice = self._session.keymap.advice
        if self._session.offers.is_broken:
            return f"Suggestions have stopped. To open a model, press {advice('model')}."
        if not self._session.settings.suggestions:
            return f"Suggestions are off. To have them back, press {advice('suggestions')}."
        if not self._session.is_suggesting:
            return "Suggestions are hidden until the next edit."
        if self._session.buffer.is_blank:
            return "As you write, this shows how the model came to each suggestion."
        return "Nothing to suggest here."

    def on_mouse_scroll_down(self) -> None:
        self._scrolled += 1
        self.redraw()

    def on_mouse_scroll_up(self) -> None:
        self._scrolled -= 1
        self.redraw()
