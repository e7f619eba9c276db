"""Counts of short n-grams by text, as the open document and the personal model keep them."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import chain
from typing import Protocol

from ngram_tui.predictor.tokens import is_mid_sentence, is_word
from ngram_tui.storage.model_info import START

HISTORY = 3
_WORTH_SCANNING = 300  # followers; more than this say little, and would slow a key press


class Seen(Protocol):
    """What followed one context."""

    @property
    def total(self) -> int: ...

    def __len__(self) -> int: ...

    def counts(self, words: Sequence[str]) -> list[int]: ...

    def best(self, prefix: str, limit: int) -> list[str]: ...


class Tally(Protocol):
    def after(self, context: str) -> Seen | None: ...


class Counts(dict[str, int]):
    """Followers held in memory."""

    total = 0

    def counts(self, words: Sequence[str]) -> list[int]:
        return [self.get(word, 0) for word in words]

    def best(self, prefix: str, limit: int) -> list[str]:
        if len(self) > _WORTH_SCANNING:
            return []
        return self._commonest([word for word in self if word.startswith(prefix)], limit)

    def _commonest(self, words: Sequence[str], limit: int) -> list[str]:
        if len(words) > _WORTH_SCANNING:
            return []
        ranked = nlargest(limit, [(self[word], word) for word in words if is_word(word)])
        return [word for _, word in ranked]


def contexts(before: Sequence[str]) -> list[str]:
    """The keys of the last 0, 1, 2 ... tokens, back to the start of the paragraph at most."""
    found = [""]
    for token in before[: -HISTORY - 1 : -1]:
        found.append(f"{token.lower()} {found[-1]}".rstrip())
        if token == START:
            break
    return found


def spellings_context(word: str) -> str:
    """The key under which a word's spellings are counted. No history begins with a space."""
    return " " + word


def grams(tokens: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Every (context, follower) in a run of tokens from one paragraph."""
    words = [token.lower() for token in tokens]
    runs = [[("", word) for word in words if word != START]]
    histories = words
    for length in range(1, HISTORY + 1):
        runs.append(list(zip(histories, words[length:], strict=False)))
        histories = [f"{history} {word}" for history, word in runs[-1]] if length < HISTORY else []
    runs.append(
        [
            (spellings_context(word), token)
            for previous, token, word in zip(["", *tokens], tokens, words, strict=False)
            if is_word(token) and (is_mid_sentence(previous) or token[1:] != word[1:])
        ]
    )
    return chain.from_iterable(runs)
