"""One column of a CSV file, or one field of JSON Lines."""

import csv
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from ngram_tui.errors import SourceError

_JUDGED_ROWS = 200
_PROSE_WORDS = 3  # on average, in a column of prose
csv.field_size_limit(100_000_000)


_words = re.compile(r"(?<!\S)[^\W\d_]|[\u3040-\u9fff]").findall


def _key(heading: str) -> str:
    return " ".join(heading.lower().split())


def _choose(name: str, headings: Sequence[str], rows: list[list[str]], wanted: str | None) -> int:
    """The column asked for, or the only one that can be meant."""
    places = range(len(headings))
    if wanted is not None:
        found = [place for place in places if _key(headings[place]) == _key(wanted)]
        if not found and wanted.isdecimal() and int(wanted) - 1 in places:
            found = [int(wanted) - 1]
        problem = f"no single column is called {wanted!r}"
    else:
        words = [
            [len(_words(row[at])) for row in rows if at < len(row) and row[at]] for at in places
        ]
        found = [
            at for at in places if words[at] and sum(words[at]) >= _PROSE_WORDS * len(words[at])
        ]
        found = list(places) if len(places) == 1 else found
        problem = "it is not clear which column holds the text"
    if len(found) != 1:
        listed = ", ".join(heading[:40] for heading in headings)
        raise SourceError(f"{name}: {problem}. Choose with --column from: {listed}")
    return found[0]


def _shape(lines: list[str], delimiter: str) -> tuple[float, int]:
    """How regular some lines look under a delimiter, and their usual number of cells."""
    widths = Counter(len(row) for row in csv.reader(lines, delimiter=delimiter) if any(row))
    width, rows = max(widths.items(), key=lambda item: item[::-1], default=(1, 0))
    return (rows / widths.total() if width > 1 else 0), width


def csv_texts(name: str, lines: Iterator[str], column: str | None) -> Iterator[str]:
    lines = (line + "\n" for line in lines)
    head = list(islice(lines, _JUDGED_ROWS))
    delimiter = max(",;\t|", key=lambda delimiter: _shape(head, delimiter))
    regularity, width = _shape(head, delimiter)
    if regularity <= 0.5:  # a single column, whose commas are its own
        delimiter, width = "\0", 1
    reader = csv.reader(chain(head, lines), delimiter=delimiter, strict=True, skipinitialspace=True)
    rows = (row for row in reader if any(map(str.strip, row)))
    try:
        sample = list(islice(rows, _JUDGED_ROWS))
        if not sample:
            return
        # Titles and notes above the headings fill fewer cells than the rows do.
        filled = [sum(map(bool, row)) if len(row) == width else 0 for row in sample]
        top = next(place for place, cells in enumerate(filled) if cells >= min(max(filled), 2))
        place = _choose(name, sample[top], sample[top + 1 :], column)
        for row in chain(sample[top + 1 :], rows):
            if any(row[width:]):
                raise csv.Error(f"a row has more than {width} cells, near {row[-1][:30]!r}")
            yield row[place] if place < len(row) else ""
    except csv.Error as error:
        raise SourceError(
            f"{name}, line {reader.line_num} or before: not valid CSV ({error}). Check its quotes."
        ) from error


def _fields(record: Any, prefix: str = "") -> dict[str, str]:
    """A record's text fields, with dots in the names of nested ones."""
    if not isinstance(record, dict):
        return {prefix.rstrip(".") or "text": record} if isinstance(record, str) else {}
    return {
        name: text
        for key in record
        for name, text in _fields(record[key], f"{prefix}{key}.").items()
    }


def jsonl_texts(name: str, lines: Iterable[str], column: str | None) -> Iterator[str]:
    def parsed() -> Iterator[dict[str, str]]:
        for number, line in enumerate(lines, 1):
            try:
                yield _fields(json.loads(line, strict=False)) if line.strip() else {}
            except (ValueError, RecursionError) as error:
                raise SourceError(
                    f"{name}, line {number}: not valid JSON. Give one JSON value a line."
                ) from error

    records = parsed()
    sample = list(islice(records, _JUDGED_ROWS))
    if headings := list(dict.fromkeys(chain.from_iterable(sample))):
        rows = [[record.get(heading, "") for heading in headings] for record in sample]
        field = headings[_choose(name, headings, rows, column)]
        for record in chain(sample, records):
            # JSON can spell half a surrogate pair, which is no text.
            yield record.get(field, "").encode(errors="replace").decode()
