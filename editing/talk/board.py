"""The phrases that an empty line offers. A letter picks a group, and a digit one of its phrases."""

from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

from ngram_tui.editing.composing.digits import CHOOSING_DIGITS
from ngram_tui.errors import NgramError
from ngram_tui.notices import tell
from ngram_tui.storage.files import locations, phrases


class Group(NamedTuple):
    name: str
    key: str  # empty if the letters have run out; the arrows still reach it
    phrases: list[str]


def built_in() -> phrases.Groups:
    """A language model wrote these."""
    return phrases.parse(Path(__file__).with_name("phrases.txt").read_text("utf-8"))


def keep_built_in() -> None:
    """Give the writer a file of phrases to edit, unless they have one."""
    if not locations.phrases_file().exists():
        phrases.store(built_in())


class Board:
    def __init__(self) -> None:
        try:
            own = phrases.load()
        except NgramError as error:
            tell(f"{error} The built-in phrases are shown.", is_fault=True)
            own = None
        self.is_built_in = not own
        self.groups = _with_keys(own or built_in())
        self.place, self.is_open = 0, False

    @property
    def group(self) -> Group:
        return self.groups[self.place]

    def open(self) -> None:
        self.is_open = True

    def close(self) -> None:
        """The first group, which is the urgent one, is always the nearest."""
        self.place, self.is_open = 0, False

    def step(self, by: int) -> None:
        self.place = (self.place + by) % len(self.groups)

    def press(self, character: str) -> str:
        """Return the phrase that a digit takes. A letter turns to its group."""
        places = {group.key: place for place, group in enumerate(self.groups)}
        self.place = places.get(character.lower(), self.place)
        return dict(zip(CHOOSING_DIGITS, self.group.phrases, strict=False)).get(character, "")


def _with_keys(groups: phrases.Groups) -> list[Group]:
    """A group with more phrases than there are digits goes on under another letter."""
    found: list[Group] = []
    size = len(CHOOSING_DIGITS)
    for name, held in groups.items():
        for start in range(0, len(held), size):
            taken = {group.key for group in found}
            letters = filter(str.isalpha, name.lower() + ascii_lowercase)
            key = next((each for each in letters if each not in taken), "")
            title = f"{name} {start // size + 1}" if start else name
            found.append(Group(title, key, held[start : start + size]))
    return found
