"""Our copy of a document that the client has open, and the client's way of counting columns."""

from lsprotocol import types

from ngram_tui.editing.learner import Learner
from ngram_tui.editing.offers.offer_maker import OfferMaker
from ngram_tui.predictor import Document
from ngram_tui.predictor.document.document import Position
from ngram_tui.predictor.spelling.changes import Doubt
from ngram_tui.storage.files.decoding import with_newlines
from ngram_tui.text.markdown import MARKDOWN_SUFFIXES

# For each way to count columns: its codec, and the bytes in a unit. pygls counts in a slow loop.
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_MOST_TYPED = 12  # characters; a client may send several keys as one change


def is_typed(change: types.TextDocumentContentChangeEvent) -> bool:
    """Whether a change looks like keys, and not like a paste or a replacement."""
    if not isinstance(change, types.TextDocumentContentChangePartial):
        return False
    return len(change.text) <= (_MOST_TYPED if change.range.start == change.range.end else 0)


class ClientDocument:
    has_selection = False  # the protocol does not say

    def __init__(self, item: types.TextDocumentItem, encoding: str, offers: OfferMaker) -> None:
        self.document, self.offers = Document(with_newlines(item.text)), offers
        self.uri, self.client_version = item.uri, item.version
        self.document.fences.read_as_markdown(
            item.language_id == "markdown" or item.uri.lower().endswith(MARKDOWN_SUFFIXES)
        )
        self.published: list[Doubt] = []  # the doubtful words that the client was last told of
        self.cursor = self.document.end  # where the client last edited or asked
        self.version = 0
        self.learner: Learner | None = None
        self._codec, self._unit = _UNITS[encoding]

    def apply(self, change: types.TextDocumentContentChangeEvent) -> bool:
        """Return whether the change shows where the cursor is. A whole new text does not."""
        self.version += 1
        text = with_newlines(change.text)
        if isinstance(change, types.TextDocumentContentChangePartial):
            start, end = self.from_client(change.range.start), self.from_client(change.range.end)
            self.cursor = self.document.replace(start, end, text)
            return True
        self.document.set_text(text)
        self.cursor = self.document.end
        return False

    def offset_of(self, position: types.Position) -> int:
        return self.document.offset_of(self.from_client(position))

    def from_client(self, position: types.Position) -> Position:
        if position.line >= len(self.document.lines):
            return self.document.end
        line = self.document.lines[position.line]
        before = line[: position.character].encode(self._codec, "replace")
        before = before[: position.character * self._unit]
        return position.line, len(before.decode(self._codec, "ignore"))

    def to_client(self, position: Position) -> types.Position:
        before = self.document.lines[position[0]][: position[1]]
        return types.Position(position[0], len(before.encode(self._codec, "replace")) // self._unit)
