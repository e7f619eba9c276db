"""A passage is a paragraph as it is stored: its tokens, less whatever must never be kept."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache

from ngram_tui.storage.model.info import UNKNOWN
from ngram_tui.text.secrets import mask
from ngram_tui.text.tokens import is_word, split

Passages = Counter[str]  # how often each passage occurs in a text

_COMPOUND = re.compile(r"(?<!\S)\S+(?: - \S+)+")
_LEAST_SHARED = 0.8  # two texts are drafts if this share of the shorter is in the longer


@lru_cache(400_000)  # each save goes through all paragraphs again
def _passage(paragraph: str) -> str:
    tokens = split(mask(paragraph))
    return " ".join(tokens) if any(map(is_word, tokens)) else ""


def passages_of(paragraphs: Iterable[str]) -> Passages:
    return Counter(filter(None, map(_passage, paragraphs)))


def fingerprint(passages: Passages) -> bytes | None:
    """A hash that is equal for files with the same passages, wherever the files are."""
    return hashlib.sha256(repr(sorted(passages.items())).encode()).digest() if passages else None


def without(passages: Passages, is_unwanted: Callable[[str], bool]) -> Passages:
    """The passages with the unknown-word marker in place of each unwanted word or compound."""
    unwanted = set(filter(is_unwanted, set(" ".join(passages).split(" "))))

    def unless_unwanted(compound: re.Match[str]) -> str:
        tokens = compound[0].split(" ")
        is_whole_unwanted = unwanted.isdisjoint(tokens) and is_unwanted("".join(tokens))
        return UNKNOWN if is_whole_unwanted else compound[0]

    kept: Passages = Counter()
    for text, copies in passages.items():
        if " - " in text:
            text = _COMPOUND.sub(unless_unwanted, text)
        if unwanted and not unwanted.isdisjoint(tokens := text.split(" ")):
            text = " ".join(UNKNOWN if token in unwanted else token for token in tokens)
        kept[text] += copies
    return kept


def words_of(passage: str) -> list[str]:
    return list(filter(is_word, passage.split(" ")))


def are_drafts(one: Passages, other: Passages) -> bool:
    """Whether the shorter of two texts says little that the longer does not."""
    first, second = (Counter(words_of(" ".join(each.elements()))) for each in (one, other))
    return (first & second).total() >= _LEAST_SHARED * min(first.total(), second.total())
