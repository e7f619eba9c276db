"""One sentence, word by word: what was offered, and what hit."""

import re
from itertools import pairwise

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Static

from ngram_tui.plural import counted
from ngram_tui.printable import printable
from ngram_tui.study.evaluation import Benchmark, Figures
from ngram_tui.study.typist import Place
from ngram_tui.text.marks import SENTENCE_ENDS

_BREAK = re.compile(f"[{''.join(SENTENCE_ENDS)}\n]")


def _sentences(places: list[Place]) -> list[slice]:
    starts = [
        index
        for index, (before, place) in enumerate(pairwise(places), 1)
        if before.document is not place.document
        or _BREAK.search(place.document, before.end, place.start)
    ]
    return [slice(start, end) for start, end in pairwise([0, *starts, len(places)])]


class SentenceView(VerticalScroll):
    BINDINGS = [
        Binding("left", "turn(-1)", show=False),
        Binding("right", "turn(1)", "Turn", key_display="←→"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.benchmark: Benchmark | None = None
        self._row: Figures | None = None
        self._number = 0

    def compose(self) -> ComposeResult:
        yield Static(classes="heading")
        yield Static()

    def action_turn(self, step: int) -> None:
        self._number += step
        self.show(self._row)

    def show(self, row: Figures | None) -> None:
        self._row = row
        if not (row and self.benchmark):
            return
        trial = next(
            each
            for each in self.benchmark.trials
            if each.label == (row.model, row.method, row.order)
        )
        sentences = _sentences(self.benchmark.places[: row.words])
        self._number %= len(sentences)
        table = Table(
            "word", "offered before its first letter", "came first after", "keys saved", box=None
        )
        for typed in trial.typed[sentences[self._number]]:
            offered = Text("  ").join(
                Text(printable(word), "bold reverse" if rank == typed.rank else "dim")
                for rank, word in enumerate(typed.offered, 1)
            )
            letters = "never" if typed.letters is None else counted(typed.letters, "letter")
            table.add_row(
                Text(typed.word, "bold" if typed.rank else ""), offered, letters, str(typed.saved1)
            )
        heading, body = self.query(Static)
        where = f"sentence {self._number + 1} of {len(sentences)}"
        heading.update(
            Text(f"{row.method}, order {row.order} (the table's highlighted row): {where}")
        )
        body.update(table)
