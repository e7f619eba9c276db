"""Saves a benchmark's results as CSV, Markdown or an SVG chart."""

import csv
import io
import re
from collections.abc import Callable
from html import escape
from pathlib import Path

from ngram_tui.errors import NgramError, reason
from ngram_tui.printable import printable
from ngram_tui.storage.files.atomic import replacing
from ngram_tui.study.bars import round_ticks
from ngram_tui.study.columns import BY_HEADING, COLUMNS, by_method
from ngram_tui.study.evaluation import RANKS, Figures

# These colours can be told apart on dark and light backgrounds. The screen uses them too.
COLOURS = [
    "#5b8def",
    "#d9922e",
    "#4caf6a",
    "#e5607a",
    "#a07be8",
    "#2fb3b3",
    "#8c8c8c",
    "#b5a51f",
    "#c766c2",
]
_ROW, _LABELS, _PLOT, _GAP, _TOP = 26, 210, 270, 70, 70  # pixels


def colours_of(figures: list[Figures]) -> dict[str, str]:
    return {
        name: COLOURS[place % len(COLOURS)] for place, name in enumerate(sorted(by_method(figures)))
    }


def _csv(title: str, figures: list[Figures]) -> str:
    def cell(value: object) -> object:
        is_formula = isinstance(value, str) and value.startswith(tuple("=+-@"))
        return f"'{value}" if is_formula else printable(value) if isinstance(value, str) else value

    out = io.StringIO()
    ends = [f"top-{rank} {end}" for rank in RANKS for end in ("low", "high")]
    headings = [
        "median sentence ppl" if each.heading == "quartiles" else each.heading for each in COLUMNS
    ]
    csv.writer(out).writerows(
        [[*headings, "words", *ends]]
        + [
            [
                *(cell(each.value(row)) for each in COLUMNS),
                row.words,
                *(end for rank in RANKS for end in row.intervals[rank]),
            ]
            for row in figures
        ]
    )
    return out.getvalue()


def _markdown(title: str, figures: list[Figures]) -> str:
    def plain(text: str) -> str:
        return re.sub(r"[\\|*_`<>\[\]&#~]", r"\\\g<0>", printable(text))

    rows = [[each.heading for each in COLUMNS], ["---"] * len(COLUMNS)]
    rows += [[plain(each.text(row)) for each in COLUMNS] for row in figures]
    legend = [f"- **{each.heading}**: {each.meaning}" for each in COLUMNS[2:]]
    return "\n".join(
        [plain(title), "", *(f"| {' | '.join(row)} |" for row in rows), "", *legend, ""]
    )


def _svg(title: str, figures: list[Figures]) -> str:
    """Draw two bar charts, with each method at its best order."""

    def text(x: float, y: float, words: str, style: str = "") -> str:
        return f'<text x="{x:.1f}" y="{y:.1f}" {style}>{escape(printable(words))}</text>'

    best, colours = (
        {name: rows[0] for name, rows in by_method(figures).items()},
        colours_of(figures),
    )
    bottom, parts = _TOP + _ROW * len(best), [text(12, 24, title, 'font-weight="bold"')]
    panels = {"top-3": "Next word in the top 3, %", "saved1": "Keystrokes saved, %"}
    for panel, (heading, caption) in enumerate(panels.items()):
        column, left = BY_HEADING[heading], _LABELS + panel * (_PLOT + _GAP)
        spans = {
            name: column.interval(row) if column.interval else (column.value(row),) * 2
            for name, row in best.items()
        }
        ticks = round_ticks(max(high for _, high in spans.values()))
        scale = _PLOT / ticks[-1]
        parts.append(text(left, _TOP - 14, caption))
        for tick in ticks:
            x = left + tick * scale
            parts.append(f'<path d="M{x:.1f} {_TOP - 4}V{bottom}" stroke="#ddd"/>')
            parts.append(text(x, bottom + 16, f"{tick:g}", 'text-anchor="middle" fill="#666"'))
        for place, (name, row) in enumerate(best.items()):
            y, (low, high) = _TOP + place * _ROW, (left + each * scale for each in spans[name])
            size = column.value(row) * scale
            parts.append(
                f'<rect x="{left}" y="{y}" width="{size:.1f}" height="18" fill="{colours[name]}"/>'
            )
            if column.interval:
                parts.append(
                    f'<path d="M{low:.1f} {y + 4}v10m0-5H{high:.1f}m0-5v10" '
                    'stroke="#222" fill="none"/>'
                )
            parts.append(text(high + 5, y + 14, f"{column.value(row):.1f}"))
            if not panel:
                parts.append(
                    text(left - 8, y + 14, f"{name}, n = {row.order}", 'text-anchor="end"')
                )
    size_in_pixels = f'width="{_LABELS + 2 * (_PLOT + _GAP)}" height="{bottom + 30}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size_in_pixels} '
        'font-family="sans-serif" font-size="13">\n'
        f'<rect {size_in_pixels} fill="#fff"/>\n' + "\n".join(parts) + "\n</svg>\n"
    )


_WRITERS: dict[str, Callable[[str, list[Figures]], str]] = {
    ".csv": _csv,
    ".md": _markdown,
    ".svg": _svg,
}


def check_target(path: Path) -> None:
    """Refuse a path that cannot be saved to. Call this first, so that no run is wasted."""
    if path.suffix.lower() not in _WRITERS:
        raise NgramError(f"{path}: name a file that ends in {', '.join(_WRITERS)}.")
    if path.exists():
        raise NgramError(f"{path}: already exists, and was left alone. Choose another name.")
    if not path.parent.is_dir():
        raise NgramError(f"{path}: its folder does not exist. Choose another.")


def export(path: Path, title: str, figures: list[Figures]) -> None:
    check_target(path)
    try:
        with replacing(path) as scratch:
            scratch.write_bytes(_WRITERS[path.suffix.lower()](title, figures).encode())
    except OSError as error:
        raise NgramError(f"{path}: cannot be written ({reason(error)}).") from error
