"""The one key of every n-gram table: an owner's id in the high bits, and a word's in the low.

A follower's owner is its context. A context's owner is the same context without its farthest word.
"""

from typing import Any, NamedTuple, TypeVar

from ngram_tui.arrays import Ints

Key = TypeVar("Key", int, Ints)


class KeyCodec(NamedTuple):
    """Works on single numbers and on int64 arrays alike."""

    word_bits: int

    @property
    def last_word(self) -> int:
        return (1 << self.word_bits) - 1

    def pack(self, owner: Any, word: Any = 0) -> Any:
        return owner << self.word_bits | word

    def owner(self, key: Key) -> Key:
        return key >> self.word_bits

    def word(self, key: Key) -> Key:
        return key & self.last_word

    def pack_sql(self, owner: str, word: str | int) -> str:
        return f"(({owner} << {self.word_bits}) + {word})"

    def word_sql(self, key: str) -> str:
        return f"({key} & {self.last_word})"
