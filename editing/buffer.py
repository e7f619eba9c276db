"""The text, its line ends, the selection and the undo history. No screen is involved."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, islice
from typing import NamedTuple

from ngram_tui.predictor.document.document import Document, Position

_LINE_END = re.compile(r"(\r\n|\r|\n)")
_PIECES_A_PART = 2000
_serials = count(1)
Moment = tuple[int, Position]  # a version of the text, and the cursor in it


class Span(NamedTuple):
    """Text with newlines, and the line end that each of them really is."""

    text: str
    ends: list[str]

    @classmethod
    def of(cls, raw: str) -> "Span":
        if "\r" not in raw:
            return cls(raw, ["\n"] * raw.count("\n"))
        parts = _LINE_END.split(raw)
        return cls("\n".join(parts[::2]), parts[1::2])

    def end_from(self, start: Position) -> Position:
        last = len(self.text) - self.text.rfind("\n") - 1
        return (start[0] + len(self.ends), last) if self.ends else (start[0], start[1] + last)


@dataclass
class _UndoGroup:
    """What one undo takes back."""

    selection: tuple[Position, Position]
    edits: list[tuple[Position, Span, Span]] = field(default_factory=list)  # where, old, new
    keys_saved: int = 0
    serial: int = 0


def _words(lines: list[str]) -> int:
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
        self.cursor = self.anchor = self.document.end
        self.words = _words(self.lines)
        self.keys_saved = 0
        self._done: list[_UndoGroup] = []
        self._undone: list[_UndoGroup] = []
        self._run: str | None = None  # the kind of edit that would join the last step

    @property
    def lines(self) -> list[str]:
        return self.document.lines

    @property
    def raw(self) -> str:
        return "".join(self.snapshot())

    def snapshot(self) -> Iterator[str]:
        """The raw text as it is now, in parts so small that another thread holds up no key."""
        pieces = _with_ends(self.lines.copy(), [*self._ends, ""])
        return map("".join, iter(lambda: list(islice(pieces, _PIECES_A_PART)), []))

    @property
    def version(self) -> int:
        """Equal whenever undo or redo has led back to the same text."""
        return self._done[-1].serial if self._done else 0

    @property
    def moment(self) -> Moment:
        return self.version, self.cursor

    def begins_with(self, version: int) -> bool:
        """Whether the first step that undo can take back is the one that led to a version."""
        return bool(self._done) and self._done[0].serial == version

    @property
    def selection(self) -> tuple[Position, Position]:
        return min(self.anchor, self.cursor), max(self.anchor, self.cursor)

    @property
    def has_selection(self) -> bool:
        return self.anchor != self.cursor

    @property
    def around_cursor(self) -> tuple[str, str]:
        line, column = self.lines[self.cursor[0]], self.cursor[1]
        return line[:column], line[column:]

    def text(self, start: Position, end: Position) -> str:
        return "\n".join(self.document.lines_between(start, end))

    def span(self, start: Position, end: Position) -> Span:
        return Span(self.text(start, end), self._ends[start[0] : end[0]])

    def move(self, position: Position, select: bool = False) -> None:
        self.cursor = position
        if not select:
            self.anchor = position
        self.end_run()

    def select_all(self) -> None:
        self.move((0, 0))
        self.move(self.document.end, select=True)

    def end_run(self) -> None:
        self._run = None

    def replace(
        self, start: Position, end: Position, text: str, run: str | None = None, keys_saved: int = 0
    ) -> None:
        """Edits that follow each other with the same `run` are undone together."""
        text = Span.of(text).text
        self._record(start, end, Span(text, [self._usual_end] * text.count("\n")), run, keys_saved)

    def paste(self, span: Span) -> None:
        """Put a span in place of the selection. It keeps its own line ends."""
        self._record(*self.selection, span, None, 0)

    def rewrite(self, first: int, lines: list[str]) -> None:
        """Put lines in place of as many others, as one step that keeps their line ends."""
        last = first + len(lines) - 1
        new = Span("\n".join(lines), self._ends[first:last])
        self._record((first, 0), (last, len(self.lines[last])), new, None, 0)

    def restore(self, raw: str) -> None:
        """Replace everything, line ends included, as one step."""
        self._record((0, 0), self.document.end, Span.of(raw), None, 0)

    def _record(
        self, start: Position, end: Position, new: Span, run: str | None, saved: int
    ) -> None:
        if start == end and not new.text:
            return
        if run is None or run != self._run:
            self._done.append(_UndoGroup((self.anchor, self.cursor)))
        step = self._done[-1]
        step.edits.append((start, self.span(start, end), new))
        step.serial, step.keys_saved = next(_serials), step.keys_saved + saved
        self.keys_saved += saved
        self._undone.clear()
        self._apply(start, end, new)
        self._run = run

    def _apply(self, start: Position, end: Position, new: Span) -> None:
        self.words -= self._words_touching(start, end)
        self._ends[start[0] : end[0]] = new.ends
        self.move(self.document.replace(start, end, new.text))
        self.words += self._words_touching(start, self.cursor)

    def _words_touching(self, start: Position, end: Position) -> int:
        wider = (start[0], max(start[1] - 1, 0)), (end[0], end[1] + 1)
        return _words(self.document.lines_between(*wider))

    def undo(self) -> None:
        if self._done:
            self._undone.append(step := self._done.pop())
            for start, old, new in reversed(step.edits):
                self._apply(start, new.end_from(start), old)
            self.anchor, self.cursor = step.selection
            self.keys_saved -= step.keys_saved

    def redo(self) -> None:
        if self._undone:
            self._done.append(step := self._undone.pop())
            for start, old, new in step.edits:
                self._apply(start, old.end_from(start), new)
            self.keys_saved += step.keys_saved
