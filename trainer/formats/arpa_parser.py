"""Reads the sections of an ARPA file into arrays."""

import re
from collections.abc import Callable, Iterable, Iterator

import numpy as np
import polars as pl

from ngram_tui.arrays import Ints
from ngram_tui.errors import SourceError
from ngram_tui.storage.files.decoding import pieces_with_newlines
from ngram_tui.text.paragraphs import LONGEST_PARAGRAPH
from ngram_tui.trainer.formats.stored_model import Ngrams
from ngram_tui.trainer.options import HIGHEST_ORDER
from ngram_tui.trainer.pipeline.parallel import ordered_map

_RUN_BYTES = 2_000_000
_COUNT = re.compile(rb"\nngram +(\d+) *= *(\d{1,18})")


def _runs(pieces: Iterable[str]) -> Iterator[bytes]:
    """Yield many whole lines at a time, with a newline before each line."""
    run = b"\n"
    for piece in pieces_with_newlines(pieces):
        run += piece.encode()
        if len(run) >= _RUN_BYTES:
            lines, _, rest = run.rpartition(b"\n")
            is_endless = len(rest) > LONGEST_PARAGRAPH  # It is cut, and fails to parse.
            yield run if is_endless else lines
            run = b"\n" if is_endless else b"\n" + rest
    yield run.removesuffix(b"\n")


def _fields(lines: bytes, names: list[str]) -> pl.DataFrame:
    """Make a table with a row for each line. Any run of spaces and tabs separates two fields."""
    lines = lines.replace(b"\t", b" ")
    codes = np.frombuffer(lines, np.uint8)
    # Most files never have two blanks together. This check is ten times faster than a search.
    if (np.maximum(codes[1:], codes[:-1]) <= ord(" ")).any():
        while b"  " in lines:
            lines = lines.replace(b"  ", b" ")
        lines = lines.replace(b"\n ", b"\n")
    return pl.read_csv(
        " ".join(names).encode() + lines,
        separator=" ",
        quote_char=None,
        infer_schema=False,
        truncate_ragged_lines=True,
    )


def _number(column: pl.Expr, highest: int) -> pl.Expr:
    return column.cast(pl.Float64, strict=False).fill_nan(None).clip(-99, highest)


class _WordList:
    """Finds the index of each word in a list.

    A cast to `pl.Enum` would do the same, but goes through the whole list at each call.
    """

    def __init__(self, words: pl.Series) -> None:
        self._categories = words.cast(pl.Categorical)  # codes last only while they are in use
        codes = self._categories.to_physical().to_numpy()
        self._place_of = np.full(codes.max() + 2, -1, np.int32)
        self._place_of[codes] = np.arange(len(codes))

    def places(self, words: pl.Series) -> Ints:
        """Return each word's index, or -1 for a word that is not listed."""
        codes = words.fill_null("").cast(pl.Categorical).to_physical().to_numpy()
        return self._place_of.take(codes, mode="clip")


class _Parser:
    """Takes the sections of a file in turn, a run of lines at a time."""

    def __init__(self, name: str, check_counts: Callable[[list[int]], None]) -> None:
        self._name, self._check_counts = name, check_counts
        self._line = 0  # the number of the last line taken
        self._promised: list[int] = []
        self._found = 0  # in this section
        self._listed: _WordList
        self._has_begun = self.has_ended = False
        self.words = pl.Series([], dtype=pl.String)
        self.orders: list[Ngrams] = []

    def fault(self, cause: str, line: int | None = None) -> SourceError:
        if not self._line:
            return SourceError(f"{self._name}: is empty. Get a whole copy of the ARPA file.")
        return SourceError(
            f"{self._name}, line {line or self._line}: {cause}. Get a whole copy of the ARPA file."
        )

    def take(self, run: bytes) -> None:
        first, *sections = run.split(b"\n\\") if b"\\" in run else [run]
        self._body(first)
        for section in sections:
            heading, newline, lines = section.partition(b"\n")
            self._line += 1
            self._heading("\\" + heading.decode().rstrip())
            self._body(newline + lines)

    def _heading(self, heading: str) -> None:
        if self.has_ended or not self._has_begun:
            self._has_begun |= heading == "\\data\\"
            return
        order, found = len(self.orders), self._found
        if not 1 <= len(self._promised) <= HIGHEST_ORDER:
            raise self.fault(f"the header must list 1 to {HIGHEST_ORDER} orders")
        if order and found < self._promised[order - 1]:
            raise self.fault(
                f"{found} {order}-grams, but the header promises {self._promised[order - 1]}"
            )
        self.has_ended = order == len(self._promised)
        if heading != (expected := "\\end\\" if self.has_ended else f"\\{order + 1}-grams:"):
            raise self.fault(f"expected {expected}")
        if order == 0:
            self._check_counts(self._promised)
        elif order == 1:
            if not found or self.words.n_unique() < found:
                raise self.fault("the 1-grams must list each word once")
            self._listed = _WordList(self.words)
        if not self.has_ended:
            size, self._found = self._promised[order], 0
            words = np.empty((order + 1, size), np.int32)
            self.orders.append(Ngrams(words, np.empty(size), np.empty(size)))

    def _body(self, lines: bytes) -> None:
        if self.orders and not self.has_ended:
            self._add_ngrams(lines, len(self.orders))
        elif self._has_begun and not self.has_ended:
            self._promised += [int(count) for _, count in _COUNT.findall(lines)]
        self._line += lines.count(b"\n")

    def _add_ngrams(self, lines: bytes, order: int) -> None:
        places = [f"w{place}" for place in range(order)]
        table = (
            _fields(lines, ["probability", *places, "backoff"])
            .with_row_index("line", self._line + 1)
            .drop_nulls("probability")  # blank lines
            .with_columns(
                _number(pl.col("probability"), 0), _number(pl.col("backoff").fill_null("0"), 99)
            )
        )
        is_bad = table.select(pl.any_horizontal(pl.all().is_null())).to_series().to_numpy()
        start, end = self._found, self._found + len(table)
        if order == 1:
            ids: Ints = np.arange(start, end)[None]
            self.words.append(table["w0"])
        else:
            words = pl.concat([table[place] for place in places])
            ids = self._listed.places(words).reshape(order, -1)
            is_bad = is_bad | (ids < 0).any(axis=0)
        if is_bad.any():
            raise self.fault(f"not a {order}-gram of listed words", table["line"].filter(is_bad)[0])
        if end > (promised := self._promised[order - 1]):
            cause = f"more {order}-grams than the {promised} that the header promises"
            raise self.fault(cause, table["line"][promised - start])
        ngrams, self._found = self.orders[-1], end
        ngrams.words[:, start:end] = ids
        ngrams.log_probabilities[start:end] = table["probability"].to_numpy()
        ngrams.log_backoffs[start:end] = table["backoff"].to_numpy()


def parse_arpa(
    name: str, pieces: Iterable[str], check_counts: Callable[[list[int]], None]
) -> tuple[list[str], list[Ngrams]]:
    """Return the file's words, and its n-grams of each order.

    `check_counts` is called with the counts in the header, before any memory is set aside for them.
    """
    parser = _Parser(name, check_counts)
    # One thread parses the runs in turn, while this one reads the next.
    for _ in ordered_map(parser.take, _runs(pieces), threads=1):
        pass
    if not parser.has_ended:
        raise parser.fault("the file stops before \\end\\")
    return parser.words.to_list(), parser.orders
