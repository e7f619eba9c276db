"""The text, its line ends, the selection and the undo history. No screen is involved.

The buffer also knows which lines are private. A line becomes private when it is changed in private
mode, and any line that text from a private one ends up in is private too.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import compress, count, islice
from typing import NamedTuple

from ngram_tui.predictor.document.document import Document, Position

_LINE_END = re.compile(r"(\r\n|\r|\n)")
_PIECES_PER_PART = 2000
_versions = count(1)
Moment = tuple[int, Position]  # a version of the text, and the cursor in it


class Span(NamedTuple):
    """Text with plain newlines, and the line end that each newline stands for in the file."""

    text: str
    ends: list[str]

    @classmethod
    def of(cls, raw: str) -> "Span":
        if "\r" not in raw:
            return cls(raw, ["\n"] * raw.count("\n"))
        parts = _LINE_END.split(raw)
        return cls("\n".join(parts[::2]), parts[1::2])

    def end_from(self, start: Position) -> Position:
        """Where the text ends if it is put at `start`."""
        last = len(self.text) - self.text.rfind("\n") - 1
        return (start[0] + len(self.ends), last) if self.ends else (start[0], start[1] + last)


class _Content(NamedTuple):
    """What stood in a range before an edit, or after it."""

    span: Span
    private: list[bool]  # for each line that the range touches


@dataclass
class _UndoGroup:
    """The edits that one undo takes back."""

    selection: tuple[Position, Position]
    edits: list[tuple[Position, _Content, _Content]] = field(default_factory=list)  # at, old, new
    written: int = 0
    version: int = 0


def _count_words(lines: list[str]) -> int:
    return sum(map(len, map(str.split, lines)))


def _with_ends(lines: list[str], ends: list[str]) -> Iterator[str]:
    previous = ""
    for line, end in zip(lines, ends, strict=True):
        # A lone CR and then an empty line's LF would be read back as one line end.
        previous = "\r\n" if (previous, line, end) == ("\r", "", "\n") else end
        yield line
        yield previous


class Buffer:
    def __init__(self, raw: str = "") -> None:
        span = Span.of(raw)
        self.document, self._ends = Document(span.text), span.ends
        self._usual_end = max(Counter(span.ends or "\n").items(), key=lambda item: item[1])[0]
        self._private = [False] * len(self.lines)
        self.writes_privately = False
        self.on_edit: Callable[[], object] = lambda: None
        self.cursor = self.anchor = self.document.end
        self.words = _count_words(self.lines)
        self.written = 0  # characters that were typed or accepted here, less those deleted
        self.presses = 0
        self._done: list[_UndoGroup] = []
        self._undone: list[_UndoGroup] = []
        self._run: str | None = None  # the kind of edit that would join the last undo group

    @property
    def lines(self) -> list[str]:
        return self.document.lines

    @property
    def private_lines(self) -> list[str]:
        return list(compress(self.lines, self._private))

    @property
    def public_lines(self) -> list[str]:
        """All lines, but with the private ones left blank."""
        pairs = zip(self.lines, self._private, strict=True)
        return ["" if is_private else line for line, is_private in pairs]

    @property
    def is_selection_private(self) -> bool:
        start, end = self.selection
        return self.writes_privately or any(self._private[start[0] : end[0] + bool(end[1])])

    def mark_private(self, is_private: Callable[[str], bool]) -> None:
        """Say which lines of a text that has just been opened are private."""
        self._private = list(map(is_private, self.lines))

    @property
    def raw(self) -> str:
        """The text as it is saved, with its own line ends."""
        return "".join(self.snapshot())

    def snapshot(self) -> Iterator[str]:
        """The raw text as it is now. Its parts are small, so another thread can join them."""
        pieces = _with_ends(self.lines.copy(), [*self._ends, ""])
        return map("".join, iter(lambda: list(islice(pieces, _PIECES_PER_PART)), []))

    @property
    def version(self) -> int:
        """A number that each edit changes, and that undo and redo bring back with their text."""
        return self._done[-1].version if self._done else 0

    @property
    def moment(self) -> Moment:
        return self.version, self.cursor

    @property
    def is_blank(self) -> bool:
        """Whether the text is empty, and has not been edited."""
        return self.lines == [""] and not self.version

    @property
    def keys_saved(self) -> int:
        return max(self.written - self.presses, 0)

    def begins_with(self, version: int) -> bool:
        """Whether the oldest edit that undo can take back is the one that made this version."""
        return bool(self._done) and self._done[0].version == version

    @property
    def selection(self) -> tuple[Position, Position]:
        return min(self.anchor, self.cursor), max(self.anchor, self.cursor)

    @property
    def has_selection(self) -> bool:
        return self.anchor != self.cursor

    @property
    def around_cursor(self) -> tuple[str, str]:
        """The parts of the cursor's line before and after it."""
        line, column = self.lines[self.cursor[0]], self.cursor[1]
        return line[:column], line[column:]

    def text(self, start: Position, end: Position) -> str:
        return "\n".join(self.document.lines_between(start, end))

    def span(self, start: Position, end: Position) -> Span:
        return Span(self.text(start, end), self._ends[start[0] : end[0]])

    def with_usual_ends(self, text: str) -> Span:
        text = Span.of(text).text
        return Span(text, [self._usual_end] * text.count("\n"))

    def move(self, position: Position, select: bool = False) -> None:
        self.cursor = position
        if not select:
            self.anchor = position
        self.end_run()

    def select_all(self) -> None:
        self.move((0, 0))
        self.move(self.document.end, select=True)

    def end_run(self) -> None:
        """Make the next edit begin a new undo group."""
        self._run = None

    def replace(self, start: Position, end: Position, text: str, run: str | None = None) -> None:
        """Edits that follow each other with the same `run` are undone together."""
        span = self.with_usual_ends(text)
        # Unless the writer types over a selection, new text is a rewording of what it replaces.
        is_rewording = start != end and not self.has_selection
        is_private = is_rewording and any(self._private[start[0] : end[0] + 1])
        private = self._private_after(start, end, span.text, is_private)
        written = max(len(span.text) - len(self.text(start, end)), -self.written)
        self._record(start, end, _Content(span, private), run, written)

    def paste(self, span: Span, is_private: bool) -> None:
        """Put a span in place of the selection. It keeps its own line ends."""
        start, end = self.selection
        private = self._private_after(start, end, span.text, is_private)
        self._record(start, end, _Content(span, private))

    def rewrite(self, first: int, lines: list[str]) -> None:
        """Give new text to the lines from `first` on, as one edit that keeps their line ends."""
        last = first + len(lines) - 1
        private = [
            self._private[at] or (self.writes_privately and line != self.lines[at])
            for at, line in enumerate(lines, first)
        ]
        span = Span("\n".join(lines), self._ends[first:last])
        self._record((first, 0), (last, len(self.lines[last])), _Content(span, private))

    def restore(self, raw: str, is_private: Callable[[str], bool]) -> None:
        """Replace everything, line ends included, as one edit."""
        span = Span.of(raw)
        private = list(map(is_private, span.text.split("\n")))
        self._record((0, 0), self.document.end, _Content(span, private))

    def _private_after(
        self, start: Position, end: Position, text: str, is_private: bool
    ) -> list[bool]:
        """Which of the lines that an edit leaves in place of a range will be private."""
        first, last = self.lines[start[0]], self.lines[end[0]]
        before, after = first[: start[1]], last[end[1] :]
        private = [is_private and bool(piece) for piece in text.split("\n")]
        private[0] |= self._private[start[0]] and bool(before)
        private[-1] |= self._private[end[0]] and bool(after)
        if self.writes_privately:
            for at, line in enumerate(f"{before}{text}{after}".split("\n")):
                is_unchanged = (line == first and not self._private[start[0]]) or (
                    line == last and not self._private[end[0]]
                )
                private[at] |= bool(line) and not is_unchanged
        return private

    def _record(
        self,
        start: Position,
        end: Position,
        new: _Content,
        run: str | None = None,
        written: int = 0,
    ) -> None:
        if start == end and not new.span.text:
            return
        if run is None or run != self._run:
            self._done.append(_UndoGroup((self.anchor, self.cursor)))
        group = self._done[-1]
        old = _Content(self.span(start, end), self._private[start[0] : end[0] + 1])
        group.edits.append((start, old, new))
        group.version, group.written = next(_versions), group.written + written
        self.written += written
        self._undone.clear()
        self._apply(start, end, new)
        self._run = run

    def _apply(self, start: Position, end: Position, new: _Content) -> None:
        self.words -= self._words_touching(start, end)
        self._ends[start[0] : end[0]] = new.span.ends
        self._private[start[0] : end[0] + 1] = new.private
        self.move(self.document.replace(start, end, new.span.text))
        self.words += self._words_touching(start, self.cursor)
        self.on_edit()

    def _words_touching(self, start: Position, end: Position) -> int:
        wider = (start[0], max(start[1] - 1, 0)), (end[0], end[1] + 1)
        return _count_words(self.document.lines_between(*wider))

    def undo(self) -> None:
        if self._done:
            self._undone.append(group := self._done.pop())
            for start, old, new in reversed(group.edits):
                self._apply(start, new.span.end_from(start), old)
            self.anchor, self.cursor = group.selection
            self.written -= group.written

    def redo(self) -> None:
        if self._undone:
            self._done.append(group := self._undone.pop())
            for start, old, new in group.edits:
                self._apply(start, old.span.end_from(start), new)
            self.written += group.written
