"""The noisy channel: how likely each slip is, in one style of typing (Kernighan et al. 1990).

A style is a row of weights, one for each kind of slip. `scripts/fit_channel.py` fits them.
"""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ngram_tui.arrays import Floats, Ints, Mask
from ngram_tui.predictor.spelling.alphabet import (
    BY_EAR,
    DIAERESIS,
    END,
    ENGLISH_SIZE,
    FIRST_LETTER,
    FIRST_PHONE,
    OTHER,
    Alphabet,
)
from ngram_tui.text.keyboards import neighbours

WEIGHTS = Path(__file__).with_name("weights")
_VOWELS = "aeiouyаеиоуыэюяіїєъαεηιουω"
_SEMIVOWELS = "y"
_MARKS = "'·-" + "".join(map(chr, range(0x300, 0x370)))
_LEAST_KEPT = 0.05
PHONE_ROWS = slice(FIRST_PHONE, FIRST_LETTER)


class Style(NamedTuple):
    """Each weight is a probability. Those for letters hold within a word that is typed roughly."""

    rough: float  # that a word is open to slips at all
    # A letter is typed as another.
    neighbour: float
    other_vowel: float
    other_letter: float
    other_mark: float
    # A letter is left out.
    lost_vowel: float
    lost_consonant: float
    lost_double: float
    lost_first: float
    lost_mark: float  # an accent or an apostrophe
    # A letter is added.
    repeat: float
    stray_neighbour: float
    stray_letter: float
    swap: float  # two letters change places
    by_ear: float  # a word is spelled as it sounds
    homophone: float  # another word is written that sounds the same
    lost_space: float
    added_space: float
    # These are factors. In mending, they scale the odds of every slip in a word that is known,
    # and in one that is not.
    doubt_of_known: float
    doubt_of_unknown: float
    doubt_without_context: float  # in its place, for a starter that has only word frequencies
    misspells: bool  # whether the slips follow those of English misspellings, letter by letter


@cache
def styles() -> dict[str, Style]:
    rows = json.loads((WEIGHTS / "styles.json").read_bytes())
    return {name: Style(**row) for name, row in rows.items()}


@cache
def english_tables() -> dict[str, Floats]:
    """How much likelier than its kind each English slip is, and how each sound is spelled."""
    with np.load(WEIGHTS / "english.npz") as file:
        return dict(file)


def kinds_of_slip(alphabet: Alphabet, keyboard: list[str]) -> dict[str, dict[str, Floats | Mask]]:
    """For each table of the channel, how each weight of a style is spread over its cells."""
    size, same = alphabet.size, np.eye(alphabet.size, dtype=bool)
    marks, vowels = alphabet.among(_MARKS), alphabet.among(_VOWELS)
    letters = (np.arange(size) >= FIRST_LETTER) & ~marks
    keys = letters | marks | (np.arange(size) == OTHER)
    touching = np.zeros((size, size), bool)
    for one, other in neighbours(keyboard):
        touching[alphabet.symbol(one), alphabet.symbol(other)] = True
    touching &= np.outer(letters, letters)
    typed_marks = np.outer(marks, marks) & ~same
    typed_marks[alphabet.symbol(DIAERESIS), alphabet.symbol("e")] = True
    is_first = np.arange(size)[:, None] == 0
    later = ~is_first
    droppable = vowels & ~alphabet.among(_SEMIVOWELS)

    def shared(cells: Mask) -> Floats:
        return cells / np.maximum(cells.sum(axis=1, keepdims=True), 1)

    return {
        "typed_as": {
            "neighbour": shared(touching),
            "other_vowel": shared(np.outer(vowels, vowels) & ~same),
            "other_letter": shared(np.outer(letters | marks, keys) & ~same),
            "other_mark": shared(typed_marks),
        },
        "lost": {
            "lost_vowel": later & droppable,
            "lost_consonant": later & letters & ~droppable,
            "lost_double": same & letters,
            "lost_first": is_first & letters,
            "lost_mark": later & marks,
        },
        "stray": {
            "repeat": same & letters,
            "stray_neighbour": shared(touching),
            "stray_letter": shared(np.tile(keys, (size, 1))),
        },
    }


class Channel:
    """Tables of natural logarithms, by symbol.

    - `typed_as[meant, typed]`, where what is meant is a letter or a sound.
    - `typed_as_two[sound, first, second]`, as "th" or "ea" spells one sound.
    - `lost[before, meant]`. Before a word's first letter stands 0, and before its last, END.
    - `stray[typed before, typed]`.
    """

    def __init__(
        self,
        style: Style,
        alphabet: Alphabet,
        keyboard: list[str],
        english: dict[str, Floats] | None,
    ) -> None:
        self.style, weights = style, style._asdict()
        tables = {
            table: np.sum([weights[name] * cells for name, cells in kinds.items()], axis=0)
            for table, kinds in kinds_of_slip(alphabet, keyboard).items()
        }
        if english and style.misspells:
            for name, table in tables.items():
                table[:ENGLISH_SIZE, :ENGLISH_SIZE] *= english[f"{name}_lift"]
        typed_as, lost = tables["typed_as"], tables["lost"]
        # A letter is typed rightly if nothing else befalls it.
        missed = typed_as.sum(axis=1) + np.median(lost[FIRST_LETTER:], axis=0) + style.swap
        letters = np.arange(FIRST_LETTER, alphabet.size)
        typed_as[letters, letters] = np.maximum(1 - missed[letters], _LEAST_KEPT)
        typed_as[END, END] = 1
        two = np.zeros((FIRST_LETTER, ENGLISH_SIZE + 1, ENGLISH_SIZE + 1))
        if english:
            typed_as[PHONE_ROWS, :ENGLISH_SIZE] = english["typed_as"]
            lost[:ENGLISH_SIZE, PHONE_ROWS] = english["lost"]
            # To spell by ear is to pass over the symbol that begins every row of sounds.
            lost[BY_EAR], lost[0, BY_EAR] = lost[0], style.by_ear
            two[PHONE_ROWS, :ENGLISH_SIZE, :ENGLISH_SIZE] = english["typed_as_two"]
        with np.errstate(divide="ignore"):
            self.typed_as, self.typed_as_two, self.lost, self.stray = (
                np.log(np.minimum(each, 1), dtype=np.float32)
                for each in (typed_as, two, lost, tables["stray"])
            )

    def log_faultless(self, rows: Ints) -> Floats:
        """The log probability that each of some words is typed with no slip."""
        kept = self.typed_as.diagonal().take(rows)
        rough = np.exp(np.where(rows >= FIRST_LETTER, kept, 0).sum(axis=1, dtype=float))
        return np.log(1 - self.style.rough + self.style.rough * rough)
