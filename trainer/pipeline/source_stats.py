"""Counts the lines, words and distinct words of each source, for the corpus analysis."""

from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl

from ngram_tui.arrays import Ints
from ngram_tui.trainer.pipeline.grouping import distinct
from ngram_tui.trainer.pipeline.scanning import Scan


def source_rows(
    names: Sequence[str], scan: Scan, surfaces: pl.DataFrame, words_in_line: Ints
) -> Iterator[tuple[str | int, ...]]:
    lines = pl.DataFrame({"source": scan.source_of_line, "words": words_in_line})
    distinct_words = _distinct_words(len(names), scan, surfaces)
    for source, count, words, shortest, longest in (
        lines.group_by("source", maintain_order=True)
        .agg(
            pl.len(),
            pl.col("words").cast(pl.Int64).sum(),
            shortest=pl.col("words").min(),
            longest=pl.col("words").max(),
        )
        .iter_rows()
    ):
        yield names[source], count, words, int(distinct_words[source]), shortest, longest


def _distinct_words(sources: int, scan: Scan, surfaces: pl.DataFrame) -> Ints:
    if sources == 1:
        return np.array([surfaces.filter("is_word")["word"].n_unique()])
    word_of = surfaces["word"].rank("dense").to_numpy().astype(np.int64)
    is_word = surfaces["is_word"].to_numpy()
    distinct_words = np.zeros(sources, np.int64)
    last_source = np.full(len(word_of) + 1, -1)  # sources are read one after another
    for chunk in scan.chunks():
        source = np.repeat(scan.source_of_line[chunk.lines].astype(np.int64), chunk.sizes)
        pairs = distinct((source << 32 | word_of[chunk.surfaces])[is_word[chunk.surfaces]])[0]
        source, word = pairs >> 32, pairs & 0xFFFFFFFF
        np.add.at(distinct_words, source[last_source[word] != source], 1)
        np.maximum.at(last_source, word, source)
    return distinct_words
