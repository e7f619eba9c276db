"""The corpus analysis, with its plots."""

import math
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Label, Static
from textual_plotext import PlotextPlot

from ngram_tui.errors import NgramError
from ngram_tui.predictor.models.model import Model
from ngram_tui.printable import printable
from ngram_tui.study.statistics import Statistics, analyse
from ngram_tui.study.statistics_tables import tables

_MOST_ROWS = 50
_CURVE = (91, 141, 239)


def _powers_of_ten(highest: int) -> list[int]:
    return [10**power for power in range(len(str(highest)))]


class Corpus(VerticalScroll):
    def __init__(self, locate_model: Callable[[], Path]) -> None:
        super().__init__()
        self._locate_model, self._has_started = locate_model, False
        self._note = Label(markup=False)

    def compose(self) -> ComposeResult:
        yield self._note
        with Horizontal(classes="plots"):
            yield PlotextPlot()
            yield PlotextPlot()

    def start(self) -> None:
        if not self._has_started:
            self._has_started = True
            self.run_worker(self._analyse, thread=True)

    def _analyse(self) -> None:
        def report(stage: str, done: float | None = None) -> None:
            self.call_later(self._note.update, printable(stage))

        try:
            with closing(Model(self._locate_model())) as model:
                self.call_later(self._show, analyse(model, report=report))
        except (NgramError, OSError) as error:
            report(str(error))

    def _show(self, found: Statistics) -> None:
        self._note.display = False
        if found.curve:
            ranks, counts, covered = zip(*found.curve, strict=True)
            zipf, coverage = self.query(PlotextPlot)
            places = [math.log10(rank) for rank in ranks]
            for widget in (zipf, coverage):
                widget.plt.clear_data()  # or the limits of the empty plot stay
            zipf.plt.title("Count by rank (Zipf)")
            zipf.plt.plot(
                places, [math.log10(count) for count in counts], marker="braille", color=_CURVE
            )
            heights = _powers_of_ten(counts[0])
            zipf.plt.yticks([*range(len(heights))], [f"{tick:,}" for tick in heights])
            coverage.plt.title("Text covered, %")
            coverage.plt.plot(places, covered, marker="braille", color=_CURVE)
            coverage.plt.ylim(0, 100)
            coverage.plt.yticks([*range(0, 101, 20)])
            for widget in (zipf, coverage):
                ticks = _powers_of_ten(ranks[-1])
                widget.plt.xticks([*range(len(ticks))], [f"{tick:,}" for tick in ticks])
                widget.refresh()
        for title, headings, rows, text_columns in tables(found):
            table = Table(box=None)
            for place, heading in enumerate(headings):
                table.add_column(heading, justify="left" if place < text_columns else "right")
            for row in rows[:_MOST_ROWS]:
                table.add_row(*(Text(printable(cell)) for cell in row))
            more = f" (the first {_MOST_ROWS})" * (len(rows) > _MOST_ROWS)
            self.mount(Label(title + more, classes="heading"), Static(table))
