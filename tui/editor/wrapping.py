"""Breaks a line into rows, and converts between characters and screen cells."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache

import regex
from rich.cells import cell_len

from ngram_tui.printable import printable

# Latin, Greek, Cyrillic and typographic marks take one cell a character.
_needs_measuring = re.compile("[^ -~\xa0-\xac\xae-\u02ff\u0370-\u0482\u2010-\u2027]").search
_characters = regex.compile(r"\X").finditer
# A row also ends about every so many characters, so that a huge line is never wrapped whole.
STRETCH = 8000
_LONGEST_PIECE = 200  # such a break splits no word of up to so many characters


def shown(text: str) -> str:
    return printable(text.replace("\t", "    "))


@lru_cache(4096)
def _width(character: str) -> int:
    return cell_len(shown(character))


def _cells(line: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """For each character: where it starts, and the cells used up to its end."""
    used = 0
    for character in _characters(line, start, end):
        used += _width(character[0])
        yield character.start(), used


def column_at(line: str, start: int, end: int, cell: int) -> int:
    """The character of a stretch that covers a cell; its end if none does."""
    if not _needs_measuring(line, start, min(end, start + cell + 1)):
        return min(start + cell, end)
    return next((column for column, used in _cells(line, start, end) if used > cell), end)


def cells_between(line: str, start: int, end: int) -> int:
    if not _needs_measuring(line, start, end):
        return end - start
    return max((used for _, used in _cells(line, start, end)), default=0)


@lru_cache(128)
def _row_starts(line: str, width: int) -> list[int]:
    """Rows break after a space where they can. That space may stand one cell past the width."""
    starts = [0]
    while (overflow := column_at(line, starts[-1], len(line), width)) < len(line):
        space = line.rfind(" ", starts[-1], overflow + 1)
        starts.append(space + 1 if space >= 0 else max(overflow, starts[-1] + 1))
    return starts


def _stretch_start(line: str, number: int) -> int:
    """Where a stretch of a long line starts: after a nearby space, and never in a character."""
    latest = number * STRETCH
    if not 0 < latest < len(line):
        return min(latest, len(line))
    earliest = latest - _LONGEST_PIECE
    if (space := line.rfind(" ", earliest, latest)) >= 0:
        return space + 1
    return [*_characters(line, earliest, latest + 1)][-1].start()


def row_around(line: str, column: int, width: int) -> tuple[int, int]:
    """Where the row that holds a column starts and ends. The last row holds the line's end too."""
    number = min(column, max(len(line) - 1, 0)) // STRETCH
    first, last = _stretch_start(line, number), _stretch_start(line, number + 1)
    if last <= column and last < len(line):
        first, last = last, _stretch_start(line, number + 2)
    starts = _row_starts(line[first:last], width)
    row = bisect_right(starts, column - first) - 1
    if row + 1 < len(starts):
        return first + starts[row], first + starts[row + 1]
    return first + starts[row], last + (last == len(line))
