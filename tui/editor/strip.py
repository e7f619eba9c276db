"""Lays out the candidates in a strip under the cursor."""

from typing import NamedTuple

from rich.cells import cell_len

from ngram_tui.editing.offer import Offer, preview
from ngram_tui.tui.lines import Line, fitted

MOST_ROWS = 3


class StripRow(NamedTuple):
    left: int
    pieces: Line
    slots: list[tuple[int, int]]  # the cell at which each ends, and its place in the offer


def strip_rows(offer: Offer, labels: list[str], accept: str, at: int, width: int) -> list[StripRow]:
    """`labels` has each slot's key."""
    rows: list[StripRow] = [StripRow(0, [], [])]
    used, widest = 0, 0
    for slot, suggestion in enumerate(offer.slots):
        is_marked = slot == offer.marked
        key = accept if is_marked else labels[slot]
        word = fitted(preview(suggestion.word), width - len(key) - 3).rstrip()
        size = cell_len(f" {key} {word} ")
        if used + size > width:
            rows.append(StripRow(0, [], []))
            used = 0
        look = "marked" if is_marked else "strip"
        rows[-1].pieces.extend([(f" {key} ", f"{look}-key"), (f"{word} ", look)])
        rows[-1].slots.append((used := used + size, slot))
        widest = max(widest, used)
    for row in filter(lambda row: row.slots, rows):
        row.pieces.append((" " * (widest - row.slots[-1][0]), "strip"))
    return [
        row._replace(left=max(min(at, width - widest), 0)) for row in rows[:MOST_ROWS] if row.slots
    ]
