"""Writes a model that comes with its own probabilities and backoff weights."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from ngram_tui.arrays import Floats, Ints
from ngram_tui.progress import Report
from ngram_tui.storage.model.info import ModelInfo
from ngram_tui.storage.model.patterns import Pattern
from ngram_tui.storage.model.schema import LOG_OFFSET, LOG_SCALE
from ngram_tui.storage.model.shortlists import pack_shortlists
from ngram_tui.storage.model.writer import PatternRows, writing_model
from ngram_tui.trainer.pipeline.grouping import group
from ngram_tui.trainer.pipeline.vocabulary import number_words, word_rows


@dataclass
class Ngrams:
    """The n-grams of one order. Logarithms are to base 10."""

    words: Ints  # a row for each place, oldest first, of places in the model's word list
    log_probabilities: Floats
    log_backoffs: Floats


def write_stored(
    target: Path, words: pl.DataFrame, orders: list[Ngrams], report: Report, **facts: Any
) -> ModelInfo:
    """`words` has each `word` and its `spelling`; `facts` are fields of the model's info."""
    numbered, first_word = number_words(words)
    joined = words.join(numbered.with_row_index("id"), on="word", maintain_order="left")
    id_of = joined["id"].to_numpy().astype(np.int64)
    info = ModelInfo(len(orders), numbered.height, first_word, stored=True, **facts)
    codec = info.keys
    # What needs a context: each n-gram's history, and each n-gram that has a backoff weight.
    weighted = [np.flatnonzero(ngrams.log_backoffs) for ngrams in orders[:-1]]
    needs = [ngrams.words[:-1] for ngrams in orders]
    needs += [ngrams.words[:, rows] for ngrams, rows in zip(orders, weighted, strict=False)]
    contexts: list[Ints] = [np.zeros(need.shape[1], np.int64) for need in needs]
    with writing_model(target) as writer:
        writer.add_words(word_rows(numbered))
        for length, ngrams in enumerate(orders):
            report("Writing", length / len(orders))
            keys: Ints = np.zeros(1, np.int64)
            backoffs = np.zeros(1, np.int64)
            if length:
                longer = [place for place, need in enumerate(needs) if len(need) >= length]
                parts = [
                    codec.pack(contexts[place], id_of[needs[place][-length]]) for place in longer
                ]
                found = group(np.concatenate(parts))
                edges = np.cumsum([len(part) for part in parts])
                for place, ids in zip(longer, np.split(found.of_position, edges), strict=False):
                    contexts[place] = ids.astype(np.int64)
                keys, backoffs = found.keys, np.zeros(len(found.keys), np.int64)
                given = orders[length - 1].log_backoffs[weighted[length - 1]]
                backoffs[contexts[len(orders) + length - 1]] = np.rint(given * LOG_SCALE)
            followers = group(codec.pack(contexts[length], id_of[ngrams.words[-1]]))
            logs = ngrams.log_probabilities[followers.example].astype(float)
            levels = np.maximum(np.rint((logs + LOG_OFFSET) * LOG_SCALE), 1).astype(np.int64)
            owner, word = codec.owner(followers.keys), codec.word(followers.keys)
            shortlists = list(pack_shortlists(owner, word, [levels], None, is_brief=False))
            pattern = Pattern.ngram(length + 1)
            writer.add_rows(
                PatternRows(pattern, keys, [backoffs], followers.keys, [levels], shortlists), info
            )
        writer.save_info(info)
    return info
