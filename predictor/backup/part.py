"""What each kind of thing in a backup must be able to do."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, TypeVar

from ngram_tui.predictor.personal.ledger import Ledger

Content = TypeVar("Content")
Checked = TypeVar("Checked")


class Part(ABC, Generic[Content]):
    name: ClassVar[str]  # in the file
    noun: ClassVar[str]  # for one of its items, in messages

    @abstractmethod
    def dump(self, ledger: Ledger) -> list[Any] | dict[str, Any]:
        """Return its items as JSON."""

    @abstractmethod
    def parse(self, dumped: Any) -> Content:
        """Trust nothing in the file. Raise ValueError for what `dump` could not have written."""

    @abstractmethod
    def merge(self, content: Content, ledger: Ledger, notes: list[str]) -> int:
        """Add what is new, and return how many items that is. `notes` are for the writer."""


def checked(value: object, kind: type[Checked]) -> Checked:
    if type(value) is not kind:
        raise ValueError(f"{type(value).__name__} in place of {kind.__name__}")
    if isinstance(value, str):
        value.encode()  # which refuses half a character
    return value
