"""Every n-gram table has one integer key, with an owner's id in the high bits and a word's below.

The owner is the context that a row extends by that word. For a follower, it is the context that the
word follows. For a context, it is the parent: the same context without its farthest word.
"""

from typing import Any, NamedTuple, TypeVar

from ngram_tui.arrays import Ints

Key = TypeVar("Key", int, Ints)


class KeyCodec(NamedTuple):
    """Packs and unpacks keys, either one at a time or as int64 arrays."""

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
