"""What a front end tells the offer maker: where its writer writes, and what it can show."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from ngram_tui.editing.offers.offer import SLOTS
from ngram_tui.predictor import Document, Suggestion
from ngram_tui.predictor.document.document import Position


class TextField(Protocol):
    """A place to write in, such as the editor's buffer or a language server's document."""

    @property
    def document(self) -> Document: ...

    @property
    def cursor(self) -> Position: ...

    @property
    def version(self) -> int:
        """It differs after every edit."""

    @property
    def has_selection(self) -> bool: ...


class Display(NamedTuple):
    """What a front end can show, and its writer wants to see."""

    slots: int = SLOTS  # 0 turns suggestions off
    has_phrase: bool = True
    has_strip: bool = True
    is_on_demand: bool = False  # the front end decides by itself where a ghost or a list is welcome
    may_be_ghost: Callable[[Suggestion], bool] = lambda _: True
    proofreads: bool = False  # whether doubtful words and mends are looked for
    has_mend: bool = True  # whether the mend of a finished sentence may take the first slot
    for_selection: tuple[Suggestion, ...] = ()  # words that could replace the selected one
