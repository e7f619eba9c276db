"""Builds a starter from the word frequencies that `wordfreq` ships, and from any sentences."""

import gzip
from collections import defaultdict
from itertools import islice, pairwise
from pathlib import Path

import polars as pl
import regex
import wordfreq

from ngram_tui.predictor.models.starter import STARTER_BUILD
from ngram_tui.progress import Report
from ngram_tui.storage.model.info import MARKERS
from ngram_tui.text.language import LANGUAGES, Language
from ngram_tui.text.letters import bare, lower
from ngram_tui.text.tokens import is_elided, is_unspaced, is_word, split
from ngram_tui.trainer.formats.stored_model import write_stored
from ngram_tui.trainer.starters.interpolation import InterpolatedNgrams, ngram_table
from ngram_tui.trainer.starters.joined_words import UNGRAMMATICAL, Pairs, after_elisions, hyphenated
from ngram_tui.trainer.starters.letter_phrases import add_letter_phrases
from ngram_tui.trainer.starters.sentence_ngrams import add_sentences
from ngram_tui.trainer.starters.spellings import SpellingRestorer

MOST_WORDS = 300_000
# A word that is this many times as common in English is dropped as English. The factor is higher
# for a word that the language's own dictionary has.
_ENGLISH_FACTOR = {False: 3, True: 60}
# These are elisions with an apostrophe, and ordinary words without one.
_ALSO_WHOLE_WORDS = ("un", "quel", "com", "cos", "sant", "quand", "nessun")

_mixes_alphabets = regex.compile(r"(?=.*\p{Latin}).*[\p{Cyrillic}\p{Greek}]").match


def _is_one_word(text: str) -> bool:
    return is_word(text) and split(text) == [text] and not _mixes_alphabets(text)


def _words(
    folded: dict[str, float], speller: SpellingRestorer, language: Language
) -> dict[str, tuple[str, float]]:
    """Map each word to its spelling and frequency, commonest first."""
    english, found = wordfreq.get_frequency_dict("en"), {}
    for word, frequency in folded.items():
        if language.elides and is_elided(f"{word}'") and word not in _ALSO_WHOLE_WORDS:
            found[f"{word}'"] = f"{word}'", frequency
        elif language.elides and is_elided("".join(word.partition("'")[:2])):
            continue  # as in "qu'tu", which is only spoken
        elif english.get(word, 0) < frequency * _ENGLISH_FACTOR[speller.is_known(word)]:
            for spelling in speller.spellings(word):
                if is_unspaced(spelling) or _is_one_word(spelling):
                    found[lower(spelling, language)] = spelling, frequency
    for spelling, frequency in hyphenated(folded, speller.lemmas, language.code):
        found[word := lower(spelling, language)] = spelling, frequency
        for run_together in {word.replace("-", ""), bare(word)}:
            if not speller.is_known(run_together):
                found.pop(run_together, None)
    return found


def _by_character(
    words: dict[str, tuple[str, float]],
) -> tuple[dict[str, tuple[str, float]], Pairs]:
    """For a script without spaces, count the characters, and which follows which within words."""
    singles: dict[str, float] = defaultdict(float)
    pairs: Pairs = defaultdict(float)
    for word, (_, frequency) in words.items():
        tokens = list(filter(is_unspaced, split(word)))
        for token in tokens:
            singles[token] += frequency
        for pair in pairwise(tokens):
            pairs[pair] += frequency
    return (
        {token: (token, frequency) for token, frequency in singles.items()},
        {pair: frequency / singles[pair[0]] for pair, frequency in pairs.items()},
    )


def _from_frequencies(folded: dict[str, float], language: Language) -> InterpolatedNgrams:
    speller = SpellingRestorer(folded, language)
    words = _words(folded, speller, language)
    if is_unspaced(next(iter(words))):
        words, pairs = _by_character(words)
    else:
        pairs = after_elisions(words, speller.lemmas, language.code)
    words |= {marker: (marker, UNGRAMMATICAL) for marker in MARKERS}
    spellings, frequencies = zip(*words.values(), strict=True)
    return InterpolatedNgrams(
        pl.DataFrame({"word": list(words), "spelling": spellings, "frequency": frequencies}),
        ngram_table(2, pairs, "guess"),
    )


def build_other_starter(target: Path, code: str, kept_sentences: Path, report: Report) -> None:
    """`kept_sentences` is a packed file with one sentence a line. It need not exist."""
    language = LANGUAGES[code]
    report(f"Reading the starter's {language.name}", None)
    folded = dict(islice(wordfreq.get_frequency_dict(code).items(), MOST_WORDS))
    starter = _from_frequencies(folded, language)
    sentences, spellings = [], {}
    if kept_sentences.exists():
        sentences = gzip.decompress(kept_sentences.read_bytes()).decode().split("\n")
        spellings = add_sentences(starter, sentences, folded, language, report)
    spellings |= add_letter_phrases(starter, language)
    write_stored(
        target,
        starter.words.select("word", "spelling"),
        starter.orders(),
        report,
        spellings,
        starter=True,
        punctuation=bool(sentences),
        language=code,
        build=STARTER_BUILD,
        sentences=len(sentences),
    )
