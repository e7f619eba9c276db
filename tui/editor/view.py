"""Draws the text and its ghost, and maps the screen back to the text.

Textual's TextArea lays out the whole document, and splices a suggestion in after wrapping. This
widget wraps only the lines on screen, ghost included, so a key costs the same in any document.
"""

from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from rich.cells import cell_len
from textual import events
from textual.geometry import Offset, Region
from textual.strip import Strip

from ngram_tui.editing import motions
from ngram_tui.editing.buffer import Buffer
from ngram_tui.editing.commit_message import column_limit
from ngram_tui.editing.composing.spacing import needs_space_after
from ngram_tui.editing.offers.offer import Offer
from ngram_tui.editing.session import Session
from ngram_tui.predictor.document.document import Position
from ngram_tui.tui.editor.column_mark import with_column_mark
from ngram_tui.tui.editor.strip import StripRow, strip_rows
from ngram_tui.tui.editor.wrapping import cells_between, column_at, row_around, shown
from ngram_tui.tui.lines import Line, Lines
from ngram_tui.tui.tips import empty_page

_MARGIN = 3  # rows kept in sight around the cursor, and so room for the strip


class Row(NamedTuple):
    line: int
    start: int
    end: int  # one past the line's end, in its last row


class Editor(Lines, can_focus=True):
    def __init__(self, session: Session) -> None:
        super().__init__("editor")
        self._session = session
        self._offer = Offer()  # the one on screen, which is empty while a cursor move is worked out
        self._followed: tuple[int, Position] | None = None
        self._with_ghost: dict[int, str] = {}  # the cursor's line as shown, if it has a ghost
        self._top: Position = (0, 0)
        self._follows_cursor = True
        self._wanted_cell: tuple[Position, int] | None = None  # kept while moving up and down
        self._is_dragging = False
        self._digits_choose = False  # as they do while the menu is open
        self._strip: dict[int, StripRow] = {}  # by its row on screen
        self._underlines: dict[int, list[tuple[int, int, str]]] = {}  # by line

    @property
    def _width(self) -> int:
        return max(self.size.width - 2, 4)  # one cell for the cursor, one for the scroll mark

    def _lay_out(self, offer: Offer) -> None:
        self._offer, self._with_ghost = offer, {}
        if offer.ghost:
            buffer = self._session.buffer
            before, after = buffer.around_cursor
            kept = before[: len(before) - len(offer.respelled)]
            gap = " " * bool(offer.chosen and needs_space_after(offer.chosen, after))
            parts = kept, offer.respelled, offer.ghost, offer.after_ghost, gap, after
            self._with_ghost = {buffer.cursor[0]: "".join(parts)}

    def _text(self, line: int) -> str:
        return self._with_ghost.get(line, self._session.buffer.lines[line])

    @property
    def page(self) -> int:
        return max(self.size.height - _MARGIN, 1)

    def _row_of(self, position: Position) -> Row:
        line, column = position
        return Row(line, *row_around(self._text(line), column, self._width))

    def _rows_from(self, row: Row, step: int) -> Iterator[Row]:
        while True:
            yield row
            column = row.end if step > 0 else row.start - 1
            if 0 <= column <= len(self._text(row.line)):
                row = self._row_of((row.line, column))
            elif 0 <= (line := row.line + step) < len(self._session.buffer.lines):
                row = self._row_of((line, 0 if step > 0 else len(self._text(line))))
            else:
                return

    def _top_row(self) -> Row:
        line = min(self._top[0], len(self._session.buffer.lines) - 1)
        return self._row_of((line, self._top[1]))

    def _moved(self, row: Row, by: int) -> Row:
        return [row, *islice(self._rows_from(row, 1 if by > 0 else -1), abs(by) + 1)][-1]

    def _position_at(self, row: Row, cell: int) -> Position:
        line, buffer = row.line, self._session.buffer
        text = self._text(line)
        end = len(text) if row.end > len(text) else motions.left([text], (0, row.end))[1]
        column = column_at(text, row.start, end, cell)
        if line == buffer.cursor[0] and column > buffer.cursor[1]:
            column = max(column - (len(text) - len(buffer.lines[line])), buffer.cursor[1])
        return line, column

    def _cell_of(self, position: Position) -> int:
        return cells_between(self._text(position[0]), self._row_of(position).start, position[1])

    def rows_away(self, by: int) -> Position:
        """The position some rows above or below the cursor."""
        buffer = self._session.buffer
        self._lay_out(Offer())
        row, wanted = self._row_of(buffer.cursor), self._wanted_cell
        cell = wanted[1] if wanted and wanted[0] == buffer.cursor else self._cell_of(buffer.cursor)
        if (target := self._moved(row, by)) == row:
            return buffer.document.end if by > 0 else (0, 0)
        self._wanted_cell = self._position_at(target, cell), cell
        return self._wanted_cell[0]

    def row_edge(self, is_end: bool) -> Position:
        """The start or end of the cursor's row, or if it is already there, of its paragraph."""
        buffer = self._session.buffer
        self._lay_out(Offer())
        edge = self._position_at(self._row_of(buffer.cursor), is_end * 2 * self._width)
        return (edge[0], is_end * len(buffer.lines[edge[0]])) if edge == buffer.cursor else edge

    def draw(self) -> list[Line]:
        """The strip takes the place of the rows under the cursor."""
        self._lay_out(self._session.offer)
        rows = self._strip_rows()
        lines, self._strip = list(self._text_lines(max(len(rows), _MARGIN))), {}
        if self._cursor_y is not None:
            self._strip = dict(enumerate(rows, self._cursor_y + 1))
        for y, row in self._strip.items():
            lines += [[]] * (y + 1 - len(lines))
            lines[y] = [(" " * row.left, "plain"), *row.pieces]
        if self._session.buffer.is_blank:
            lines += self._tips()
        return lines

    def _strip_rows(self) -> list[StripRow]:
        offer, session = self._offer, self._session
        if not (self.has_focus and (offer.is_listed or offer.is_proofread)):
            return []
        start = self._cell_of(session.buffer.cursor) - cell_len(offer.slots[0].typed) - 1
        accept = session.keymap.label("accept")
        labels = session.key_labels()
        if self._digits_choose:
            labels = [str(number) for number, _ in enumerate(labels, 1)]
        return strip_rows(offer, labels, accept, start, self._width)

    def label_with_digits(self, digits_choose: bool) -> None:
        if digits_choose != self._digits_choose:
            self._digits_choose = digits_choose
            self.redraw()

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._offer is self._session.offer:
            self._session.offers.late.note_shown()
        return super().render_lines(crop)

    def _find_underlines(self, first: Row, last: Row) -> None:
        buffer, self._underlines = self._session.buffer, {}
        document = buffer.document
        start, end = document.offset_of(first[:2]), document.offset_of((last.line, last.end))
        # The ghost moves the rest of its line along.
        ghost = len(self._text(buffer.cursor[0])) - len(buffer.lines[buffer.cursor[0]])
        start -= ghost * (first.line == buffer.cursor[0])
        for doubt in self._session.offers.doubts_in_sight(max(start, 0), min(end, document.size)):
            line, column = place = document.position_of(doubt.start)
            column += ghost * (line == buffer.cursor[0] and place >= buffer.cursor)
            span = column, column + len(doubt.written), "doubt"
            self._underlines.setdefault(line, []).append(span)

    def _text_lines(self, rows_below: int) -> Iterator[Line]:
        self._cursor_y: int | None = None
        buffer, height = self._session.buffer, self.size.height
        if self._followed != (buffer.version, buffer.cursor):
            self._followed, self._follows_cursor = (buffer.version, buffer.cursor), True
        top, cursor_row = self._top_row(), self._row_of(buffer.cursor)
        if self._follows_cursor:
            margin = 0 if self._is_dragging else min(_MARGIN, (height - 1) // 2)
            top = min(top, self._moved(cursor_row, -margin))
            below = min(rows_below, height - 1) if rows_below > _MARGIN else margin
            top = max(top, self._moved(cursor_row, below + 1 - height))
        self._top = top[:2]
        rows = list(islice(self._rows_from(top, 1), height + 1))
        self._find_underlines(rows[0], rows[-1])
        is_scrolled = len(rows) > height or self._top != (0, 0)
        above, size = map(buffer.document.offset_of, (self._top, buffer.document.end))
        mark = round((height - 1) * (1 if len(rows) <= height else above / (size + 1)))
        for y, row in enumerate(rows[:height]):
            drawn = self._draw_row(row, row == cursor_row)
            if limit := column_limit(self._session.draft.file.name, buffer.lines, row.line):
                drawn = with_column_mark(drawn, limit - row.start, self._width)
            if row == cursor_row:  # for input methods and screen readers
                self._cursor_y = y
                self.app.cursor_position = self.content_region.offset + Offset(
                    self._cell_of(buffer.cursor), y
                )
            if is_scrolled and y == min(mark, len(rows) - 1):
                used = sum(cells_between(text, 0, len(text)) for text, _ in drawn)
                drawn += [(" " * (self.size.width - 1 - used), "plain"), ("▐", "faint")]
            yield drawn

    def _draw_row(self, row: Row, has_cursor: bool) -> Line:
        (line, start, end), offer, buffer = row, self._offer, self._session.buffer
        text, (first, last) = self._text(line), buffer.selection
        spans = [
            each for each in self._underlines.get(line, ()) if each[0] < end and each[1] > start
        ]
        is_current = first[0] <= line <= last[0]
        if not (is_current or spans):
            return [(shown(text[start:end]), "plain")]
        own = text[start:end].ljust(end - start)  # a space for the cursor, or a selected line end
        column = buffer.cursor[1]
        if is_current and buffer.has_selection:
            edges = first[1] if line == first[0] else 0, last[1] if line == last[0] else end
            spans.append((*edges, "selected"))
        elif is_current and offer.ghost:
            split = column + len(offer.ghost)
            spans += [
                (column, split, "ghost"),
                (split, split + len(offer.after_ghost), "phrase"),
            ]
            respelled = range(column - len(offer.respelled), column)
            spans += [
                (at, at + 1, "ghost") for at in respelled if text[at] != buffer.lines[line][at]
            ]
        if has_cursor and self.has_focus:
            spans.append((column, start + motions.right([own], (0, column - start))[1], "cursor"))
        cuts = sorted({start, end, *(at for span in spans for at in span[:2] if start < at < end)})
        drawn = [
            (
                shown(own[at - start : until - start]),
                " ".join(look for a, b, look in spans if a <= at < b) or "plain",
            )
            for at, until in pairwise(cuts)
        ]
        if buffer.is_blank:
            drawn.append((self._hint(), "muted"))
        return drawn

    def _hint(self) -> str:
        return "Start typing."

    def _tips(self) -> list[Line]:
        return [[], *empty_page(self._session, self._width)]

    def on_resize(self) -> None:
        """Text that a menu or a message pushed out of sight comes back once there is room."""
        last = self._row_of(self._session.buffer.document.end)
        self._top = min(self._top, self._moved(last, min(_MARGIN + 1 - self.size.height, 0))[:2])

    def watch_has_focus(self, has_focus: bool) -> None:
        super().watch_has_focus(has_focus)
        self.redraw()

    def _scroll(self, by: int) -> None:
        self._follows_cursor = False
        self._top = self._moved(self._top_row(), by)[:2]
        self.redraw()

    def on_mouse_scroll_down(self) -> None:
        self._scroll(3)

    def on_mouse_scroll_up(self) -> None:
        self._scroll(-3)

    def _point(self, event: events.MouseEvent, select: bool) -> None:
        x, y = event.get_content_offset_capture(self)
        position = self._position_at(self._moved(self._top_row(), y), max(x, 0))
        self._session.edit(Buffer.move, position, select)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        x, y = event.get_content_offset_capture(self)
        if (row := self._strip.get(y)) and 0 <= x - row.left < row.slots[-1][0]:
            slot = next(slot for end, slot in row.slots if x - row.left < end)
            self._session.accept(self._offer.in_slot(slot))
            return
        self._is_dragging = True
        self.capture_mouse()
        self._point(event, select=event.shift)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._is_dragging:
            self._point(event, select=True)

    def on_mouse_up(self) -> None:
        self._is_dragging = False
        self.release_mouse()

    def on_click(self, event: events.Click) -> None:
        if event.chain == 2:
            self._session.edit(motions.select_word)
