"""What a method is asked at one key."""

from collections.abc import Callable
from typing import NamedTuple

from ngram_tui.predictor.document.document import Document, Position
from ngram_tui.text.cursor import Cursor

Allowed = Callable[[str], bool]


class Query(NamedTuple):
    cursor: Cursor
    document: Document
    position: Position
    begun: int  # characters of a word that stand before the position
    accepted: str = ""  # text supposed from that word's start on, while a phrase is being grown

    def after(self, word: str, insert: str) -> "Query":
        """The query once a word has been accepted."""
        lead = self.cursor.lead * self.cursor.is_elided
        return self._replace(
            cursor=self.cursor.after(word.removeprefix(lead)),
            accepted=f"{self.accepted}{self.cursor.typed}{insert} ",
        )
