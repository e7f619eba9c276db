"""Reads one column of a CSV or TSV file."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice, zip_longest
from statistics import mode

from ngram_tui.errors import SourceError
from ngram_tui.text.secrets import is_password_label
from ngram_tui.text.sources.document import SourceDocument
from ngram_tui.text.sources.files import SECRETS
from ngram_tui.text.sources.formats import chats, columns
from ngram_tui.text.sources.formats.columns import JUDGED_ROWS, Amount, count_words, key

Row = list[str]
_NO_DELIMITER = "\0"
_MOST_HEADING_ROWS = 3
_is_figure = re.compile(r"\W?\d[\d\W]*(?:[TZ][\d\W]*)*").fullmatch  # a number, date or time
_quotes_every_cell = re.compile(r'(?:"[^"\t]*"\t)+"[^"\t]*"\n').fullmatch
_is_quoted = re.compile(r'"(?:[^"]|"")*+"').fullmatch
csv.field_size_limit(100_000_000)


def _is_sentence(text: str) -> bool:
    return count_words(text) > columns.PROSE_WORDS or text.rstrip().endswith((".", "!"))


def _shape(lines: list[str], delimiter: str) -> tuple[float, int]:
    """Return the share of lines that a delimiter splits alike, and their number of cells."""
    rows = csv.reader(lines, delimiter=delimiter)
    widths = Counter(len(row) for row in rows if any(row))
    width, usual = max(widths.items(), key=lambda item: item[::-1], default=(1, 0))
    return (usual / widths.total() if width > 1 else 0), width


def _is_punctuation(lines: list[str], delimiter: str) -> bool:
    """Whether the commas are punctuation in a single column, which the spaces after them show."""
    rows = [row for row in csv.reader(lines, delimiter=delimiter) if any(row)]
    later = [cell for row in rows for cell in row[1:]]
    if sum(cell.startswith(" ") for cell in later) * 2 <= len(later):
        return False
    first = next(row for row in rows if len(row) > 1)
    has_figures = all(any(_is_figure(cell.strip()) for cell in row) for row in rows[-2:])
    return not has_figures and (len(rows[0]) == 1 or any(map(_is_sentence, first)))


def _layout(lines: list[str], is_tsv: bool) -> tuple[str, int]:
    """Find the delimiter and the number of columns."""
    tabs = [line.count("\t") for line in lines if "\t" in line]
    if is_tsv and tabs:
        return "\t", max(tabs[0], mode(tabs)) + 1
    delimiter = max(",;\t|", key=lambda each: _shape(lines, each))
    regularity, width = _shape(lines, delimiter)
    is_single = regularity <= 0.5 or _is_punctuation(lines, delimiter)
    return (_NO_DELIMITER, 1) if is_single else (delimiter, width)


def _heading_rows(sample: list[Row], width: int, wanted: str | None) -> range:
    """Finds the rows of headings.

    A title or a note above them fills fewer cells. A second or third row of headings is known by
    having words in a column that has only figures below.
    """
    most = max(sum(map(bool, row)) for row in sample)
    top = next(
        at
        for at, row in enumerate(sample)
        if sum(map(bool, row)) >= min(most, 2)
        or (len(row) == width > 1 and all(row[1:]))  # pandas leaves its index unnamed
        or (len(row) == width and wanted and key(wanted) in map(key, row))
    )
    end = top + 1
    while end < min(top + _MOST_HEADING_ROWS, len(sample) - 1):
        below = list(zip_longest(*sample[min(end + 2, len(sample) - 1) :], fillvalue=""))
        over_figures = [
            cell
            for cell, rest in zip(sample[end], below, strict=False)
            if all(map(_is_figure, rest))
        ]
        is_short = not any(map(_is_sentence, sample[end]))
        if any(map(_is_figure, sample[end])) or not (
            any(over_figures) or (over_figures and is_short)
        ):
            break
        end += 1
    named = [at for at in range(end, top + 2) if wanted and wanted in chain(*sample[at : at + 1])]
    return range(top, max([end - 1, *named]) + 1)


def _place(document: SourceDocument, headings: list[Row], rows: list[Row]) -> int:
    """Return the index of the column to read."""
    wanted = document.options.column
    for row in reversed(headings):
        found = [at for at, cell in enumerate(row) if wanted and key(cell) == key(wanted)]
        if len(found) == 1:
            return found[0]
    names = [" ".join(filter(None, cells)) for cells in zip_longest(*headings, fillvalue="")]
    amounts = [Amount() for _ in names]
    for row in rows:
        for amount, cell in zip(amounts, row, strict=False):
            amount.add(cell)
    return columns.choose(document, names, amounts)


def _texts(document: SourceDocument, rows: Iterator[Row], width: int) -> Iterator[str]:
    if not (sample := list(islice(rows, JUDGED_ROWS))):
        return
    options = document.options
    span = _heading_rows(sample, width, options.column)
    headings, start = sample[span.start : span.stop], span.stop
    first = headings[0]
    if not options.verbatim and any(map(is_password_label, chain(*headings))):
        document.skipped.add(SECRETS, document.name)  # It is a password manager's export.
        return
    is_discord = chats.is_discord_package(first)
    if is_discord and not options.column:
        headings, start, place = [first], span.start + 1, first.index(chats.DISCORD_TEXT)
    else:
        place = _place(document, headings, sample[start:] or headings)
    heading = "".join(first[place : place + 1])
    is_named = options.column and key(options.column) == key(heading)
    if not is_named and _is_sentence(heading) and (width == 1 or any(map(_is_figure, first))):
        headings, start = [], span.start  # The first row is data: the file has no headings.
    for row in sample[:start]:
        if row is not first or (_is_sentence(heading) and not is_named):
            document.skipped.add(
                "as a heading", f"{' '.join(row).strip()[:40]!r} in {document.name}"
            )
    labels = next((row for row in headings if any(columns.sender_headings(tuple(row)))), [])
    # With --from, the rows of a table that names no sender are nobody's, and so are not read.
    heeds_senders = document.senders.matter(options.senders) if labels else bool(options.senders)
    for row in chain(sample[start:], rows):
        if any(row[width:]):
            raise csv.Error(f"a row has more than {width} cells, near {row[-1][:30]!r}")
        if place >= len(row):
            document.skipped.add("as a short row", f"{row[0][:40]!r} in {document.name}")
        elif row in headings:
            continue
        elif is_discord:
            yield from chats.paragraphs(document.name, row[place], dict.fromkeys(first))
        elif not heeds_senders or document.is_wanted(
            *columns.sender(dict(zip(labels, row, strict=False)))
        ):
            yield row[place]


def _quotes_some_cells(lines: list[str], width: int) -> bool:
    """Whether a TSV file quotes the cells that hold a tab or a line break, as spreadsheets do."""
    with suppress(csv.Error):
        for row in csv.reader(lines, delimiter="\t", strict=True):
            # A cell with both may be two rows that happen to open and close a quotation.
            if len(row) == width > 1 and any(("\t" in cell) != ("\n" in cell) for cell in row):
                return True
    return False


def _unquoted(cell: str) -> str:
    """Doubled quotation marks inside quotation marks are a spreadsheet's, not the writer's."""
    return cell[1:-1].replace('""', '"') if '""' in cell and _is_quoted(cell) else cell


def read(document: SourceDocument) -> Iterator[str]:
    lines = (line + "\n" for line in document.lines())
    head = list(islice(lines, JUDGED_ROWS))
    is_tsv = document.file.suffix == ".tsv"
    delimiter, width = _layout(head or [""], is_tsv)
    # TSV has no quoting. R and spreadsheets add it all the same.
    has_quoting = (
        not is_tsv
        or delimiter in ",;|"
        or _quotes_every_cell("".join(head[:1]))
        or _quotes_some_cells(head, width)
    )
    reader = csv.reader(
        chain(head, lines),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if has_quoting else csv.QUOTE_NONE,
        strict=True,
        skipinitialspace=True,
    )
    rows = (row for row in reader if any(map(str.strip, row)))
    if not has_quoting:
        rows = (list(map(_unquoted, row)) for row in rows)
    try:
        yield from _texts(document, rows, width)
    except csv.Error as error:
        raise SourceError(
            f"{document.name}, line {reader.line_num} or before: not a valid table ({error}). "
            "Check its quotes and delimiters."
        ) from error
