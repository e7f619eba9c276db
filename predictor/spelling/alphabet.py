"""Turns words into rows of small numbers, one for each letter, accent or sound."""

import unicodedata
from collections.abc import Sequence
from string import ascii_lowercase

import numpy as np

from ngram_tui.arrays import Ints, Mask

# A row ends with END, and is padded with zeros. OTHER is any letter that the alphabet lacks.
# BY_EAR begins a row of sounds.
END, OTHER, BY_EAR = 1, 2, 3
PHONES = """AA AE AH AO AW AY B CH D DH EH ER EY F G HH IH IY JH K L M N NG OW OY P R S SH T TH UH
    UW V W Y Z ZH""".split()
FIRST_PHONE = BY_EAR + 1
FIRST_LETTER = FIRST_PHONE + len(PHONES)
# These have the same numbers in every alphabet, so that weights for English can be stored.
ENGLISH_LETTERS = ascii_lowercase + "'"
ENGLISH_SIZE = FIRST_LETTER + len(ENGLISH_LETTERS)
LONGEST = 36  # symbols in a word that can be mended
_MOST_SYMBOLS = 256

DIAERESIS, _STROKE = "\u0308", "\u0338"
# Unicode does not take these letters apart, but people type them as plain ones all the same.
_APART = {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i"}


def _code_points(words: Sequence[str]) -> Ints:
    """The words end to end, each with a line end, and with accents apart from their letters."""
    text = "\n".join([*words, ""])
    if not text.isascii():
        text = unicodedata.normalize("NFD", text)
        for letter, plain in _APART.items():
            text = text.replace(letter, plain + _STROKE)
    return np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)


def as_rows(symbols: Ints) -> Ints:
    """From words end to end, each with its END, to a row for each. A very long one is cut."""
    ends = np.flatnonzero(symbols == END) + 1
    lengths = np.diff(ends, prepend=0)
    places = np.arange(len(symbols)) - np.repeat(ends - lengths, lengths)
    width = min(int(lengths.max(initial=1)), LONGEST + 1)
    rows = np.zeros((len(ends), width), np.uint8)
    rows[np.arange(width) < lengths[:, None]] = symbols[places < width]
    return rows


class Alphabet:
    """The commonest letters of some words."""

    def __init__(self, words: Sequence[str]) -> None:
        counts = np.bincount(_code_points(words), minlength=128)
        counts[[ord(each) for each in ENGLISH_LETTERS + "\n"]] = 0
        used = np.flatnonzero(counts)
        others = used[(-counts[used]).argsort(kind="stable")][: _MOST_SYMBOLS - ENGLISH_SIZE]
        self.letters = ENGLISH_LETTERS + "".join(map(chr, others.tolist()))
        self.size = FIRST_LETTER + len(self.letters)
        self._symbols = np.full(len(counts) + 1, OTHER, np.uint8)
        self._symbols[[ord(each) for each in self.letters]] = range(FIRST_LETTER, self.size)
        self._symbols[ord("\n")] = END

    def rows(self, words: Sequence[str]) -> Ints:
        return as_rows(self._symbols.take(_code_points(words), mode="clip"))

    def symbol(self, letter: str) -> int:
        return int(self._symbols.take(ord(letter), mode="clip"))

    def among(self, letters: str) -> Mask:
        """For each symbol, whether it is one of these letters."""
        return np.array([False] * FIRST_LETTER + [each in letters for each in self.letters])
