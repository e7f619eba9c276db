"""Which lines of a text are fenced code or a displayed formula, where no prose is written."""

import re
from bisect import bisect_right
from collections.abc import Sequence

# A run of backticks that is closed on its own line is inline code, and opens no block.
_fence = re.compile(r"[ \t]*(`{3,}(?!.*`)|~{3,}|\$\$(?=\s*$))(.*)").match
_UNCLOSED = 1 << 62


def _fences_in(lines: Sequence[str], first: int) -> list[tuple[int, str, bool]]:
    """Each fence's line, its marks, and whether nothing follows them."""
    return [
        (number, found[1], not found[2].strip())
        for number, line in enumerate(lines, first)
        if ("```" in line or "~~~" in line or "$$" in line) and (found := _fence(line))
    ]


class Fences:
    """It is told of each edit, so no key reads the whole text again."""

    def __init__(self, lines: Sequence[str]) -> None:
        self._fences = _fences_in(lines, 0)
        self._is_markdown = False
        self.blocks: list[range] = []  # the lines of each, its two fences included
        self.version = 0  # it changes whenever a fence comes, goes or changes
        self._pair()

    def read_as_markdown(self, is_markdown: bool) -> None:
        """Outside Markdown, a row of tildes is an ornament, and opens nothing."""
        if is_markdown != self._is_markdown:
            self._is_markdown, self.version = is_markdown, self.version + 1
            self._pair()

    def replace(self, first: int, last: int, lines: Sequence[str]) -> None:
        """The lines from `first` to `last`, both included, have been replaced by these."""
        new, moved = _fences_in(lines, first), len(lines) - (last + 1 - first)
        start, end = (bisect_right(self._fences, (line,)) for line in (first, last + 1))
        if new or start < end or (moved and end < len(self._fences)):
            old = self._fences[start:end]
            self.version += [each[1:] for each in old] != [each[1:] for each in new]
            below = [(line + moved, marks, is_bare) for line, marks, is_bare in self._fences[end:]]
            self._fences[start:] = new + below
            self._pair()

    def _pair(self) -> None:
        self.blocks, opening = [], ""
        for line, marks, is_bare in self._fences:
            if not opening and (self._is_markdown or marks[0] != "~"):
                self.blocks.append(range(line, _UNCLOSED))
                opening = marks
            elif opening and is_bare and marks.startswith(opening):
                self.blocks[-1], opening = range(self.blocks[-1].start, line + 1), ""

    def block_at(self, line: int) -> range | None:
        place = bisect_right(self.blocks, line, key=lambda block: block.start)
        return self.blocks[place - 1] if place and line in self.blocks[place - 1] else None
