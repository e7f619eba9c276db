"""Masks the names that Tatoeba's writers use over and over, such as Tom and Mary."""

from collections.abc import Mapping

import polars as pl

from ngram_tui.text.language import Language
from ngram_tui.text.letters import lower
from ngram_tui.text.tokens import MASKED

# A stock name is at least this many times as common in the sentences as in other text.
_STOCK_FACTOR = 40
_LEAST_USES, _LEAST_SHARE, _RAREST = 5, 2e-5, 1e-7
# In scripts without capitals a name looks like any word, so this model-written list is used.
_WITHOUT_CAPITALS = (
    r"トム|メアリー?|汤姆|湯姆|玛丽|瑪麗|瑪莉|\b(?:톰|메리|টম|মেরি|டாம்)\w*"
    r"|\b[وו]?(?:توم|ماري|سامي|ليلى|تام|مری|ٹام|טום|תום|מרי|टॉम|मैरी)\b"
)


def _stock_names(
    sentences: pl.Series, frequencies: Mapping[str, float], language: Language
) -> list[str]:
    """Going by their excess also finds inflected forms, and names that come into fashion later."""
    words = sentences.str.extract_all(r"[\p{L}\p{M}]+").explode(empty_as_null=False)
    least = max(_LEAST_USES, _LEAST_SHARE * len(words))
    return [
        word
        for word, uses in words.value_counts().iter_rows()
        if uses >= least
        and word.istitle()
        and uses / len(words)
        > _STOCK_FACTOR * frequencies.get(lower(word, language).casefold(), _RAREST)
    ]


def without_stock_names(
    sentences: pl.Series, frequencies: Mapping[str, float], language: Language
) -> pl.Series:
    """A masked name counts as an unknown word, so what follows it serves for any unknown name."""
    names = [rf"\b{name}\b" for name in _stock_names(sentences, frequencies, language)]
    return sentences.str.replace_all("|".join([*names, _WITHOUT_CAPITALS]), MASKED)
