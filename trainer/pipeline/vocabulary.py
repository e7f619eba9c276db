"""Builds the vocabulary: each word with its id, its count and its usual spelling.

A "surface" is a token exactly as the text has it. Its "spelling" has plain quotes and composed
accents, and its "word" is that spelling in lower case.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl

from ngram_tui.arrays import Ints, Mask
from ngram_tui.storage.model.info import MARKERS, UNKNOWN_ID
from ngram_tui.text.language import JUDGED_WORDS, LANGUAGES, Language, identify
from ngram_tui.text.letters import lower
from ngram_tui.text.tokens import Tokeniser
from ngram_tui.trainer.options import TrainOptions
from ngram_tui.trainer.pipeline.scanning import Chunk, Scan

_SURFACES_AT_ONCE = 100_000  # bounds the Python strings alive at one time
IS_WORD = pl.col("word").str.contains(r"^\p{L}")


def spell_surfaces(surfaces: pl.Series, tokeniser: Tokeniser) -> pl.DataFrame:
    """Make a table of each surface's `spelling`, its `word`, and what kind of token it is."""
    frames = [pl.DataFrame(schema={"spelling": pl.String, "word": pl.String})]
    for start in range(0, len(surfaces), _SURFACES_AT_ONCE):
        spellings = list(map(tokeniser.spell, surfaces.slice(start, _SURFACES_AT_ONCE).to_list()))
        words = list(map(tokeniser.fold, spellings))
        frames.append(pl.DataFrame({"spelling": spellings, "word": words}))
    return pl.concat(frames).with_columns(
        is_word=IS_WORD,
        is_punctuation=~IS_WORD & (pl.col("word").str.len_chars() == 1),
        leads_mid_sentence=IS_WORD | pl.col("word").is_in([",", "-"]),
    )


def mid_sentence(chunk: Chunk, leads_mid_sentence: Mask) -> Mask:
    """Mark the tokens in mid-sentence, where a capital is part of the word's own spelling."""
    mask = np.zeros(len(chunk.surfaces) + 1, bool)
    mask[1:] = leads_mid_sentence[chunk.surfaces]
    mask[np.cumsum(chunk.sizes)] = False
    return mask[:-1]


@dataclass
class Vocabulary:
    words: pl.DataFrame  # `word` and `spelling`, in id order
    first_word: int
    language: Language
    surfaces: pl.DataFrame  # as from `spell_surfaces`, with each one's `id` and `is_unusual`


def word_rows(words: pl.DataFrame) -> Iterator[tuple[int, str, str | None]]:
    """Yield rows for the model file. A spelling is stored only if it differs from the word."""
    spelling = pl.col("spelling")
    differing = pl.when(spelling != pl.col("word")).then(spelling)
    return words.with_row_index("id").with_columns(differing).iter_rows()


def number_words(words: pl.DataFrame) -> tuple[pl.DataFrame, int]:
    """Put rows of `word` and `spelling` in id order, and find the id of the first real word."""
    others = words.filter(~pl.col("word").is_in(MARKERS)).sort(IS_WORD, "word")
    markers = pl.DataFrame({"word": MARKERS, "spelling": MARKERS})
    first_word = len(MARKERS) + others.filter(~IS_WORD).height
    return pl.concat([markers, others.select("word", "spelling")]), first_word


def build_vocabulary(
    scan: Scan, surfaces: pl.DataFrame, counted: Mask, options: TrainOptions
) -> Vocabulary:
    leads = surfaces["leads_mid_sentence"].to_numpy()
    tally = np.zeros(2 * surfaces.height, np.int64)
    for whole in scan.chunks():
        chunk = whole.only(counted)
        np.add.at(tally, 2 * chunk.surfaces + mid_sentence(chunk, leads), 1)
    counts = surfaces.with_columns(count=tally[::2] + tally[1::2])
    language = LANGUAGES.get(options.language) or identify_language(
        counts.group_by(pl.col("word").str.to_lowercase()).agg(pl.sum("count"))
    )
    if language.has_dotless_i and options.unit == "words":
        folded = [lower(spelling, language) for spelling in surfaces["spelling"]]
        surfaces = surfaces.with_columns(word=pl.Series(folded))
    seen = surfaces.with_columns(count=tally[::2] + tally[1::2], mid=tally[1::2])
    if not options.punctuation:
        seen = seen.filter(~pl.col("is_punctuation"))
    words, first_word = number_words(_kept(_usual_spellings(seen, language), options))
    found = words.with_row_index("id").rename({"spelling": "usual"})
    surfaces = surfaces.join(found, on="word", how="left", maintain_order="left").with_columns(
        pl.col("id").fill_null(UNKNOWN_ID).cast(pl.Int32),
        is_unusual=(pl.col("spelling") != pl.col("usual")).fill_null(False),
    )
    return Vocabulary(words, first_word, language, surfaces.drop("usual"))


def identify_language(words: pl.DataFrame) -> Language:
    """Detect the language from a table of each lower-case `word` and its `count`."""
    words = words.filter(IS_WORD).select("word", pl.col("count") / pl.sum("count"))
    return identify(dict(words.top_k(JUDGED_WORDS, by=["count", "word"]).iter_rows()))


def _usual_spellings(seen: pl.DataFrame, language: Language) -> pl.DataFrame:
    """Make a table of each word, its count and its commonest spelling in mid-sentence."""
    spelling, word = pl.col("spelling"), pl.col("word")
    words = (
        seen.lazy()
        .filter(pl.col("count") > 0)
        .group_by("spelling")
        .agg(word.first(), pl.col("count", "mid").sum())
        .sort("mid", "count", "spelling", descending=True)
        .group_by("word")
        .agg(pl.col("spelling", "mid").first(), pl.col("count").sum())
        .collect()
    )
    # A capital that was seen only at the start of sentences does not make the word a name.
    unproven = (pl.col("mid") == 0) & (spelling.str.slice(1) == word.str.slice(1))
    return words.with_columns(
        spelling=pl.when(unproven & ~word.is_in(list(language.always_capital)))
        .then(word)
        .otherwise(spelling)
    )


def _kept(words: pl.DataFrame, options: TrainOptions) -> pl.DataFrame:
    """Select the words that get an id of their own. The rest are counted as unknown."""
    folded = pl.col("word").str.to_lowercase()
    least = max(options.min_count, options.prune[0] + 1 if options.prune else 1)
    words = words.filter(pl.col("count") >= least)
    if options.blocked:
        words = words.filter(~pl.Series(map(options.blocks, words["word"]), dtype=pl.Boolean))
    if options.dictionary is not None:
        words = words.filter(~IS_WORD | folded.is_in(list(options.dictionary)))
    if options.max_words is not None:
        commonest = words.filter(IS_WORD).sort("count", "word", descending=[True, False])
        words = pl.concat([words.filter(~IS_WORD), commonest.head(options.max_words)])
    return words


def words_in_lines(scan: Scan, is_word: Mask) -> Ints:
    counts = [np.zeros(0, np.int32)]
    for chunk in scan.chunks():
        running = np.concatenate([[0], np.cumsum(is_word[chunk.surfaces])])
        counts.append(np.diff(running[np.cumsum(chunk.sizes)], prepend=0).astype(np.int32))
    return np.concatenate(counts)
