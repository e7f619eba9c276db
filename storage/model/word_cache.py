"""Caches words under both id and text, since a word found by one is soon wanted by the other."""

from collections.abc import Callable
from typing import NamedTuple

_MOST_ENTRIES = 100_000


class Word(NamedTuple):
    id: int
    text: str
    spelling: str
    value: int  # its count, or its level in a stored model
    continuation: int  # equal to `value` if the model has no continuation counts
    word_class: int | None
    topic: bytes | None


class WordCache(dict[int | str, Word | None]):
    def __init__(self, read: Callable[[int | str], Word | None]) -> None:
        super().__init__()
        self._read = read

    def __missing__(self, key: int | str) -> Word | None:
        if len(self) > _MOST_ENTRIES:
            self.clear()
        word = self[key] = self._read(key)
        if word:
            self[word.id] = self[word.text] = word
        return word
