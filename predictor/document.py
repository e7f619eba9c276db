"""The text being written. It is told of each edit, so no key press re-reads all of it."""

from bisect import bisect_left, insort
from collections.abc import Iterable
from itertools import chain, islice, pairwise

import regex

from ngram_tui.predictor.tally import HISTORY, Counts, grams
from ngram_tui.storage.model.file import AFTER_ALL_TEXT
from ngram_tui.storage.model.info import START
from ngram_tui.text.cursor import REACH
from ngram_tui.text.paragraphs import JUDGED_LINES, Wrapping
from ngram_tui.text.tokens import UNSPACED, split

Position = tuple[int, int]  # line and character, from 0

# Places where a token is sure to begin, whatever stands to their left.
_TOKEN_START = rf"\s(?=\p{{L}})|{UNSPACED}"
_starts_after = regex.compile(_TOKEN_START).finditer
_starts_before = regex.compile(_TOKEN_START, regex.REVERSE).finditer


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


class Document:
    def __init__(self, text: str = "") -> None:
        self.lines = text.split("\n")
        self.wrapping = Wrapping.of(self.lines)
        self._text: str | None = text  # as last set whole; None after an edit
        self._vocabulary = _Vocabulary()
        self._followers: dict[str, Counts] | None = None  # counted when first asked for

    @property
    def end(self) -> Position:
        return len(self.lines) - 1, len(self.lines[-1])

    def replace(self, start: Position, end: Position, text: str) -> Position:
        """Put text in place of a range, and return where it ends."""
        head, tail = self.lines[start[0]][: start[1]], self.lines[end[0]][end[1] :]
        old = self.lines[start[0] : end[0] + 1]
        new = (head + text + tail).split("\n")
        self._bridge(range(start[0], end[0] + 2), -1)
        self.lines[start[0] : end[0] + 1] = new
        self._text = None
        if self._followers is not None:
            # Only n-grams within a few tokens of the edit can change.
            left = next(islice(_starts_before(head), HISTORY, None), None)
            right = next(islice(_starts_after(tail), HISTORY + 1, None), None)
            skipped = left.start() if left else 0
            spared = len(tail) - right.start() if right else 0
            gone, come = _runs(old, skipped, spared), _runs(new, skipped, spared)
            same = _shared(gone[0], come[0])
            for runs, by in (come, 1), (gone, -1):
                self._count(chain(grams(runs[0], same), *map(grams, runs[1:])), by)
        self._bridge(range(start[0], start[0] + len(new) + 1), 1)
        if start[0] < JUDGED_LINES and (wrapping := Wrapping.of(self.lines)) != self.wrapping:
            self._rewrap(wrapping)
        return start[0] + len(new) - 1, len(new[-1]) - len(tail)

    def set_text(self, text: str) -> None:
        """Make the document hold this text, by the smallest edit that is cheap to find."""
        if self._text is not None and text.startswith(self._text):
            self.replace(self.end, self.end, text[len(self._text) :])
        else:
            lines = text.split("\n")
            same = _shared(self.lines[:-1], lines[:-1])
            same_end = _shared(self.lines[:same:-1], lines[:same:-1])
            last = len(self.lines) - 1 - same_end
            changed = "\n".join(lines[same : len(lines) - same_end])
            self.replace((same, 0), (last, len(self.lines[last])), changed)
        self._text = text

    def offset_of(self, position: Position) -> int:
        return sum(map(len, islice(self.lines, position[0]))) + sum(position)

    def text_before(self, position: Position, reach: int = REACH) -> str:
        """At least so many characters before a position, if there are."""
        line, column = position
        parts = [self.lines[line][max(column - reach, 0) : column]]
        size = len(parts[0])
        while line > 0 and size < reach:
            line -= 1
            parts.append(self.lines[line][-reach:])
            size += len(parts[-1]) + 1
        return "\n".join(reversed(parts))

    def after(self, context: str) -> Counts | None:
        if self._followers is None:
            self._followers = {"": self._vocabulary}
            self._count(chain.from_iterable(map(grams, _runs(self.lines, 0, 0))), 1)
            self._bridge(range(len(self.lines)), 1)
        return self._followers.get(context) or None

    def _rewrap(self, wrapping: Wrapping) -> None:
        differing = [
            line
            for line, pair in enumerate(pairwise(self.lines), 1)
            if wrapping.joins(*pair) != self.wrapping.joins(*pair)
        ]
        self._bridge(differing, -1)
        self.wrapping = wrapping
        self._bridge(differing, 1)

    def _bridge(self, lines: Iterable[int], by: int) -> None:
        """Every line is first counted as a paragraph. Mend that for those that continue one."""
        if self._followers is None or not any(self.wrapping):
            return
        for line in lines:
            if 0 < line < len(self.lines) and self.wrapping.joins(*self.lines[line - 1 : line + 1]):
                lead = [START, *split(self.lines[line - 1])]
                head = split(" ".join(self.lines[line].split(maxsplit=HISTORY)[:HISTORY]))
                apart, joined = grams([START, *head]), grams(lead + head, len(lead))
                self._count(joined if by > 0 else apart, 1)
                self._count(apart if by > 0 else joined, -1)

    def _count(self, found: Iterable[tuple[str, str]], by: int) -> None:
        followers = self._followers
        assert followers is not None
        for context, word in found:
            counts = followers.get(context)
            if counts is None:
                counts = followers[context] = Counts()
            counts.total += by
            count = counts[word] = counts.get(word, 0) + by
            if not count:
                del counts[word]
                if context and not counts:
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


def _runs(lines: list[str], skipped: int, spared: int) -> list[list[str]]:
    """The tokens of each line, without so many characters at the very start and the very end."""
    first, *others = [*lines[:-1], lines[-1][: len(lines[-1]) - spared]]
    head = split(first[skipped:]) if skipped else [START, *split(first)]
    return [head, *([START, *split(line)] for line in others)]
