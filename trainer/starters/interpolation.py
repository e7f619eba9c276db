"""Joins word frequencies and n-grams from several sources into one model with backoff weights."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import polars as pl

from ngram_tui.trainer.formats.stored_model import Ngrams

ORDER = 3
_LEAST_PASSED = 1e-3


def ngram_columns(order: int) -> list[str]:
    """The names of the columns that hold an n-gram's words, in the order of the text."""
    return ["second last", "last", "word"][-order:]


def ngram_table(order: int, rows: Mapping[Any, float], value: str) -> pl.DataFrame:
    schema = dict.fromkeys(ngram_columns(order), pl.String) | {value: pl.Float64}
    listed = [(*ngram, each) for ngram, each in rows.items() if len(ngram) == order]
    return pl.DataFrame(listed, schema, orient="row")


@dataclass
class InterpolatedNgrams:
    """Each n-gram has a `share` of its history, and what remains goes by the shorter history."""

    words: pl.DataFrame  # `word`, `spelling` and `frequency`
    # For a few pairs of words, a `guess` that takes the place of the second word's frequency.
    guesses: pl.DataFrame
    shares: dict[int, pl.DataFrame] = field(
        default_factory=lambda: {n: ngram_table(n, {}, "share") for n in range(2, ORDER + 1)}
    )

    def _with_passed(self, table: pl.DataFrame, order: int, history: list[str]) -> pl.DataFrame:
        """Add the share that each history, found in the named columns, passes to a shorter one."""
        passed = (
            self.shares[order]
            .group_by(ngram_columns(order)[:-1])
            .agg(passed=(1 - pl.sum("share")).clip(_LEAST_PASSED))
        )
        return table.join(
            passed, left_on=history, right_on=passed.columns[:-1], how="left", maintain_order="left"
        ).with_columns(pl.col("passed").fill_null(1))

    def with_chance(self, table: pl.DataFrame, order: int) -> pl.DataFrame:
        """Add the `chance` of each n-gram's word after its history."""
        columns = ngram_columns(order)
        if order == 1:
            chances = self.words.select("word", chance="frequency")
            return table.join(chances, on="word", how="left", maintain_order="left")
        table = self.with_chance(table, order - 1)
        if order == 2:
            table = table.join(self.guesses, on=columns, how="left", maintain_order="left")
            table = table.with_columns(chance=pl.coalesce("guess", "chance")).drop("guess")
        table = table.join(self.shares[order], on=columns, how="left", maintain_order="left")
        chance = pl.col("share").fill_null(0) + pl.col("passed") * pl.col("chance")
        table = self._with_passed(table, order, columns[:-1]).with_columns(chance=chance)
        return table.drop("share", "passed")

    def orders(self) -> list[Ngrams]:
        """The same model in the form that is stored, up to the highest order that has n-grams."""
        # A history's backoff weight is stored with the shorter n-gram that has the same words.
        histories = self.shares[3].select(last="second last", word="last")
        pairs = [each.select(ngram_columns(2)) for each in (self.shares[2], self.guesses)]
        listed = [
            self.words.select("word"),
            pl.concat([*pairs, histories]).unique(maintain_order=True),
            self.shares[3].select(ngram_columns(3)),
        ]
        return [self._stored(table, at) for at, table in enumerate(listed, 1) if table.height]

    def _stored(self, table: pl.DataFrame, order: int) -> Ngrams:
        table, columns = self.with_chance(table, order), ngram_columns(order)
        passed = np.ones(table.height)
        if order < ORDER:
            passed = self._with_passed(table, order + 1, columns)["passed"].to_numpy()
        places = table.select(columns).cast(pl.Enum(self.words["word"]))
        return Ngrams(
            places.select(pl.all().to_physical()).to_numpy().T.astype(np.int64),
            np.log10(table["chance"].to_numpy()),
            np.log10(passed),
        )
