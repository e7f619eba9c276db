"""Roughly how words sound, so that spellings by ear meet the right ones."""

import re
import unicodedata

from ngram_tui.text.language import Language

_ACCENTS, _DOUBLED, _VOWELS = (
    re.compile("[\u0300-\u036f']"),
    re.compile(r"(.)\1+"),
    re.compile("[aeiou]+"),
)


def of(words: str, language: Language) -> str:
    """Of lower-case words, one a line. A word's beginning sounds like the beginning of the word."""
    words = _ACCENTS.sub("", unicodedata.normalize("NFD", words))
    for letters, sound in language.sounds:
        words = re.sub(letters, sound, words, flags=re.MULTILINE)
    return _DOUBLED.sub(r"\1", words)


def blurred(sound: str) -> str:
    """With all vowels alike."""
    return _VOWELS.sub("a", sound)
