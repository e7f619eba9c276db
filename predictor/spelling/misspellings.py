"""Tells misspellings from names and jargon, among the words that the starter lacks."""

from collections.abc import Mapping, Sequence

import numpy as np

from ngram_tui.arrays import Floats
from ngram_tui.predictor.spelling.own_words import LEAST_USED, Use
from ngram_tui.predictor.spelling.speller import Speller
from ngram_tui.text.language import ENGLISH

_EVERYDAY = 250  # two of so many commonest words, run together, are no compound
_REMEMBERED = 50_000
# In natural logarithms: how much more often than expected a corpus may have a misspelling.
_CORPUS_MARGIN = 7.0


def misspellings(
    speller: Speller, words: Mapping[str, Use], style: str = "spelling"
) -> dict[str, str]:
    """Each word that is likelier a slip than a word of its own, with the word that it means.

    A word that was learned earlier may be an ordinary misspelling, whatever the style is now.
    """
    found = _in_style(speller, words, "spelling")
    return found if style in ("careful", "spelling") else found | _in_style(speller, words, style)


def _in_style(speller: Speller, words: Mapping[str, Use], style: str) -> dict[str, str]:
    meant = speller.verdicts if len(speller.verdicts) < _REMEMBERED else {}
    if new := {word: use for word, use in words.items() if (word, use, style) not in meant}:
        texts = [word for word in new if not speller.is_variant(word)]
        own = _log_frequencies_if_real(speller, texts, [new[word] for word in texts])
        found = speller.vocabulary.explanations(speller.channel(style), texts, own)
        if speller.language is ENGLISH:
            found |= {word: parts for word in texts if (parts := _everyday_parts(speller, word))}
        meant.update(((word, use, style), found.get(word)) for word, use in new.items())
    speller.verdicts = meant
    return {word: right for word, use in words.items() if (right := meant[word, use, style])}


def _log_frequencies_if_real(speller: Speller, words: Sequence[str], uses: Sequence[Use]) -> Floats:
    """A word of the trained model counts as one that the writer has used."""

    def bonus(word: str, use: Use) -> float:
        is_trained = word in speller.vocabulary.numbers
        return max(use.value, is_trained * Use.of(word, speller.spellings.get(word, word)).value)

    bonuses = np.array(list(map(bonus, words, uses)))
    as_new = speller.new_words.log_frequencies(words) + bonuses
    in_corpus = speller.log_frequencies(words) - _CORPUS_MARGIN
    return np.maximum.reduce([as_new, in_corpus, np.where(bonuses, LEAST_USED, -np.inf)])


def _everyday_parts(speller: Speller, word: str) -> str:
    """Two everyday words that were run together, as in "verymuch"; or else nothing."""
    rank = speller.vocabulary.numbers.get
    for cut in range(1, len(word)):
        if max(rank(word[:cut], _EVERYDAY), rank(word[cut:], _EVERYDAY)) < _EVERYDAY:
            return f"{word[:cut]} {word[cut:]}"
    return ""
