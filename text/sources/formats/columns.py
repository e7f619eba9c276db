"""Chooses the column of a table, or the field of some records, that holds the prose."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from ngram_tui.errors import ColumnError
from ngram_tui.text.sources.document import SourceDocument

JUDGED_ROWS = 200
PROSE_WORDS = 3  # on average, in a column of prose
_CLEAR_LEAD = 3  # times the words of any other column
_WORD = re.compile(r"(?<!\S)[^\W\d_]|[\u0e00-\u0eff\u3040-\u9fff]{3}")
# A heading names the sender if it is one of these roles, alone or followed by one of the details.
_ROLES = "from sender sentby author speaker userprofile user actor".split()
_NAME_DETAILS = ("", "name", "realname", "displayname", "username", "screenname", "firstname")
_ADDRESS_DETAILS = ("id", "email", "address")
_BARE_IDS = ["user", "actor"]  # Slack and Mastodon give an id under these
_NAMES = [
    *(
        role + detail
        for role in _ROLES
        for detail in _NAME_DETAILS
        if role + detail not in _BARE_IDS
    ),
    *("screenname", "nickname", "nick", "authorrole", "role"),
]
_ADDRESSES = [*_BARE_IDS, *(role + detail for role in _ROLES for detail in _ADDRESS_DETAILS)]


def count_words(text: str) -> int:
    return len(_WORD.findall(text))


def key(heading: str) -> str:
    return " ".join(heading.lower().strip('" ').split())


@dataclass
class Amount:
    """How much text one column holds."""

    cells: int = 0
    words: int = 0

    def add(self, text: str) -> None:
        self.cells += bool(text)
        self.words += count_words(text)

    @property
    def is_prose(self) -> bool:
        return self.words >= PROSE_WORDS * max(self.cells, 1)


def unclear(document: SourceDocument, headings: Sequence[str]) -> ColumnError:
    wanted = document.options.column
    problem = "it is not clear which column holds the text"
    problem = problem if wanted is None else f"no single column is called {wanted!r}"
    listed = ", ".join(heading[:60] for heading in headings[:40])
    return ColumnError(
        f"{document.name}: {problem}. Choose with --column from: {listed}",
        "with no clear column of text (see --column)",
    )


def choose(document: SourceDocument, headings: Sequence[str], amounts: Sequence[Amount]) -> int:
    """Return the index of the column that `--column` numbers, or else of the one with prose."""
    places = range(len(headings))
    if (wanted := document.options.column) is not None:
        if wanted.isdecimal() and int(wanted[:9]) - 1 in places:
            return int(wanted) - 1
        raise unclear(document, headings)
    prose = [at for at in places if amounts[at].is_prose or len(places) == 1]
    prose.sort(key=lambda at: -amounts[at].words)
    if not prose or any(
        amounts[at].words * _CLEAR_LEAD > amounts[prose[0]].words for at in prose[1:]
    ):
        raise unclear(document, headings)
    for at in prose[1:]:
        document.skipped.add("as a lesser column", f"{headings[at][:60]} of {document.name}")
    return prose[0]


@lru_cache(maxsize=256)
def sender_headings(headings: tuple[str, ...]) -> tuple[list[str], list[str]]:
    """The headings that give a sender's name, and those that give an address. The best is first."""
    by_letters = {re.sub(r"[\W_]", "", heading.lower()): heading for heading in headings}
    names, addresses = (
        [by_letters[each] for each in known if each in by_letters] for known in (_NAMES, _ADDRESSES)
    )
    return names, addresses


def sender(cells: Mapping[str, str]) -> tuple[str, str]:
    """The sender's name and address in a row. Either may be empty."""
    name, address = (
        next(filter(None, map(cells.get, headings)), "")
        for headings in sender_headings(tuple(cells))
    )
    return name, address
