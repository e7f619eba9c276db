"""Writes a model that comes with its own probabilities and backoff weights."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from ngram_tui.arrays import Floats, Ints
from ngram_tui.progress import Report
from ngram_tui.storage.model.info import ModelInfo
from ngram_tui.storage.model.keys import KeyCodec
from ngram_tui.storage.model.patterns import Pattern
from ngram_tui.storage.model.schema import LOG_OFFSET, LOG_SCALE
from ngram_tui.storage.model.shortlists import pack_shortlists
from ngram_tui.storage.model.writer import PatternRows, writing_model
from ngram_tui.trainer.pipeline.grouping import group
from ngram_tui.trainer.pipeline.parallel import ordered_map
from ngram_tui.trainer.pipeline.vocabulary import number_words, word_rows

# For a pair of words: an unusual spelling of the second, and that spelling's share of the pair.
PairSpellings = dict[tuple[str, str], tuple[str, float]]


@dataclass
class Ngrams:
    """The n-grams of one order. Logarithms are to base 10."""

    words: Ints  # indexes into the word list: a row for each position, a column for each n-gram
    log_probabilities: Floats
    log_backoffs: Floats


def _contexts(orders: list[Ngrams], id_of: Ints, codec: KeyCodec) -> Iterator[tuple[Ints, ...]]:
    """Yield, for each order, its contexts' keys and backoff weights, and each n-gram's context."""
    # Each n-gram's history is stored as a context, and so is each n-gram with a backoff weight.
    weighted = [ngrams.log_backoffs != 0 for ngrams in orders[:-1]]
    needs = [ngrams.words[:-1] for ngrams in orders]
    needs += [ngrams.words[:, rows] for ngrams, rows in zip(orders, weighted, strict=False)]
    contexts: list[Ints] = [np.zeros(need.shape[1], np.int32) for need in needs]
    yield np.zeros(1, np.int64), np.zeros(1, np.int64), contexts[0]
    for length in range(1, len(orders)):
        longer = [place for place, need in enumerate(needs) if len(need) >= length]
        keys, _, _, of_position = group(
            np.concatenate(
                [
                    codec.pack(contexts[at].astype(np.int64), id_of[needs[at][-length]])
                    for at in longer
                ]
            )
        )
        edges = np.cumsum([len(contexts[place]) for place in longer])
        for place, ids in zip(longer, np.split(of_position, edges), strict=False):
            contexts[place] = ids
        backoffs = np.zeros(len(keys), np.int64)
        given = orders[length - 1].log_backoffs[weighted[length - 1]]
        backoffs[contexts[len(orders) + length - 1]] = np.rint(given * LOG_SCALE)
        yield keys, backoffs, contexts[length]


def _followers(keys: Ints, log_probabilities: Floats) -> tuple[Ints, Ints]:
    """Return the sorted keys, and their probabilities as the integer levels that the file stores.

    An n-gram that is listed twice keeps its higher probability.
    """
    found = group(keys)
    levels = np.ones(len(found.keys), np.int64)
    given = np.rint((log_probabilities.astype(float) + LOG_OFFSET) * LOG_SCALE).astype(np.int64)
    np.maximum.at(levels, found.of_position, given)
    return found.keys, levels


def write_stored(
    target: Path,
    words: pl.DataFrame,
    orders: list[Ngrams],
    report: Report,
    spellings: PairSpellings | None = None,
    **facts: Any,
) -> ModelInfo:
    """`words` has each `word` and its `spelling`; `facts` are fields of the model's info."""
    numbered, first_word = number_words(words)
    joined = words.join(numbered.with_row_index("id"), on="word", maintain_order="left")
    id_of = joined["id"].to_numpy().astype(np.int64)
    info = ModelInfo(len(orders), numbered.height, first_word, stored=True, **facts)
    codec, contexts = info.keys, _contexts(orders, id_of, info.keys)

    def next_rows(ngrams: Ngrams) -> PatternRows:
        keys, backoffs, owners = next(contexts)
        followers, levels = _followers(
            codec.pack(owners.astype(np.int64), id_of[ngrams.words[-1]]), ngrams.log_probabilities
        )
        owner, word = codec.owner(followers), codec.word(followers)
        shortlists = list(pack_shortlists(owner, word, [levels], None, is_brief=False))
        pattern = Pattern.ngram(len(ngrams.words))
        return PatternRows(pattern, keys, [backoffs], followers, [levels], shortlists)

    with writing_model(target) as writer:
        # One thread makes each order's rows in turn, while this one writes what came before.
        made = ordered_map(next_rows, orders, threads=1)
        unigrams = next(made)
        writer.add_words(word_rows(numbered))
        if spellings:
            ids = dict(joined.select("word", "id").iter_rows())
            writer.add_spelling_shares(
                (codec.pack(ids[previous], ids[word]), *spelled)
                for (previous, word), spelled in spellings.items()
                if previous in ids and word in ids
            )
        for done, rows in enumerate(chain([unigrams], made)):
            report("Writing", done / len(orders))
            writer.add_rows(rows, info)
        writer.save_info(info)
    return info
