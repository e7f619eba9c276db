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
    accepted: str = ""  # text supposed at the position, while a phrase is being grown

    def after(self, word: str, insert: str) -> "Query":
        """The query once a word has been accepted."""
        return self._replace(
            cursor=self.cursor.after(spell(word)), accepted=f"{self.accepted}{insert} "
        )
