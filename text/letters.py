"""Letter case and accents, where `str.lower` and `str.upper` alone go wrong."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from functools import cache, lru_cache

from ngram_tui.text.language import ENGLISH, Language

# This finds a Turkish word in a text of any language. Romanian is sometimes written with ş too,
# so a word such as "Iaşi", with a plain i, does not count.
_looks_turkish = re.compile("[ıİğĞ]|^[^i]*[şŞ][^i]*$").search
_DOTTED_I = "i\u0307"  # what `str.lower` makes of İ
_GREEK_STRESS = str.maketrans("ΆΈΉΊΌΎΏ", "ΑΕΗΙΟΥΩ")
# Letters that Unicode does not take apart, as they are typed on a keyboard without them.
_TYPED_AS = {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i"}
_TYPED_AS |= {"ς": "σ", _DOTTED_I: "i"}
UMLAUTS = {"ä": "ae", "ö": "oe", "ü": "ue"}
_ALPHABETS = range(0xC0, 0x530), range(0x1E00, 0x1F00)  # Latin, Greek, Cyrillic; Vietnamese
_MOST_SPELLINGS = 8
LONGEST_WORD = 64  # letters


def has_dotless_i(word: str, language: Language) -> bool:
    return language.has_dotless_i or (not word.isascii() and bool(_looks_turkish(word)))


def lower(word: str, language: Language = ENGLISH) -> str:
    if word.isascii() and not language.has_dotless_i:
        return word.lower()
    if "I" in word and has_dotless_i(word, language):
        word = word.replace("I", "ı")
    return word.lower().replace(_DOTTED_I, "i")


def upper(word: str, language: Language = ENGLISH) -> str:
    word = word.replace("i", "İ") if has_dotless_i(word, language) else word
    return word.upper().translate(_GREEK_STRESS)


def bare(text: str) -> str:
    """The letters of a text, without accents or apostrophes."""
    letters = filter(str.isalpha, unicodedata.normalize("NFD", text))
    return "".join(_TYPED_AS.get(letter, letter) for letter in letters)


@cache
def _meant_by() -> dict[str, list[str]]:
    """The accented letters that each plain letter, or pair of letters, may be typed for."""
    found = defaultdict(list)
    for letter in [*(chr(code) for codes in _ALPHABETS for code in codes), _DOTTED_I]:
        if letter.islower() and (plain := bare(letter)) != letter:
            for typed in {plain, plain[:1]}:
                found[typed].append(letter)
    for letter, typed in UMLAUTS.items():
        found[typed].append(letter)
    return found


def prefix_speller(begun: Callable[[list[str]], list[str]]) -> Callable[[str], list[str]]:
    """Make a cached function from typed letters to their spellings in known words.

    Those may have accents and apostrophes that were not typed.

    `begun` is given some prefixes, and returns those that a known word begins with.
    """

    @lru_cache(4096)
    def beginnings(typed: str) -> list[str]:
        if not typed or len(typed) > LONGEST_WORD:
            return [typed]
        tried = [start + typed[-1] for start in beginnings(typed[:-1])] + [
            start + letter
            for size in range(1, min(len(typed), 2) + 1)
            for letter in _meant_by().get(typed[-size:], ())
            for start in beginnings(typed[:-size])
        ]
        tried += [f"{start}'{typed[-1]}" for start in beginnings(typed[:-1]) if start]
        return begun(tried)[:_MOST_SPELLINGS] if tried else []

    return beginnings
