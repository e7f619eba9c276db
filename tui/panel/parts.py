"""What the panel's sections share, and its list of candidates."""

import textwrap
from collections.abc import Iterator, Sequence

from rich.cells import cell_len

from ngram_tui.editing.offers.offer import Offer, preview
from ngram_tui.predictor import Kind
from ngram_tui.study.bars import bar
from ngram_tui.study.wording import percent
from ngram_tui.tui.lines import Line, fitted, heading

FIGURE = 8  # cells for a percentage, with the gap before it


def note_lines(text: str, width: int, look: str = "muted") -> list[Line]:
    return [[(part, look)] for part in textwrap.wrap(text, max(width, 1))]


def labelled(label: str, figure: str, look: str, width: int) -> Line:
    return [(fitted(label, width - len(figure)), look), (figure, look)]


def candidate_lines(offer: Offer, keys: Sequence[str], width: int) -> Iterator[Line]:
    typed, lead = offer.chosen.typed if offer.chosen else "", max(map(len, keys)) + 2
    yield heading("Completions" if typed else "Next word", "", width)
    room = min(max([11, *(cell_len(slot.word) + 1 for slot in offer.slots)]), width - lead - 12)
    for place, key in enumerate(keys):
        if not (slot := offer.in_slot(place)):
            yield []
            continue
        is_marked = place == offer.marked
        look, word = "accent" if is_marked else "muted", fitted(preview(slot.word), room)
        known, figure = 0, [(slot.kind.rjust(width - room - lead), "warn")]
        if slot.kind is Kind.COMPLETION:
            known = len(typed)
            figure = [
                (bar(slot.probability, width - room - lead - FIGURE), look),
                (percent(slot.probability).rjust(FIGURE), look),
            ]
        yield [
            ("▸" if is_marked else " ", "accent"),
            (key.ljust(lead - 1), "key"),
            (word[:known], "muted"),
            (word[known:], "strong" if is_marked else "plain"),
            *figure,
        ]
