"""What a method is asked at one key."""

from collections.abc import Callable
from typing import NamedTuple

from ngram_tui.predictor.document import Document, Position
from ngram_tui.text.cursor import Cursor
from ngram_tui.text.tokens import spell

Allowed = Callable[[str], bool]


class Query(NamedTuple):
    cursor: Cursor
    document: Document
    position: Position
    begun: int  # characters of a word that stand before the position
    accepted: str = ""  # text supposed from that word's start on, while a phrase is being grown

    def after(self, word: str, insert: str) -> "Query":
        """The query once a word has been accepted."""
        return self._replace(
            cursor=self.cursor.after(spell(word)),
            accepted=f"{self.accepted}{self.cursor.typed}{insert} ",
        )
