"""The corpus analysis as tables, for the screen and the command line."""

from itertools import zip_longest
from typing import NamedTuple

from ngram_tui.study.statistics import Statistics


class StatisticsTable(NamedTuple):
    title: str
    headings: list[str]
    rows: list[list[str]]
    text_columns: int = 1


def _row(label: str, *numbers: float) -> list[str]:
    return [label, *(f"{number:,}" for number in numbers)]


def tables(found: Statistics) -> list[StatisticsTable]:
    orders = {f"{order.order}-grams": order for order in found.orders}
    commonest = [
        [f"{text} ({count:,})" for text, count in order.commonest] for order in found.orders
    ]
    return [
        StatisticsTable(
            "Sources, with line lengths in words",
            ["source", "lines", "words", "distinct", "shortest", "mean", "longest"],
            [
                _row(name, lines, words, distinct, shortest, round(words / lines, 1), longest)
                for name, lines, words, distinct, shortest, longest in found.sources
            ],
        ),
        StatisticsTable(
            "Vocabulary needed to cover the text",
            ["", *(f"{share}%" for share in found.words_to_cover)],
            [
                _row("words", *found.words_to_cover.values()),
                _row("stems", *found.stems_to_cover.values()),
            ],
        ),
        StatisticsTable(
            "Text covered by words of a minimum count",
            ["minimum", *map(str, found.coverage_at_min_count)],
            [_row("covered, %", *found.coverage_at_min_count.values())],
        ),
        StatisticsTable(
            "N-grams",
            ["", "total", "distinct", "singletons", "stored", "bytes"],
            [
                _row(name, o.total, o.distinct, o.singletons, o.rows, o.bytes)
                for name, o in orders.items()
            ],
        ),
        StatisticsTable(
            "Distinct n-grams removed by pruning",
            ["at or below", *orders],
            [
                _row(
                    str(threshold), *(order.removed_by_pruning[threshold] for order in found.orders)
                )
                for threshold in found.orders[0].removed_by_pruning
            ],
        ),
        StatisticsTable(
            "Commonest",
            list(orders),
            list(map(list, zip_longest(*commonest, fillvalue=""))),
            len(orders),
        ),
    ]
