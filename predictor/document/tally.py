"""Counts of short n-grams by text, as the open document and the personal model keep them."""

from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import Protocol

from ngram_tui.storage.model.info import START
from ngram_tui.text.letters import lower
from ngram_tui.text.tokens import is_mid_sentence, is_word

HISTORY = 2  # tokens before a word are counted; a third added nothing on tuning text
_WORTH_SCANNING = 200  # followers; more than this say little, and would slow a key press


class FollowerCounts(Protocol):
    """How often each word followed one context."""

    @property
    def total(self) -> int: ...

    def __len__(self) -> int: ...

    def counts(self, words: Sequence[str]) -> list[int]: ...

    def best(self, prefix: str, limit: int) -> list[str]: ...


class Tally(Protocol):
    """Counts that can be looked up by a context's key, which `contexts` gives."""

    def after(self, context: str) -> FollowerCounts | None: ...


class Counts(dict[str, int]):
    """Followers held in memory."""

    __slots__ = ("total",)

    def __init__(self) -> None:
        self.total = 0

    def counts(self, words: Sequence[str]) -> list[int]:
        return list(map(self.get, words, repeat(0)))

    def best(self, prefix: str, limit: int) -> list[str]:
        if len(self) > _WORTH_SCANNING:
            return []
        return self._commonest([word for word in self if word.startswith(prefix)], limit)

    def _commonest(self, words: Sequence[str], limit: int) -> list[str]:
        if len(words) > _WORTH_SCANNING:
            return []
        found = [word for word in words if word[0].isalpha()]
        found.sort()  # so that ties do not depend on the order of edits
        return sorted(found, key=self.__getitem__, reverse=True)[:limit]


def contexts(before: Sequence[str]) -> list[str]:
    """The keys of the last 0, 1, 2 ... tokens, back to the start of the paragraph at most."""
    found = [""]
    for token in before[: -HISTORY - 1 : -1]:
        found.append(f"{lower(token)} {found[-1]}".rstrip())
        if token == START:
            break
    return found


def spellings_context(word: str) -> str:
    """The key under which a word's spellings are counted. No history begins with a space."""
    return " " + word


def grams(tokens: Sequence[str], first: int = 0) -> Iterator[tuple[str, str]]:
    """Every (context, follower) in a run of tokens from one paragraph, from one place on."""
    histories = contexts(tokens[max(first - HISTORY, 0) : first])
    previous = tokens[first - 1] if first else ""
    for token in tokens[first:]:
        word = lower(token)
        if token != START:
            for history in histories:
                yield history, word
        if is_word(token) and (is_mid_sentence(previous) or token[1:] != word[1:]):
            yield spellings_context(word), token
        histories = ["", word, *[f"{history} {word}" for history in histories[1:HISTORY]]]
        previous = token
