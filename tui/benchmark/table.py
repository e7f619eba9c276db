"""The sortable table of figures."""

from rich.text import Text
from textual.widgets import DataTable

from ngram_tui.printable import printable
from ngram_tui.study.columns import COLUMNS
from ngram_tui.study.evaluation import Figures

_HEADINGS = [column.heading for column in COLUMNS]
_TEXT = ("model", "method")
_LOW_IS_GOOD = (*_TEXT, "unk", "ppl", "quartiles", "ms p50", "p99", "MB")


class Results(DataTable[Text]):
    def __init__(self) -> None:
        super().__init__(cursor_type="row", zebra_stripes=True, cell_padding=0)
        self.figures: list[Figures] = []
        self._sorted_by, self._is_reversed = "top-3", False

    @property
    def chosen(self) -> Figures | None:
        return self.figures[self.cursor_row] if 0 <= self.cursor_row < len(self.figures) else None

    def show(self, figures: list[Figures]) -> None:
        value = COLUMNS[_HEADINGS.index(self._sorted_by)].value
        is_falling = (self._sorted_by in _LOW_IS_GOOD) == self._is_reversed
        known = sorted(
            (row for row in figures if value(row) is not None),
            key=lambda row: value(row) or 0,
            reverse=is_falling,
        )
        self.figures = known + [row for row in figures if value(row) is None]
        shown = COLUMNS if len({row.model for row in figures}) > 1 else COLUMNS[1:]
        cursor, scrolled = self.cursor_row, self.scroll_offset

        def cell(text: str, heading: str) -> Text:
            return Text(f" {printable(text)}", justify="left" if heading in _TEXT else "right")

        self.clear(columns=True)
        for column in shown:
            arrow = "▴▾"[is_falling] if column.heading == self._sorted_by else ""
            self.add_column(cell(arrow + column.heading, column.heading), key=column.heading)
        self.add_rows(
            [cell(column.text(row), column.heading) for column in shown] for row in self.figures
        )
        self.move_cursor(row=cursor, scroll=False)
        self.scroll_to(*scrolled, animate=False)

    def _sort_by(self, heading: str) -> None:
        self._is_reversed = heading == self._sorted_by and not self._is_reversed
        self._sorted_by = heading
        self.show(self.figures)

    def sort_by_next(self) -> None:
        self._sort_by(_HEADINGS[1 + _HEADINGS.index(self._sorted_by) % (len(_HEADINGS) - 1)])

    def on_data_table_header_selected(self, event: DataTable.HeaderSelected) -> None:
        self._sort_by(str(event.column_key.value))
