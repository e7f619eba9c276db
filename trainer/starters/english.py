"""Builds the starter model from the English trigrams that pocketsphinx ships."""

import math
from collections.abc import Iterator
from itertools import compress
from pathlib import Path

import numpy as np
import polars as pl
from spylls.hunspell import Dictionary
from spylls.hunspell.data.aff import Aff
from spylls.hunspell.data.dic import Word

from ngram_tui.predictor.models.starter import STARTER_BUILD
from ngram_tui.predictor.spelling.alphabet import Alphabet
from ngram_tui.predictor.spelling.channel import Channel, english_tables, styles
from ngram_tui.predictor.spelling.word_index import WordIndex
from ngram_tui.progress import Report
from ngram_tui.storage.files.locations import package_file
from ngram_tui.text.british import american, british
from ngram_tui.text.casing import capitalised
from ngram_tui.text.keyboards import rows_of
from ngram_tui.text.language import ENGLISH
from ngram_tui.trainer.formats.sphinx import read_sphinx
from ngram_tui.trainer.formats.stored_model import Ngrams, write_stored

ADDED_LOG_PROBABILITY, ADDED_FORM_LOG_PROBABILITY = -8.5, -9
_SHORTEST_ADDED = 4
# A short word may be a name that only happens to resemble a common word, but a long one seldom is.
_SHORT, _DOUBT_A_LETTER = 6, 1.0


def sphinx_model() -> Path:
    return package_file("pocketsphinx", "model", "en-us", "en-us.lm.bin")


def _dictionary() -> Dictionary:
    # By full path: given just "en_US", spylls would prefer a file in the working directory.
    return Dictionary.from_files(str(package_file("spylls", "hunspell", "data", "en", "en_US")))


def _forms(entry: Word, affixes: Aff) -> Iterator[str]:
    """A dictionary entry with each of its endings and prefixes."""
    stems = [entry.stem]
    for suffix in (each for flag in entry.flags for each in affixes.SFX.get(flag, ())):
        if suffix.cond_regexp.search(entry.stem):
            yield (form := entry.stem.removesuffix(suffix.strip) + suffix.add)
            stems += [form] * suffix.crossproduct
    yield entry.stem
    for prefix in (each for flag in entry.flags for each in affixes.PFX.get(flag, ())):
        yield from (prefix.add + stem for stem in stems)


def _missing(words: list[str], dictionary: Dictionary) -> dict[str, float]:
    """Speech lacks many long words, and a word that the starter lacks may be taken for a slip."""
    found: dict[str, float] = {}
    for entry in dictionary.dic.words:
        if entry.stem.islower() and dictionary.aff.NOSUGGEST not in entry.flags:
            for form in filter(str.isalpha, _forms(entry, dictionary.aff)):
                found.setdefault(form, ADDED_FORM_LOG_PROBABILITY)
            found[entry.stem] = ADDED_LOG_PROBABILITY
    added = sorted(filter(str.isalpha, found.keys() - words))
    return {word: found[word] for word in added if len(word) >= _SHORTEST_ADDED}


def _misspelled(words: list[str], heard: Ngrams, dictionary: Dictionary) -> set[str]:
    """Words that the dictionary lacks, and that are no commoner than slips would make them."""
    right = {form.lower() for each in dictionary.dic.words for form in _forms(each, dictionary.aff)}
    logs = dict(zip(words, heard.log_probabilities.tolist(), strict=True))
    meant = sorted(right.intersection(words), key=lambda word: (-logs[word], word))
    doubtful = [
        word
        for word in filter(str.isalpha, words)
        if word not in right and american(word) not in right
    ]
    alphabet = Alphabet(meant)
    vocabulary = WordIndex(meant, 10 ** np.array([logs[word] for word in meant]), alphabet, True)
    channel = Channel(styles()["spelling"], alphabet, rows_of("", ENGLISH), english_tables())
    own = math.log(10) * np.array([logs[word] for word in doubtful])
    own -= _DOUBT_A_LETTER * np.maximum(np.array(list(map(len, doubtful))) - _SHORT, 0)
    return set(vocabulary.explanations(channel, doubtful, own))


def _without(unwanted: set[str], words: list[str], orders: list[Ngrams]) -> list[str]:
    """Return the other words, and leave only their n-grams in `orders`."""
    is_kept = np.array([word not in unwanted for word in words])
    places = (is_kept.cumsum() - 1).astype(np.int32)
    for order, ngrams in enumerate(orders):
        rows = np.logical_and.reduce(is_kept[ngrams.words])
        backoffs = ngrams.log_backoffs[rows[: len(ngrams.log_backoffs)]]  # the last order has none
        orders[order] = Ngrams(
            places[ngrams.words[:, rows]], ngrams.log_probabilities[rows], backoffs
        )
    return list(compress(words, is_kept))


def _spellings(words: list[str], dictionary: Dictionary) -> list[str]:
    """The source is all lower case. Hunspell tells which words only exist with capitals."""
    with_capitals: dict[str, str] = {}
    for entry in dictionary.dic.words:
        if not entry.stem.islower():
            with_capitals[entry.stem.lower()] = max(
                entry.stem, with_capitals.get(entry.stem.lower(), "")
            )

    def spelling(word: str) -> str:
        if word in ENGLISH.always_capital:
            return capitalised(word)
        for ending in ("", "'s", "s"):
            stem = with_capitals.get(word.removesuffix(ending)) if word.endswith(ending) else None
            if stem:
                return word if dictionary.lookup(word) else stem + ending
        return word

    return list(map(spelling, words))


def _british_spellings(words: list[str], heard: Ngrams, dictionary: Dictionary) -> dict[str, str]:
    """Pair the American words that have one with their British spellings, commonest first."""
    right = {form for each in dictionary.dic.words for form in _forms(each, dictionary.aff)}
    ranked = (words[at] for at in np.argsort(-heard.log_probabilities, kind="stable"))
    pairs = ((word, british(word)) for word in ranked if word in right)
    return {us: gb for us, gb in pairs if us != gb}


def build_starter(target: Path, report: Report) -> None:
    report("Reading the starter's English", None)
    words, orders = read_sphinx(sphinx_model())
    dictionary = _dictionary()
    words = _without(_misspelled(words, orders[0], dictionary), words, orders)
    heard, added = orders[0], _missing(words, dictionary)
    pairs = _british_spellings(words, heard, dictionary)
    unlisted = sorted(set(pairs.values()).difference(words, added))
    added |= dict.fromkeys(unlisted, ADDED_LOG_PROBABILITY)
    orders[0] = Ngrams(
        np.arange(len(words) + len(added))[None],
        np.append(heard.log_probabilities, list(added.values())),
        np.append(heard.log_backoffs, [0] * len(added)),
    )
    # The American dictionary has "grey" and "labour" only as names.
    small = set(pairs.values())
    spellings = [
        each.lower() if each.lower() in small else each for each in _spellings(words, dictionary)
    ]
    listed = pl.DataFrame({"word": [*words, *added], "spelling": [*spellings, *added]})
    write_stored(
        target,
        listed,
        orders,
        report,
        starter=True,
        punctuation=False,
        language=ENGLISH.code,
        build=STARTER_BUILD,
        british=pairs,
        also_american=list(filter(dictionary.lookup, pairs.values())),
    )
