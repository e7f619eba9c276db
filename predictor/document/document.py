"""The text being written. It is told of each edit, so no key press re-reads all of it."""

from collections.abc import Callable, Iterable
from itertools import accumulate, chain, pairwise

import numpy as np

from ngram_tui.predictor.document.fences import Fences
from ngram_tui.predictor.document.tally import Counts
from ngram_tui.predictor.document.text_counts import TextCounts
from ngram_tui.text.cursor import REACH
from ngram_tui.text.letters import LONGEST_WORD
from ngram_tui.text.paragraphs import JUDGED_LINES, Wrapping

Position = tuple[int, int]  # line and character, from 0

# Of a longer text, only so many characters round the cursor are counted. They hold a long novel.
COUNTED = 1_250_000
# Counting a character afresh is so many times quicker than mending its counts.
_MENDING_COST = 30
_ALWAYS_MENDED = 300  # characters


class Document:
    def __init__(self, text: str = "") -> None:
        self.lines = text.split("\n")
        self.wrapping = Wrapping.of(self.lines)
        self.fences = Fences(self.lines)
        # After each edit these are given the offsets of the range, and the text that replaced it.
        self.on_replace: list[Callable[[int, int, str], object]] = []
        self._offsets = np.array(_line_offsets(self.lines, 0))
        self._text: str | None = text  # the lines joined, until an edit makes that stale
        self._counts: TextCounts | None = None  # counted when first asked for
        self._counted_from = 0
        self._cursor: Position | None = None  # None stands for the end
        self._is_placed = False  # whether the counted stretch is where the cursor wants it

    @property
    def end(self) -> Position:
        return len(self.lines) - 1, len(self.lines[-1])

    @property
    def size(self) -> int:
        return self.offset_of(self.end)

    def offset_of(self, position: Position) -> int:
        return int(self._offsets[position[0]]) + position[1]

    def position_of(self, offset: int) -> Position:
        line = int(self._offsets.searchsorted(offset, "right")) - 1
        return line, offset - int(self._offsets[line])

    def position_before(self, position: Position, characters: int) -> Position:
        """So many characters earlier, or the start of the text. A line end counts as one."""
        return self.position_of(max(self.offset_of(position) - characters, 0))

    def lines_between(self, start: Position, end: Position) -> list[str]:
        if start[0] == end[0]:
            return [self.lines[start[0]][start[1] : end[1]]]
        first, last = self.lines[start[0]][start[1] :], self.lines[end[0]][: end[1]]
        return [first, *self.lines[start[0] + 1 : end[0]], last]

    def text_between(self, start: int, end: int) -> str:
        return "\n".join(self.lines_between(self.position_of(start), self.position_of(end)))

    def text_before(self, position: Position, reach: int = REACH) -> str:
        """The text before a position, up to `reach` characters of it."""
        return "\n".join(self.lines_between(self.position_before(position, reach), position))

    def replace(self, start: Position, end: Position, text: str) -> Position:
        """Put text in place of a range, and return where it ends."""
        start, end = sorted((line, min(at, len(self.lines[line]))) for line, at in (start, end))
        first, last = self.offset_of(start), self.offset_of(end)
        new = text.split("\n")
        new[0] = self.lines[start[0]][: start[1]] + new[0]
        reached = start[0] + len(new) - 1, len(new[-1])
        new[-1] += self.lines[end[0]][end[1] :]
        self.lines[start[0] : end[0] + 1] = new
        self.fences.replace(start[0], end[0], new)

        above, below = self._offsets[: start[0]], self._offsets[end[0] + 1 :]
        below += len(text) - (last - first)
        if not start[0] == end[0] == reached[0]:
            among = _line_offsets(new, first - start[1])
            self._offsets = np.concatenate([above, among, below])

        self._text, self._is_placed, wrapping = None, False, self.wrapping
        if start[0] < JUDGED_LINES:
            self.wrapping = Wrapping.of(self.lines)
        self._recount(first, last, len(text))
        if self.wrapping != wrapping:
            self._rejoin(self._counted_lines())
        elif any(wrapping):
            self._rejoin((start[0], reached[0] + 1))
        for listener in self.on_replace:
            listener(first, last, text)
        return reached

    def set_text(self, text: str) -> None:
        """Make the document hold this text, by replacing only the stretch that differs."""
        old = "\n".join(self.lines) if self._text is None else self._text
        most = min(len(old), len(text))
        same = _longest(lambda done, size: text.startswith(old[done:size], done), most)
        same_end = _longest(
            lambda done, size: text.endswith(old[-size : len(old) - done], 0, len(text) - done),
            most - same,
        )
        if not same == len(old) == len(text):
            start, end = self.position_of(same), self.position_of(len(old) - same_end)
            self.replace(start, end, text[same : len(text) - same_end])
        self._text = text

    def look_at(self, cursor: Position) -> None:
        """Say which part of a very long text is to be counted."""
        self._is_placed &= cursor == self._cursor
        self._cursor = cursor

    def after(self, context: str) -> Counts | None:
        return self._placed_counts().after(context)

    def paragraphs_around(self, position: Position) -> tuple[str, int]:
        """The counted text, with a paragraph on each line, and the offset of a position in it."""
        return self._placed_counts().text, self.offset_of(position) - self._counted_from

    def _placed_counts(self) -> TextCounts:
        if not (self._counts and self._is_placed):
            self._counts, self._is_placed = self._counts_of(*self._wanted()), True
        return self._counts

    def _wanted(self) -> tuple[int, int]:
        """The stretch to count. It moves in long steps, since each means counting afresh."""
        size, step = self.size, COUNTED // 2
        if size <= COUNTED:
            return 0, size
        cursor = self.offset_of(min(self._cursor or self.end, self.end))
        start = min(max(cursor // step * step - step // 2, 0), size - COUNTED)
        end = start + COUNTED
        return self._blank_before(start), size if end == size else self._blank_before(end)

    def _blank_before(self, offset: int) -> int:
        line, column = self.position_of(offset)
        least = max(column - LONGEST_WORD, 0)
        return offset - column + max(self.lines[line].rfind(" ", least, column), least)

    def _counts_of(self, start: int, end: int) -> TextCounts:
        counts, was_start, self._counted_from = self._counts, self._counted_from, start
        was_end = was_start + len(counts.text) if counts else 0
        is_near = max(start, was_start) <= min(end, was_end)
        if not (counts and is_near and self._mends(abs(start - was_start) + abs(end - was_end))):
            return TextCounts(self._paragraphs(start, end))
        if end != was_end:
            kept = min(end, was_end)
            counts.replace(kept - was_start, was_end - was_start, self._paragraphs(kept, end))
        if start != was_start:
            kept = max(start, was_start)
            counts.replace(0, kept - was_start, self._paragraphs(start, kept))
        return counts

    def _mends(self, changed: int) -> bool:
        """Whether mending the counts for so many changed characters beats counting afresh."""
        counted = len(self._counts.text) if self._counts else 0
        return changed <= _ALWAYS_MENDED + counted // _MENDING_COST

    def _recount(self, first: int, last: int, size: int) -> None:
        """Update the counts, once `size` characters have replaced those between two offsets."""
        if not (counts := self._counts):
            return
        start, end = first - self._counted_from, last - self._counted_from
        if start >= 0 and end <= len(counts.text) and self._mends(size + end - start):
            counts.replace(start, end, self._paragraphs(first, first + size))
        elif end < 0:
            self._counted_from += size - (end - start)
        elif start <= len(counts.text):
            self._counts = None

    def _counted_lines(self) -> range:
        end = self._counted_from + (len(self._counts.text) if self._counts else 0)
        return range(self.position_of(self._counted_from)[0], self.position_of(end)[0] + 1)

    def _rejoin(self, lines: Iterable[int]) -> None:
        """Mend the counts where lines have begun or ceased to continue the line above."""
        if not (counts := self._counts):
            return
        stale = [
            (at, joint)
            for line in lines
            if 0 < line < len(self.lines)
            and 0 <= (at := self.offset_of((line, -1)) - self._counted_from) < len(counts.text)
            and counts.text[at] != (joint := self._joint(self.lines[line - 1], self.lines[line]))
        ]
        if not self._mends(len(stale) * LONGEST_WORD):
            self._counts = None
            return
        for at, joint in stale:
            counts.replace(at, at + 1, joint)

    def _joint(self, line: str, following: str) -> str:
        return " " if self.wrapping.joins(line, following) else "\n"

    def _paragraphs(self, first: int, last: int) -> str:
        """The text between two offsets, with a space for each line end within a paragraph."""
        start, end = self.position_of(first), self.position_of(last)
        parts = self.lines_between(start, end)
        if len(parts) == 1 or not any(self.wrapping):
            return "\n".join(parts)
        joints = [self._joint(*pair) for pair in pairwise(self.lines[start[0] : end[0] + 1])]
        return "".join(chain.from_iterable(zip(parts, [*joints, ""], strict=True)))


def _line_offsets(lines: list[str], first: int) -> list[int]:
    return list(accumulate([len(line) + 1 for line in lines[:-1]], initial=first))


def _longest(extends: Callable[[int, int], bool], most: int) -> int:
    """The length of a match, by binary search. `extends` says if it goes on to a greater one."""
    done, size = 0, most
    while done < most:
        if extends(done, size):
            done = size
        else:
            most = size - 1
        size = (done + most + 1) // 2
    return done
