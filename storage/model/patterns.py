"""Patterns: which earlier positions make up a context. Every count table belongs to one."""

from typing import NamedTuple, Self

WORD, CLASS = "word", "class"


class Pattern(NamedTuple):
    """The positions before the predicted token that must match, nearest first.

    (1, 2) is the history of a trigram; (1, 3) skips the word between. With `unit` CLASS, tokens
    stand for their word classes.
    """

    offsets: tuple[int, ...]
    unit: str = WORD

    @classmethod
    def ngram(cls, order: int, unit: str = WORD) -> Self:
        return cls(tuple(range(1, order)), unit)

    @classmethod
    def parse(cls, name: str) -> Self:
        unit, _, places = name.rpartition("_")
        return cls(tuple(int(place) for place in places[::-1] if place not in "X0"), unit or WORD)

    @property
    def name(self) -> str:
        """Barnes's notation, such as "3X1": farthest position first, and X for a skipped one."""
        places = range(self.reach, 0, -1)
        name = "".join(str(place) if place in self.offsets else "X" for place in places) or "0"
        return name if self.unit == WORD else f"{self.unit}_{name}"

    @property
    def reach(self) -> int:
        """How many tokens back the farthest position lies."""
        return max(self.offsets, default=0)

    @property
    def order(self) -> int:
        return len(self.offsets) + 1

    @property
    def is_ngram(self) -> bool:
        return self.unit == WORD and self.reach == len(self.offsets)

    @property
    def parent(self) -> "Pattern":
        """The pattern without its farthest position."""
        return Pattern(self.offsets[:-1], self.unit)

    def lineage(self) -> list["Pattern"]:
        """This pattern and all its ancestors, starting with the empty pattern."""
        return [Pattern(self.offsets[:length], self.unit) for length in range(self.order)]
