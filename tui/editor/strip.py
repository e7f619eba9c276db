"""Lays out the candidates in a strip under the cursor. A mend has rows of its own, above them."""

from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len

from ngram_tui.editing.offers.offer import Offer, preview
from ngram_tui.predictor import Kind, Suggestion
from ngram_tui.tui.editor.wrapping import row_around, shown
from ngram_tui.tui.lines import Line, fitted, width_of

MOST_ROWS = 3


class StripRow(NamedTuple):
    left: int
    pieces: Line
    slots: list[tuple[int, int]]  # the cell at which each ends, and its place in the offer


def strip_rows(offer: Offer, labels: list[str], accept: str, at: int, width: int) -> list[StripRow]:
    """`labels` has each slot's key."""
    if offer.slots[0].kind is not Kind.MEND:
        return _word_rows(offer, labels, accept, at, width)
    is_marked = offer.marked == 0
    rows = _mend_rows(offer.slots[0], accept if is_marked else labels[0], is_marked, width)
    return rows + _word_rows(offer, labels, accept, 0, width) * offer.is_listed


def _mend_rows(mend: Suggestion, key: str, is_marked: bool, width: int) -> list[StripRow]:
    """The whole sentence is shown, however many rows that takes, since one key takes it all."""
    text, looks, growth = mend.insert.replace("\n", " "), ["strip"] * len(mend.insert), 0
    for change in mend.changes:
        start, size = change.start + growth, len(change.proposed)
        looks[start : start + size] = ["changed"] * size
        growth += size - len(change.written)
    text, label = text.rstrip(), f" {key} "
    lines: list[Line] = []
    end = len(text) - len(text.lstrip())
    while end < len(text):
        start, end = end, row_around(text, end, max(width - len(label) - 2, 1))[1]
        runs = groupby(range(start, min(end, len(text))), looks.__getitem__)
        pieces = [(shown("".join(text[at] for at in run)), look) for look, run in runs]
        head = (label, "marked-key" if is_marked else "strip-key")
        lines.append([(" " * len(label), "strip") if lines else head, (" ", "strip"), *pieces])
    widest = max(map(width_of, lines)) + 1
    return [
        StripRow(0, [*line, (" " * (widest - width_of(line)), "strip")], [(widest, 0)])
        for line in lines
    ]


def _word_rows(offer: Offer, labels: list[str], accept: str, at: int, width: int) -> list[StripRow]:
    rows: list[StripRow] = [StripRow(0, [], [])]
    used, widest = 0, 0
    for slot, suggestion in enumerate(offer.slots):
        if suggestion.kind is Kind.MEND:
            continue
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
