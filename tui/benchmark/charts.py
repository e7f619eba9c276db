"""Each method's best figures as bars, and how accuracy and perplexity change with the order."""

from collections import defaultdict
from pathlib import Path

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Static
from textual_plotext import PlotextPlot

from ngram_tui.printable import printable
from ngram_tui.study.evaluation import Figures
from ngram_tui.tui.panel.layout import bar

_COLOURS = [
    (122, 162, 247),
    (224, 175, 104),
    (120, 190, 90),
    (247, 118, 142),
    (187, 154, 247),
    (60, 190, 190),
    (150, 150, 150),
    (230, 130, 60),
]


class Charts(VerticalScroll):
    def compose(self) -> ComposeResult:
        yield Static()
        with Horizontal(classes="plots"):
            yield PlotextPlot()
            yield PlotextPlot()

    def show(self, figures: list[Figures]) -> None:
        has_rival = len({row.model for row in figures}) > 1
        series: dict[str, list[Figures]] = defaultdict(list)
        for row in sorted(figures, key=lambda row: (row.method, row.model, row.order)):
            series[
                printable(f"{row.method} {Path(row.model).name}" if has_rival else row.method)
            ].append(row)
        colours = {name: _COLOURS[place % len(_COLOURS)] for place, name in enumerate(series)}
        best = {name: max(rows, key=lambda row: row.top3) for name, rows in series.items()}
        longest = max([1, *(max(row.top3, row.saved1) for row in best.values())])
        width = max((self.size.width - 46 - 14 * has_rival) // 2, 4)
        table = Table(
            "at its best order", "top-3, %", "keystrokes saved, %", box=None, padding=(0, 1)
        )
        for name, row in sorted(best.items(), key=lambda item: -item[1].top3):
            style = "rgb({},{},{})".format(*colours[name])
            table.add_row(
                Text(f"{name} ({row.order})", style),
                Text(
                    f"{bar(row.top3 / longest, width)} {row.top3:4.1f}±{row.margin(3):.1f}", style
                ),
                Text(f"{bar(row.saved1 / longest, width)} {row.saved1:4.1f}", style),
            )
        self.query_one(Static).update(table)
        for widget, field in zip(self.query(PlotextPlot), ("top3", "perplexity"), strict=True):
            plot = widget.plt
            plot.clear_data()
            plot.title(
                "Top-3 by order, %" if field == "top3" else "Perplexity by order, without laplace"
            )
            for name, rows in series.items():
                # Laplace's perplexity is so high that it would flatten every other curve.
                rows = [
                    row
                    for row in rows
                    if getattr(row, field) is not None
                    and (field == "top3" or row.method != "laplace")
                ]
                if rows:
                    values = [getattr(row, field) for row in rows]
                    plot.plot(
                        [row.order for row in rows], values, color=colours[name], marker="braille"
                    )
            plot.xticks([*range(1, max([1, *(row.order for row in figures)]) + 1)])
            widget.refresh()
