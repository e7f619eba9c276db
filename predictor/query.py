"""What a method is asked at one key."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from ngram_tui.predictor.document.document import Document, Position
from ngram_tui.text.cursor import Cursor
from ngram_tui.text.language import Language

Allowed = Callable[[str], bool]


@dataclass(frozen=True, slots=True)
class Query:
    cursor: Cursor
    language: Language  # the one of the writer's languages that is being written here
    document: Document
    position: Position
    begun: int  # how many characters of the word stand before the position
    accepted: str = ""  # while a phrase is being grown, the text supposed from that word's start on
    style: str = "careful"  # of typing, which says what slips to expect
    # Sources are shared by all writers. So what one works out for this query is kept here, under
    # its name. A query that is made from another starts with no notes.
    notes: dict[str, Any] = field(default_factory=dict, init=False, repr=False, compare=False)

    def after(self, word: str, insert: str) -> "Query":
        """The query once a word has been accepted."""
        lead = self.cursor.lead * self.cursor.is_elided
        return replace(
            self,
            cursor=self.cursor.after(word.removeprefix(lead)),
            accepted=f"{self.accepted}{self.cursor.typed}{insert} ",
        )
