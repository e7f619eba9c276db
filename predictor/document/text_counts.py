"""The short n-grams of a text that has one paragraph a line, kept true through edits."""

from bisect import bisect_left, insort
from collections.abc import Iterable
from itertools import chain, islice

import regex

from ngram_tui.predictor.document.tally import HISTORY, Counts, grams
from ngram_tui.predictor.document.text_index import DATA, TextIndex, runs
from ngram_tui.storage.model.file import AFTER_ALL_TEXT
from ngram_tui.text.tokens import UNSPACED

# Places where a token or a paragraph is sure to begin, whatever stands to their left.
_START = rf"\s(?!{UNSPACED})(?=[\p{{L}}\p{{Nd}}\p{{P}}\p{{S}}])|{UNSPACED}|{DATA}"
_starts_after = regex.compile(_START).finditer
_starts_before = regex.compile(_START, regex.REVERSE).finditer


class _Vocabulary(Counts):
    """The followers of the empty context, also kept in order so that a prefix is a slice."""

    ordered: list[str] | None = None

    def best(self, prefix: str, limit: int) -> list[str]:
        if self.ordered is None:
            self.ordered = sorted(self)
        start = bisect_left(self.ordered, prefix)
        stop = bisect_left(self.ordered, prefix + AFTER_ALL_TEXT)
        return self._commonest(self.ordered[start:stop] if stop - start < 1000 else [], limit)

    def note(self, word: str, is_new: bool) -> None:
        if self.ordered is not None and is_new:
            insort(self.ordered, word)
        elif self.ordered is not None:
            del self.ordered[bisect_left(self.ordered, word)]


class TextCounts:
    """Counts that start from an index of the original text.

    When a context is first read or changed, its counts are copied out, and then kept up to date.
    """

    def __init__(self, text: str) -> None:
        self.text, self._index = text, TextIndex(text)
        self._vocabulary = _Vocabulary()
        self._followers = {"": self._filled(self._vocabulary, "")}

    def _filled(self, counts: Counts, context: str) -> Counts:
        counts.update(self._index.followers(context))
        counts.total = sum(counts.values())
        return counts

    def after(self, context: str) -> Counts | None:
        counts = self._followers.get(context)
        if counts is None and (counts := self._filled(Counts(), context)):
            self._followers[context] = counts
        return counts or None

    def replace(self, start: int, end: int, new: str) -> None:
        # Only n-grams within a few tokens of the edit can change.
        text = self.text
        left = next(islice(_starts_before(text, 0, start), HISTORY, None), None)
        right = next(islice(_starts_after(text, end), HISTORY, None), None)
        head = text[left.start() if left else 0 : start]
        tail = text[end : right.end() if right else None]
        gone, come = runs(head + text[start:end] + tail), runs(head + new + tail)
        while len(gone) > 1 < len(come) and gone[0] == come[0]:
            del gone[0], come[0]
        same = _shared(gone[0], come[0])
        for paragraphs, by in (come, 1), (gone, -1):
            self._count(chain(grams(paragraphs[0], same), *map(grams, paragraphs[1:])), by)
        self.text = "".join((text[:start], new, text[end:]))

    def _count(self, found: Iterable[tuple[str, str]], by: int) -> None:
        followers = self._followers
        for context, word in found:
            counts = followers.get(context)
            if counts is None:
                counts = followers[context] = self._filled(Counts(), context)
            counts.total += by
            count = counts[word] = counts.get(word, 0) + by
            if not count:
                del counts[word]
                if context and not (counts or self._index.followers(context)):
                    del followers[context]
            if not context and count in (0, by):
                self._vocabulary.note(word, is_new=bool(count))


def _shared(first: Iterable[str], second: Iterable[str]) -> int:
    """How many items two sequences begin with in common."""
    count = 0
    for one, other in zip(first, second, strict=False):
        if one != other:
            break
        count += 1
    return count
