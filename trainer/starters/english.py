"""Builds the starter model from the English trigrams that pocketsphinx ships."""

from pathlib import Path

import numpy as np
import polars as pl
from spylls.hunspell import Dictionary

from ngram_tui.predictor.models.starter import STARTER_BUILD
from ngram_tui.progress import Report
from ngram_tui.storage.files.locations import package_file
from ngram_tui.text.casing import capitalised
from ngram_tui.text.language import ENGLISH
from ngram_tui.trainer.formats.sphinx import read_sphinx
from ngram_tui.trainer.formats.stored_model import Ngrams, write_stored

ADDED_LOG_PROBABILITY = -8.5
_SHORTEST_ADDED = 7


def sphinx_model() -> Path:
    return package_file("pocketsphinx", "model", "en-us", "en-us.lm.bin")


def _dictionary() -> Dictionary:
    # By full path: given just "en_US", spylls would prefer a file in the working directory.
    return Dictionary.from_files(str(package_file("spylls", "hunspell", "data", "en", "en_US")))


def _missing(words: list[str], dictionary: Dictionary) -> list[str]:
    """Speech lacks many of the long words that cost most keys."""
    stems = {
        entry.stem
        for entry in dictionary.dic.words
        if entry.stem.isalpha()
        and entry.stem.islower()
        and dictionary.aff.NOSUGGEST not in entry.flags
    }
    return sorted(stem for stem in stems.difference(words) if len(stem) >= _SHORTEST_ADDED)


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


def build_starter(target: Path, report: Report) -> None:
    report("Reading the starter's English", None)
    words, orders = read_sphinx(sphinx_model())
    dictionary, heard = _dictionary(), orders[0]
    added = _missing(words, dictionary)
    orders[0] = Ngrams(
        np.arange(len(words) + len(added))[None],
        np.append(heard.log_probabilities, [ADDED_LOG_PROBABILITY] * len(added)),
        np.append(heard.log_backoffs, [0] * len(added)),
    )
    listed = pl.DataFrame(
        {"word": words + added, "spelling": _spellings(words, dictionary) + added}
    )
    write_stored(
        target,
        listed,
        orders,
        report,
        starter=True,
        punctuation=False,
        language=ENGLISH.code,
        build=STARTER_BUILD,
    )
