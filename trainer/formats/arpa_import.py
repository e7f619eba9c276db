"""Turns an ARPA file into a model to type with."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

import numpy as np
import polars as pl

from ngram_tui.errors import SourceError
from ngram_tui.progress import Report
from ngram_tui.storage.model.info import MARKERS, ModelInfo
from ngram_tui.text.casing import capitalised
from ngram_tui.trainer.formats.stored_model import Ngrams, write_stored
from ngram_tui.trainer.options import HIGHEST_ORDER
from ngram_tui.trainer.pipeline.vocabulary import identify_language

_LINES_AT_ONCE = 500_000
_COUNT = re.compile(r"ngram +(\d+) *= *(\d+)")


class _Parser:
    """Takes the sections of a file in turn, a run of lines at a time."""

    def __init__(self, name: str) -> None:
        self._name = name
        self.line = 0  # the number of the last line taken
        self.promised: list[int] = []
        self.sections: list[list[Ngrams]] = []
        self.words = pl.Series([], dtype=pl.String)
        self._listed = pl.Enum([])
        self._has_begun = self.has_ended = False

    def fault(self, cause: str, line: int | None = None) -> SourceError:
        return SourceError(
            f"{self._name}, line {line or self.line}: {cause}. Get a whole copy of the ARPA file."
        )

    def take(self, lines: list[str]) -> None:
        start = 0
        for place in [at for at, line in enumerate(lines) if line.startswith("\\")]:
            self._body(lines[start:place])
            self.line += 1
            self._heading(lines[place].strip())
            start = place + 1
        self._body(lines[start:])

    def _heading(self, heading: str) -> None:
        if self.has_ended or not self._has_begun:
            self._has_begun |= heading == "\\data\\"
            return
        order = len(self.sections)
        if not 1 <= len(self.promised) <= HIGHEST_ORDER:
            raise self.fault(f"the header must list 1 to {HIGHEST_ORDER} orders")
        found = sum(len(part.log_probabilities) for part in self.sections[-1]) if order else 0
        if order and found != self.promised[order - 1]:
            raise self.fault(
                f"{found} {order}-grams, but the header promises {self.promised[order - 1]}"
            )
        expected = "\\end\\" if order == len(self.promised) else f"\\{order + 1}-grams:"
        if heading != expected:
            raise self.fault(f"expected {expected}")
        if order == 1:
            if not found or self.words.n_unique() < found:
                raise self.fault("the 1-grams must list each word once")
            self._listed = pl.Enum(self.words)
        self.has_ended = order == len(self.promised)
        if not self.has_ended:
            self.sections.append([])
            self._body([])

    def _body(self, lines: list[str]) -> None:
        if self.sections and not self.has_ended:
            self.sections[-1].append(self._ngrams(lines, len(self.sections)))
        elif self._has_begun and not self.has_ended:
            self.promised += [int(found[2]) for found in map(_COUNT.match, lines) if found]
        self.line += len(lines)

    def _ngrams(self, lines: list[str], order: int) -> Ngrams:
        fields = pl.col("fields").list

        def field(place: int) -> pl.Expr:
            return fields.get(place, null_on_oob=True)

        words = {
            f"w{at}": field(at)
            if order == 1
            else field(at).cast(self._listed, strict=False).to_physical()
            for at in range(1, order + 1)
        }
        table = (
            pl.DataFrame({"fields": pl.Series(lines, dtype=pl.String).str.extract_all(r"[^ \t]+")})
            .with_row_index("line", self.line + 1)
            .filter(fields.len() > 0)
            .select(
                "line",
                probability=field(0).cast(pl.Float64, strict=False).fill_nan(None).clip(-99, 0),
                backoff=field(order + 1)
                .fill_null("0")
                .cast(pl.Float64, strict=False)
                .fill_nan(None)
                .clip(-99, 99),
                **words,
            )
        )
        if len(bad := table.filter(pl.any_horizontal(pl.all().is_null()))):
            raise self.fault(f"not a {order}-gram of listed words", bad["line"][0])
        if order == 1:
            ids = len(self.words) + np.arange(len(table))[None]
            self.words.append(table["w1"])
        else:
            ids = table.select(*words).to_numpy().T
        return Ngrams(
            ids.astype(np.int32), table["probability"].to_numpy(), table["backoff"].to_numpy()
        )


def import_arpa(target: Path, name: str, lines: Iterator[list[str]], report: Report) -> ModelInfo:
    parser = _Parser(name)
    # Each run of lines costs a pass over the word list, so runs are long.
    every_line = chain.from_iterable(lines)
    while run := list(islice(every_line, _LINES_AT_ONCE)):
        parser.take(run)
    if not parser.has_ended:
        raise parser.fault("the file stops before \\end\\")
    orders = [
        Ngrams(
            np.concatenate([part.words for part in parts], axis=1),
            np.concatenate([part.log_probabilities for part in parts]),
            np.concatenate([part.log_backoffs for part in parts]),
        )
        for parts in parser.sections
    ]
    listed = parser.words.to_list()
    folded = [word.lower() for word in listed]
    # A model that tells "The" from "the" must keep doing so.
    fold_case = len(set(folded)) == len(listed)
    language = identify_language(
        pl.DataFrame({"word": folded, "count": 10 ** orders[0].log_probabilities})
    )
    words = spellings = listed
    if fold_case:
        is_one_case = (
            not any(word.islower() for word in listed if word not in MARKERS) or listed == folded
        )
        words = folded
        if is_one_case:
            spellings = [capitalised(w) if w in language.always_capital else w for w in folded]
    table = pl.DataFrame({"word": words, "spelling": spellings})
    facts = {"fold_case": fold_case, "punctuation": "." in listed, "language": language.code}
    return write_stored(target, table, orders, report, **facts)
