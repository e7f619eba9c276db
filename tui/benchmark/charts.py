"""The charts. Methods and orders are drawn as grids of bars, since lines would hide each other."""

from rich.console import Group
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from ngram_tui.printable import printable
from ngram_tui.study import bars
from ngram_tui.study.columns import BY_HEADING, Column, by_method
from ngram_tui.study.evaluation import Figures
from ngram_tui.study.export import colours_of

_FIGURE = 7  # cells


class Charts(VerticalScroll):
    def __init__(self) -> None:
        super().__init__()
        self._figures: list[Figures] = []

    def compose(self) -> ComposeResult:
        yield Static()

    def on_resize(self) -> None:
        self.show(self._figures)

    def show(self, figures: list[Figures]) -> None:
        self._figures = figures
        if figures:
            self.query_one(Static).update(
                Group(
                    Text("Keystrokes saved at each method's best order, %", "bold"),
                    self._bars(BY_HEADING["saved1"]),
                    Text("\nTop-3 by order, %", "bold"),
                    self._grid(BY_HEADING["top-3"], "{:.1f}"),
                    Text("\nPerplexity by order: lower is better", "bold"),
                    self._grid(BY_HEADING["ppl"], "{:,.0f}"),
                )
            )

    @property
    def _room(self) -> int:
        return self.size.width - max(map(len, by_method(self._figures))) - 4

    def _bars(self, column: Column) -> Table:
        best = {name: column.value(rows[0]) for name, rows in by_method(self._figures).items()}
        ticks, colours = bars.round_ticks(max(best.values())), colours_of(self._figures)
        width, table = max(self._room - _FIGURE, 10), Table.grid(padding=(0, 1))
        for name, value in sorted(best.items(), key=lambda item: -item[1]):
            cells = printable(name), f"{value:4.1f}", bars.bar(value / ticks[-1], width)
            table.add_row(*(Text(cell, colours[name]) for cell in cells))
        table.add_row("", "", Text(bars.axis(ticks, width), "dim"))
        return table

    def _grid(self, column: Column, style: str) -> Table:
        """All bars share a scale, and each method's best figure is bold."""
        series = {
            name: values
            for name, rows in by_method(self._figures).items()
            if (
                values := {
                    row.order: column.value(row) for row in rows if column.value(row) is not None
                }
            )
        }
        orders = sorted({order for values in series.values() for order in values})
        everything = sorted(value for values in series.values() for value in values.values())
        # Laplace's perplexity would flatten every other bar, so it runs off the scale instead.
        scale = min(everything[-1], 3 * everything[len(everything) // 2]) if everything else 1
        width = max(self._room // max(len(orders), 1) - _FIGURE - 2, 0)
        table, colours = Table.grid(padding=(0, 1)), colours_of(self._figures)
        table.add_row("", *(Text(f"n = {order}".rjust(_FIGURE), "dim") for order in orders))
        for name, values in series.items():
            best = (min if column.is_lower_better else max)(values.values())
            cells = [
                Text.assemble(
                    (
                        style.format(values[order]).rjust(_FIGURE),
                        "bold" if values[order] == best else "dim",
                    ),
                    (" " + bars.bar(values[order] / (scale or 1), width), colours[name]),
                )
                if order in values
                else ""
                for order in orders
            ]
            table.add_row(Text(printable(name), colours[name]), *cells)
        return table
