"""The columns of a benchmark's results: on the screen, on the command line and in exports."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from ngram_tui.study.evaluation import RANKS, Figures


class Column(NamedTuple):
    heading: str
    meaning: str
    value: Callable[[Figures], Any]  # None where a method has none
    text: Callable[[Figures], str]
    is_lower_better: bool = False
    interval: Callable[[Figures], tuple[float, float]] | None = None


def _plain(
    heading: str, meaning: str, value: Callable[[Figures], Any], style: str, is_lower_better: bool
) -> Column:
    """Make a column that shows one value in the given format."""

    def text(row: Figures) -> str:
        return "–" if value(row) is None else f"{value(row):{style}}"

    return Column(heading, meaning, value, text, is_lower_better)


def _top(rank: int) -> Column:
    def value(row: Figures) -> float:
        return float(getattr(row, f"top{rank}"))

    among = "the first suggestion" if rank == 1 else f"among the first {rank} suggestions"
    return Column(
        f"top-{rank}",
        f"How often the next word is {among} before its first letter, in %. ± is the 95% interval.",
        value,
        lambda row: f"{value(row):.1f}±{row.margin(rank):.1f}",
        interval=lambda row: row.intervals[rank],
    )


def _quartiles(row: Figures) -> str:
    found = row.perplexity_quartiles or ()
    return (
        "/".join(f"{each:.0f}" if each < 1000 else f"{each / 1000:.0f}k" for each in found) or "–"
    )


COLUMNS = [
    _plain("model", "The model file.", lambda row: Path(row.model).name, "", True),
    _plain(
        "method", "How counts are turned into a ranking of words.", lambda row: row.method, "", True
    ),
    _plain(
        "n",
        "The order: the longest n-gram used, so n − 1 words of history.",
        lambda row: row.order,
        "",
        False,
    ),
    *map(_top, RANKS),
    _plain(
        "saved1",
        "Keystrokes saved with one suggestion on show, in %. Taking it costs a key.",
        lambda row: row.saved1,
        ".1f",
        False,
    ),
    _plain(
        "saved3",
        "Keystrokes saved with three suggestions on show, in %.",
        lambda row: row.saved3,
        ".1f",
        False,
    ),
    _plain(
        "cover",
        "Words before which the method offered anything at all, in %.",
        lambda row: row.coverage,
        ".1f",
        False,
    ),
    _plain(
        "unk",
        "Words of the text that the model has never seen, in %.",
        lambda row: row.unknown,
        ".1f",
        True,
    ),
    _plain(
        "ppl",
        "Perplexity: among how many equal choices the method seems to guess. Lower is better. "
        "Only methods that sum to 1 have one.",
        lambda row: row.perplexity,
        ",.0f",
        True,
    ),
    Column(
        "quartiles",
        "The perplexity that a quarter, half and three quarters of the sentences stay under.",
        lambda row: row.perplexity_quartiles[1] if row.perplexity_quartiles else None,
        _quartiles,
        True,
    ),
    _plain(
        "ms p50",
        "The usual time of one answer, in milliseconds.",
        lambda row: row.p50_ms,
        ".2f",
        True,
    ),
    _plain(
        "p99",
        "The time that 99 answers in 100 stay under, in milliseconds.",
        lambda row: row.p99_ms,
        ".2f",
        True,
    ),
    _plain(
        "MB",
        "The size of the model's tables that the method reads.",
        lambda row: row.bytes / 1e6,
        ".1f",
        True,
    ),
]
BY_HEADING = {column.heading: column for column in COLUMNS}


def compares_models(figures: Iterable[Figures]) -> bool:
    return len({row.model for row in figures}) > 1


def by_method(figures: list[Figures]) -> dict[str, list[Figures]]:
    """Group the rows by method. The best method comes first, and so does its best order."""
    series: dict[str, list[Figures]] = {}
    is_named = compares_models(figures)
    for row in sorted(figures, key=lambda row: (-row.top3, -row.saved1, row.order)):
        series.setdefault(
            f"{row.method} {Path(row.model).name}" if is_named else row.method, []
        ).append(row)
    return series


def verdict(figures: list[Figures]) -> str:
    """Say which method leads, and whether there has been enough text to be sure."""
    ranked = [(name, rows[0]) for name, rows in by_method(figures).items()]
    if not ranked:
        return ""
    name, best = ranked[0]
    close = [other for other, row in ranked[1:] if row.intervals[3][1] >= best.intervals[3][0]]
    is_tied = any(row.top3 == best.top3 for _, row in ranked[1:])
    leads = "shares the lead" if is_tied else "leads"
    return (
        f"{name} {leads}: the next word is among its top 3 in {best.top3:.0f}% of cases, "
        f"and it saves {best.saved1:.0f}% of keystrokes."
    ) + (f" On this much text, {close[0]} may be as good." if close else "")
