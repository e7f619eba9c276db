"""Keyboard layouts, and which letters lie next to each other on them."""

import math
from itertools import permutations

from ngram_tui.errors import NgramError
from ngram_tui.text.language import Language

# The three rows of letters, from the top. A dot stands for a key with no letter.
LAYOUTS = {
    "qwerty": "qwertyuiop asdfghjkl zxcvbnm",
    "qwertz": "qwertzuiop asdfghjkl yxcvbnm",
    "azerty": "azertyuiop qsdfghjklm wxcvbn",
    "dvorak": "...pyfgcrl aoeuidhtns .qjkxbmwvz",
    "colemak": "qwfpgjluy arstdhneio zxcvbkm",
    "arabic": "ضصثقفغعهخحجد شسيبلاتنمكط ئءؤر.ىةوزظ",
    "bulgarian": ".уеишщксдзц ьяаожгтнвмч юйъэфхпрлб",
    "greek": ".ςερτυθιοπ ασδφγηξκλ ζχψωβνμ",
    "hebrew": "..קראטוןםפ שדגכעיחלךף זסבהנמצתץ",
    "macedonian": "љњертѕуиопшѓ асдфгхјклчќ зџцвбнм",
    "persian": "ضصثقفغعهخحجچ شسیبلاتنمکگ ظطزرذدپو",
    "russian": "йцукенгшщзхъ фывапролджэ ячсмитьбю",
    "ukrainian": "йцукенгшщзхї фівапролджє ячсмитьбю",
}
_USUAL = dict.fromkeys(["cs", "de", "hu", "sh", "sk", "sl"], "qwertz") | {"fr": "azerty"}
_ROW_SHIFTS = (0, 0.25, 0.75)  # in the widths of a key
_REACH = 1.3  # from the middle of a key to that of one which touches it


def rows_of(layout: str, language: Language) -> list[str]:
    """`layout` is a name, or three rows of letters. An empty one is the language's usual layout."""
    own = language.name.lower()
    name = layout.lower() or _USUAL.get(language.code, own if own in LAYOUTS else "qwerty")
    if len(rows := LAYOUTS.get(name, name).split()) != len(_ROW_SHIFTS):
        raise NgramError(
            f"{layout}: no such keyboard. Choose from {', '.join(LAYOUTS)}, "
            "or give its three rows of letters with spaces between."
        )
    return rows


def neighbours(rows: list[str]) -> list[tuple[str, str]]:
    """Each pair of letters whose keys touch, in both orders."""
    places = {
        letter: (row, column + _ROW_SHIFTS[row])
        for row, letters in enumerate(rows)
        for column, letter in enumerate(letters)
        if letter.isalpha()
    }
    return [
        (one, other)
        for one, other in permutations(places, 2)
        if math.dist(places[one], places[other]) < _REACH
    ]
