"""Adds the usual openings and closings of letters to a starter. Neither of its sources has them."""

import tomllib
from collections import defaultdict
from itertools import pairwise
from pathlib import Path

import polars as pl

from ngram_tui.storage.model.info import START
from ngram_tui.text.language import Language
from ngram_tui.text.tokens import Tokeniser
from ngram_tui.trainer.formats.stored_model import PairSpellings
from ngram_tui.trainer.starters.interpolation import InterpolatedNgrams, ngram_columns, ngram_table

# These are guesses at how often the commonest phrase, and any paragraph, begins at a given word.
_COMMONEST_PHRASE, _PARAGRAPH = 4e-5, 0.03
_MOST_TAKEN = 0.9  # of a history, so that other words remain possible


def letter_phrases(language: Language) -> list[str]:
    listed = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return listed.get(language.code, "").splitlines()


def add_letter_phrases(starter: InterpolatedNgrams, language: Language) -> PairSpellings:
    """Return the unusual spellings that the phrases have, such as "Grüßen" after "freundlichen".

    A phrase takes as much of a history as it has of that history's uses. So "Mit" hardly changes,
    while "Mit freundlichen" is nearly all the phrase's.
    """
    usual = dict(starter.words.select("word", "spelling").iter_rows())
    tokeniser = Tokeniser(fold_case=False, language=language, knows=usual.get)
    fold = Tokeniser(language=language, knows=usual.get)
    uses: dict[tuple[str, ...], float] = defaultdict(float)
    spellings: PairSpellings = {}
    for rank, phrase in enumerate(letter_phrases(language), 1):
        words = [START, *fold.stream(fold.split(phrase))]
        for order in starter.shares:
            for ngram in zip(*(words[at:] for at in range(order)), strict=False):
                uses[ngram] += _COMMONEST_PHRASE / rank**0.5
        for previous, spelling in pairwise(tokeniser.split(phrase)):
            if usual.get(word := fold.fold(spelling), spelling) != spelling:
                spellings[fold.fold(previous), word] = spelling, 1
    uses = {ngram: use for ngram, use in uses.items() if all(map(usual.get, ngram))}
    for order in starter.shares:
        _take_shares(starter, ngram_table(order, uses, "uses"), order)
    return spellings


def _take_shares(starter: InterpolatedNgrams, phrases: pl.DataFrame, order: int) -> None:
    *history, _ = columns = ngram_columns(order)
    uses = pl.col("uses")
    others = _history_frequencies(starter, phrases, history)
    phrases = phrases.select(
        *columns, taken=_MOST_TAKEN * uses / (uses.sum().over(history) + others)
    )
    taken = pl.col("taken").fill_null(0)
    starter.shares[order] = (
        starter.shares[order]
        .join(phrases, on=columns, how="full", coalesce=True, maintain_order="left_right")
        .select(
            *columns, share=pl.col("share").fill_null(0) * (1 - taken.sum().over(history)) + taken
        )
    )


def _history_frequencies(
    starter: InterpolatedNgrams, table: pl.DataFrame, history: list[str]
) -> pl.Series:
    """How often each history occurs in other text, by the starter so far."""
    frequencies = pl.Series([1.0] * table.height)
    for length in range(1, len(history) + 1):
        ngrams = table.select(history[:length])
        ngrams.columns = ngram_columns(length)
        chances = starter.with_chance(ngrams, length)
        chance = pl.when(pl.col("word") == START).then(_PARAGRAPH).otherwise("chance")
        frequencies *= chances.select(chance).to_series()
    return frequencies
