"""Trains on a language's sentences, and adds what they teach to a starter's word frequencies."""

import tempfile
from collections.abc import Iterator, Mapping
from contextlib import closing
from pathlib import Path

import numpy as np
import polars as pl

from ngram_tui.predictor.methods.kneser_ney import KneserNey
from ngram_tui.predictor.methods.smoothing import Share
from ngram_tui.predictor.models.model import Model
from ngram_tui.progress import Report
from ngram_tui.storage.model.contexts import Contexts
from ngram_tui.storage.model.info import MARKERS, UNKNOWN
from ngram_tui.storage.model.patterns import Pattern
from ngram_tui.text.language import Language
from ngram_tui.text.marks import SENTENCE_ENDS
from ngram_tui.trainer.formats.stored_model import PairSpellings
from ngram_tui.trainer.options import TrainOptions
from ngram_tui.trainer.pipeline.vocabulary import IS_WORD
from ngram_tui.trainer.starters.interpolation import ORDER, InterpolatedNgrams, ngram_columns
from ngram_tui.trainer.starters.stock_names import without_stock_names
from ngram_tui.trainer.training import train

MOST_NGRAMS = 1_000_000  # which keeps the file under 50 MB
# Sentences for learners are unlike other text. So their n-grams get only this much of the share
# that Kneser-Ney gives them, and their words this much of the frequencies. These and the power in
# `_adapted` were set on German tuning text.
_NGRAM_TRUST, _WORD_TRUST, _ADAPTATION = 0.75, 0.05, 0.5
_SENTENCES_A_PARAGRAPH = 3  # so that the model learns what follows a full stop
_LEAST_NEW, _LEAST_SPELLED = 2, 10  # uses, for a word to be added, and to settle its capitals


def add_sentences(
    starter: InterpolatedNgrams,
    sentences: list[str],
    frequencies: Mapping[str, float],
    language: Language,
    report: Report,
) -> PairSpellings:
    """Return the unusual spellings that words take after others.

    `frequencies` has all that `wordfreq` lists, including the words that the starter has refused.
    """
    masked = without_stock_names(pl.Series(sentences), frequencies, language)
    # In an export, neighbours are often variants of one sentence.
    sentences, step = masked.shuffle(seed=0).to_list(), _SENTENCES_A_PARAGRAPH
    paragraphs = [" ".join(sentences[at : at + step]) for at in range(0, len(sentences), step)]
    options = TrainOptions(ORDER, (0,), plain=True, held_out=(0, 0), language=language.code)
    with tempfile.TemporaryDirectory() as folder:
        train(
            path := Path(folder, "sentences.db"), ["The export"], [(0, paragraphs)], options, report
        )
        with closing(Model(path)) as model:
            report("Joining sentences and word frequencies", None)
            unigrams, *longer = _shares(model)
            words = unigrams.join(
                pl.DataFrame(model.file.spellings(), ["word", "used"], orient="row"), on="word"
            )
            _add_words(starter, words, frequencies)
            _add_ngrams(starter, [_adapted(each, unigrams, starter) for each in longer])
            return model.file.pair_spellings()


def _shares(model: Model) -> Iterator[pl.DataFrame]:
    """For each order, yield its n-grams with their counts and their shares under Kneser-Ney."""
    method, codec = KneserNey(model, ORDER), model.info.keys
    texts = pl.Series(model.file.texts(range(model.info.vocabulary)))
    contexts, shares, histories = None, None, np.zeros((0, 1), np.int64)
    for order, pattern in enumerate(Pattern.ngram(ORDER).lineage(), 1):
        contexts = Contexts(model.file.bulk, pattern, contexts)
        shares = method.shares(order, contexts, shares)
        if order > 1:
            histories = np.vstack([codec.word(contexts.keys), histories[:, contexts.parents]])
        owners, (keys, *counts) = contexts.owners, contexts.followers
        ids = [*histories[:, owners], codec.word(keys)]
        own = Share(*(part[owners] for part in shares))
        yield pl.DataFrame(
            {name: texts[each] for name, each in zip(ngram_columns(order), ids, strict=True)}
            | {
                "count": counts[0],
                "share": method.raised(order, own, counts[method.column(order)], 0),
            }
        )


def _add_words(
    starter: InterpolatedNgrams, used: pl.DataFrame, frequencies: Mapping[str, float]
) -> None:
    word, count = pl.col("word"), pl.col("count")
    was_refused = pl.Series([each.casefold() in frequencies for each in used["word"]])
    is_new = ~was_refused & (count >= _LEAST_NEW) & (pl.col("share") > 0)
    used = used.filter(
        ~word.is_in(MARKERS) & (is_new | word.is_in(starter.words["word"].implode()))
    )
    starter.words = starter.words.join(
        used, on="word", how="full", coalesce=True, maintain_order="left_right"
    ).select(
        word,
        spelling=pl.when(count >= _LEAST_SPELLED)
        .then("used")
        .otherwise(pl.coalesce("spelling", "used")),
        frequency=(1 - _WORD_TRUST) * pl.col("frequency").fill_null(0)
        + _WORD_TRUST * pl.col("share").fill_null(0),
    )


def _adapted(
    ngrams: pl.DataFrame, unigrams: pl.DataFrame, starter: InterpolatedNgrams
) -> pl.DataFrame:
    """Shift each history's shares towards the words that are commoner in other text.

    This is the adaptation of marginals by Kneser, Peters and Klakow (1997).
    """
    share, history = pl.col("share"), ngrams.columns[:-3]
    factors = unigrams.join(starter.words, on="word").select(
        "word",
        factor=(pl.col("frequency") * unigrams["count"].sum() / pl.col("count")) ** _ADAPTATION,
    )
    factor = pl.when(IS_WORD).then("factor").otherwise(1).fill_null(1)
    shifted = share * factor
    return (
        ngrams.join(factors, on="word", how="left", maintain_order="left")
        .with_columns(share=shifted / (1 + (shifted - share).sum().over(history)))
        .drop("factor")
    )


def _add_ngrams(starter: InterpolatedNgrams, tables: list[pl.DataFrame]) -> None:
    """Keep the commonest n-grams. The share of any other goes to its shorter history."""
    known = starter.words["word"].implode()
    is_kept = (pl.col("word") != UNKNOWN) & (pl.col("share") > 0)
    ngrams = pl.concat(
        [
            table.filter(
                is_kept, *(pl.col(each).is_in(known) for each in ngram_columns(order))
            ).with_columns(order=order)
            for order, table in enumerate(tables, 2)
        ],
        how="diagonal",
    )
    # The sentence before is a stranger, and tells nothing about the next.
    ngrams = ngrams.filter((pl.col("order") == 2) | ~pl.col("last").is_in(list(SENTENCE_ENDS)))
    ngrams = ngrams.sort(
        "count", "order", "share", descending=[True, False, True], maintain_order=True
    )
    for order in starter.shares:
        starter.shares[order] = (
            ngrams.head(MOST_NGRAMS)
            .filter(pl.col("order") == order)
            .select(*ngram_columns(order), share=_NGRAM_TRUST * pl.col("share"))
        )
