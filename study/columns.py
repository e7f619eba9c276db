"""The columns of the benchmark table, on the screen and on the command line."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ngram_tui.study.evaluation import RANKS, Figures


class Column(NamedTuple):
    heading: str
    value: Callable[[Figures], float | str | None]  # to sort by
    text: Callable[[Figures], str]


def _plain(heading: str, value: Callable[[Figures], float | str | None], style: str = "") -> Column:
    return Column(
        heading, value, lambda row: "–" if value(row) is None else f"{value(row):{style}}"
    )


def _top(rank: int) -> Column:
    def value(row: Figures) -> float:
        return float(getattr(row, f"top{rank}"))

    return Column(f"top-{rank}", value, lambda row: f"{value(row):.1f}±{row.margin(rank):.1f}")


def _brief(value: float) -> str:
    return f"{value:.0f}" if value < 1000 else f"{value / 1000:.0f}k"


def _quartiles(row: Figures) -> str:
    return "/".join(map(_brief, row.perplexity_quartiles or ())) or "–"


COLUMNS = [
    _plain("model", lambda row: Path(row.model).name),
    _plain("method", lambda row: row.method),
    _plain("n", lambda row: row.order),
    *map(_top, RANKS),
    _plain("saved1", lambda row: row.saved1, ".1f"),
    _plain("saved3", lambda row: row.saved3, ".1f"),
    _plain("cover", lambda row: row.coverage, ".1f"),
    _plain("unk", lambda row: row.unknown, ".1f"),
    _plain("ppl", lambda row: row.perplexity, ",.0f"),
    Column(
        "quartiles",
        lambda row: row.perplexity_quartiles[1] if row.perplexity_quartiles else None,
        _quartiles,
    ),
    _plain("ms p50", lambda row: row.p50_ms, ".2f"),
    _plain("p99", lambda row: row.p99_ms, ".2f"),
    _plain("MB", lambda row: row.bytes / 1e6, ".1f"),
]
