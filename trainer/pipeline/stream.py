"""Turns scanned text into the stream of word ids to count, with start and end markers."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl

from ngram_tui.arrays import Ints, Mask
from ngram_tui.storage.model.info import END_ID, START_ID
from ngram_tui.trainer.options import TrainOptions
from ngram_tui.trainer.pipeline.grouping import distinct
from ngram_tui.trainer.pipeline.parallel import ordered_map
from ngram_tui.trainer.pipeline.scanning import Chunk, Scan
from ngram_tui.trainer.pipeline.spill import Spill
from ngram_tui.trainer.pipeline.vocabulary import Vocabulary, mid_sentence


@dataclass
class Stream:
    chunks: Spill  # each chunk holds whole paragraphs
    counts: Ints  # how often each id occurs, the start marker included
    unusual: Ints  # `previous id << 32 | surface` wherever a word has an unusual spelling


def _with_markers(ids: Ints, sizes: Ints) -> Ints:
    tokens = np.full(len(ids) + 2 * len(sizes), END_ID, np.int32)
    ends = np.cumsum(sizes + 2)
    is_text = np.ones(len(tokens), bool)
    is_text[ends - 1] = is_text[ends - sizes - 2] = False
    tokens[ends - sizes - 2] = START_ID
    tokens[is_text] = ids
    return tokens


def write_stream(
    scan: Scan, vocabulary: Vocabulary, counted: Mask, options: TrainOptions, spill: Spill
) -> Stream:
    word = pl.col("word")
    table = vocabulary.surfaces.with_row_index("representative").with_columns(
        is_end=word.is_in(list(vocabulary.language.sentence_ends)),
        # Surfaces that differ only in how quotes or accents are encoded count as one.
        representative=pl.col("representative").first().over("spelling"),
        is_stop=word == ".",
        is_abbreviation=word.is_in(list(vocabulary.language.abbreviations)),
    )
    by_surface = {
        name: table[name].to_numpy() for name in table.columns if name not in ("word", "spelling")
    }

    def sentences(chunk: Chunk) -> tuple[Ints, Ints]:
        """Return the chunk's ids without punctuation, and the size of each sentence."""
        is_first = np.zeros(len(chunk.surfaces) + 1, bool)
        is_first[np.cumsum(chunk.sizes)] = is_first[0] = True
        follows_abbreviation = (
            np.roll(by_surface["is_abbreviation"][chunk.surfaces], 1) & ~is_first[:-1]
        )
        breaks = by_surface["is_end"][chunk.surfaces] & ~(
            by_surface["is_stop"][chunk.surfaces] & follows_abbreviation
        )
        kept = ~by_surface["is_punctuation"][chunk.surfaces]
        sizes = np.bincount(np.cumsum(breaks | is_first[:-1])[kept])
        return by_surface["id"][chunk.surfaces[kept]], sizes[sizes > 0]

    def convert(whole: Chunk) -> tuple[Ints, Ints]:
        chunk = whole.only(counted)
        ids = by_surface["id"][chunk.surfaces]
        unusual_at = np.flatnonzero(
            by_surface["is_unusual"][chunk.surfaces]
            & mid_sentence(chunk, by_surface["leads_mid_sentence"])
        )
        unusual = (
            ids[unusual_at - 1].astype(np.int64) << 32
            | by_surface["representative"][chunk.surfaces[unusual_at]]
        )
        if not options.punctuation:
            return _with_markers(*sentences(chunk)), unusual
        # lmplz counts an empty line as a sentence.
        sizes = chunk.sizes if options.unit == "raw" else chunk.sizes[chunk.sizes > 0]
        return _with_markers(ids, sizes), unusual

    counts = np.zeros(vocabulary.words.height, np.int64)
    unusual: list[Ints] = []
    for tokens, spellings in ordered_map(convert, scan.chunks(), options.threads):
        spill.append(tokens)
        np.add.at(counts, tokens, 1)
        unusual.append(spellings)
    return Stream(spill, counts, np.concatenate(unusual))


def unusual_spellings(
    stream: Stream, vocabulary: Vocabulary, least_count: int
) -> Iterator[tuple[int, int, str, int]]:
    """Find where a word has unusual capitals after another, as "House" has after "White".

    Yield (previous id, id, spelling, count) for the commonest such spelling of each bigram.
    """
    keys, counts = distinct(stream.unusual)
    keys, counts = keys[counts >= least_count], counts[counts >= least_count]
    return (
        vocabulary.surfaces.select("id", "spelling")[keys & 0xFFFFFFFF]
        .select(previous=keys >> 32, id="id", spelling="spelling", count=counts)
        .sort("previous", "id", "count", "spelling")
        .unique(["previous", "id"], keep="last", maintain_order=True)
        .iter_rows()
    )
