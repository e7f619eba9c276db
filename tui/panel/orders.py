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


def _table(candidates: dict[str, Explanation]) -> dict[str, list[float]]:
    return {
        word: [step.probability for step in each.steps[:_MOST_ORDERS]]
        for word, each in candidates.items()
    }


def _leaders(table: dict[str, list[float]]) -> list[str]:
    return [list(table)[column.index(max(column))] for column in zip(*table.values(), strict=False)]


def order_lines(candidates: dict[str, Explanation], width: int) -> Iterator[Line]:
    """Each cell is a word's chance by that order alone. The last is what the word is ranked by."""
    steps = next(iter(candidates.values())).steps[:_MOST_ORDERS]
    table = _table(candidates)
    cell = max(min((width - _LEAST_WORD) // (len(steps) + 1), 8), _CELL)
    room, leaders = width - cell * (len(steps) + 1), _leaders(table)
    names = [
        step.name if cell > len(step.name) else step.name.removesuffix("-gram") for step in steps
    ]
    yield [
        (fitted("Chances by order" if room > 16 else "Order", room), "strong"),
        ("".join(name.rjust(cell) for name in [*names, "all"]), "muted"),
    ]
    for word, row in table.items():
        influences = candidates[word].influences
        in_all = influences[-1].share if influences else candidates[word].total
        yield [
            (fitted(word, room), "plain"),
            *(
                (_cell(chance).rjust(cell), "good strong" if chance and leader == word else "muted")
                for chance, leader in zip(row, leaders, strict=False)
            ),
            (_cell(in_all).rjust(cell), "accent"),
        ]


def favourite_lines(candidates: dict[str, Explanation], width: int) -> Iterator[Line]:
    steps = next(iter(candidates.values())).steps[:_MOST_ORDERS]
    leaders = _leaders(table := _table(candidates))
    yield heading("Each order's favourite", "", width)
    for place, (step, leader) in enumerate(zip(steps, leaders, strict=False)):
        favourite = fitted(leader if table[leader][place] else "none", 12).rstrip()
        after = fitted(history(step), width - len(step.name) - 17, keep_end=True)
        yield [
            (f"{step.name} ", "plain"),
            (after, "muted"),
            (" → ", "faint"),
            (favourite, "good" if table[leader][place] else "muted"),
        ]
