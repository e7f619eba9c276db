"""The table of results. It shows each method's best order, until the rest are asked for."""

from rich.cells import cell_len
from rich.text import Text
from textual.widgets import DataTable

from ngram_tui.printable import printable
from ngram_tui.study import bars
from ngram_tui.study.columns import BY_HEADING, COLUMNS, Column, by_method
from ngram_tui.study.evaluation import Figures
from ngram_tui.study.export import colours_of

_FIRST = [BY_HEADING[heading] for heading in ("n", "top-3", "saved1")]
_BAR_MEANING = (
    "{} as a bar. The shaded end spans the 95% interval: "
    "where two overlap, more text is needed to tell them apart."
)


class Results(DataTable[Text]):
    def __init__(self) -> None:
        super().__init__(
            cursor_type="cell",
            cell_padding=1,
            cursor_foreground_priority="renderable",
            fixed_columns=1,
        )
        self.figures: list[Figures] = []
        self.listed: list[Figures] = []
        self.shows_orders = self.shows_columns = False
        self._meanings: list[Column] = []
        self._sorted_by, self._is_reversed = BY_HEADING["top-3"], False

    @property
    def chosen(self) -> Figures | None:
        return self.listed[self.cursor_row] if 0 <= self.cursor_row < len(self.listed) else None

    @property
    def column(self) -> Column | None:
        """The column under the cursor."""
        return (
            self._meanings[self.cursor_column] if self.cursor_column < len(self._meanings) else None
        )

    def _rows(self) -> list[tuple[str, Figures]]:
        column = self._sorted_by
        rows = [
            (name, row)
            for name, series in by_method(self.figures).items()
            for row in (series if self.shows_orders else series[:1])
        ]
        known = [each for each in rows if column.value(each[1]) is not None]
        known.sort(
            key=lambda each: column.value(each[1]),
            reverse=column.is_lower_better == self._is_reversed,
        )
        return known + [each for each in rows if column.value(each[1]) is None]

    def show(self, figures: list[Figures] | None = None) -> None:
        self.figures = self.figures if figures is None else figures
        rows, colours = self._rows(), colours_of(self.figures)
        self.listed = [row for _, row in rows]
        shown = COLUMNS[2:] if self.shows_columns else _FIRST
        self._meanings = [BY_HEADING["method"], *shown]
        headings = [each.heading + "▾" * (each is self._sorted_by) for each in self._meanings]
        cells = [
            [
                Text(printable(name), colours[name]),
                *(Text(each.text(row), justify="right") for each in shown),
            ]
            for name, row in rows
        ]
        if rows and not self.shows_columns:
            columns = zip(headings, *([cell.plain for cell in row] for row in cells), strict=True)
            width = max(
                self.size.width - sum(max(map(cell_len, each)) + 2 for each in columns) - 4, 10
            )
            drawn = self._sorted_by if self._sorted_by in _FIRST[1:] else _FIRST[1]
            spans = [
                drawn.interval(row) if drawn.interval else (drawn.value(row),) * 2
                for row in self.listed
            ]
            ticks = bars.round_ticks(max(high for _, high in spans))
            headings.append(bars.axis(ticks, width))
            self._meanings.append(drawn._replace(meaning=_BAR_MEANING.format(drawn.heading)))
            for row_cells, (name, _), (low, high) in zip(cells, rows, spans, strict=True):
                row_cells.append(
                    Text(bars.interval_bar(low / ticks[-1], high / ticks[-1], width), colours[name])
                )
        is_first, cursor, scrolled = not self.row_count, self.cursor_coordinate, self.scroll_offset
        self.clear(columns=True)
        self.add_columns(*map(Text, headings))
        self.add_rows(cells)
        self.move_cursor(row=cursor.row, column=2 if is_first else cursor.column, scroll=False)
        self.scroll_to(*scrolled, animate=False)

    def on_resize(self) -> None:
        self.show()

    def sort_by(self, column: Column | None) -> None:
        if column:
            column = BY_HEADING[column.heading]
            self._is_reversed = column is self._sorted_by and not self._is_reversed
            self._sorted_by = column
            self.show()

    def on_data_table_header_selected(self, event: DataTable.HeaderSelected) -> None:
        self.sort_by(self._meanings[event.column_index])
