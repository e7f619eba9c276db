"""A table of each candidate's probability by each order, which shows where they disagree."""

from collections.abc import Iterator

from ngram_tui.predictor import Explanation
from ngram_tui.study.wording import history, percent
from ngram_tui.tui.lines import Line, fitted, heading

_CELL, _LEAST_WORD, _MOST_ORDERS = 5, 8, 5


def _cell(probability: float) -> str:
    if probability >= 0.01:
        return percent(probability)
    if probability >= 0.001:
        return f"{probability:.1%}".removeprefix("0")
    return "<.1%" if probability else "·"


def order_lines(candidates: dict[str, Explanation], width: int) -> Iterator[Line]:
    """Each cell is a word's chance by that order alone."""
    steps = next(iter(candidates.values())).steps[:_MOST_ORDERS]
    table = {word: [step.probability for step in each.steps] for word, each in candidates.items()}
    cell = max(min((width - _LEAST_WORD) // len(steps), 7), _CELL)
    room = width - cell * len(steps)
    leaders = [max(table, key=lambda word: table[word][place]) for place in range(len(steps))]
    yield heading("Chance by each order alone", "", width)
    names = (
        step.name if cell > len(step.name) else step.name.removesuffix("-gram") for step in steps
    )
    yield [
        (
            fitted("order" if cell < 7 else "", room)
            + "".join(f"{name:>{cell}}" for name in names),
            "muted",
        )
    ]
    for word, row in table.items():
        yield [
            (fitted(word, room), "plain"),
            *(
                (_cell(chance).rjust(cell), "good strong" if chance and leader == word else "muted")
                for chance, leader in zip(row, leaders, strict=False)
            ),
        ]
    yield []
    yield heading("Each order's favourite", "", width)
    for place, (step, leader) in enumerate(zip(steps, leaders, strict=True)):
        favourite = fitted(leader if table[leader][place] else "none", 12).rstrip()
        after = fitted(history(step), width - len(step.name) - 17, keep_end=True)
        yield [
            (f"{step.name} ", "plain"),
            (after, "muted"),
            (" → ", "faint"),
            (favourite, "good" if table[leader][place] else "muted"),
        ]
