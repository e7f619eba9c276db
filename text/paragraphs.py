"""The one definition of a paragraph, for training, typing and learning.

A paragraph is a line, with the lines that only continue it. Whether a line continues another
depends on how its text is wrapped, which the text's first lines tell.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple, Self

from ngram_tui.text.marks import FINISHED_LINE

JUDGED_LINES = 400
# Longer paragraphs are cut, so that memory does not depend on their length.
LONGEST_PARAGRAPH = 200_000
_WRAP_WIDTHS = range(40, 133)
_CUT_LINE = range(50, 101)
_LINE_MARKS = ("#", ">", "- ", "* ", "•")  # of a comment, a quotation or a list
# Some programs wrap a little early, so a line of this share of the width counts as full. That does
# not hold if the line ends a sentence, since it then probably ends a paragraph.
_NEARLY_FULL = 0.85
_LEAST_BROKEN_SHARE = 0.4


def _is_full(line: str, following: str, width: int) -> bool:
    """Whether the next line's first word would hardly have fitted on this one."""
    needed = width if line.endswith(FINISHED_LINE) else _NEARLY_FULL * width
    return len(line) + len(following.split(maxsplit=1)[0]) >= needed


class Wrapping(NamedTuple):
    """How a text's lines join into paragraphs. By default every line is a paragraph."""

    width: int = 0  # where the lines are wrapped, or 0 if the text is not wrapped throughout
    joins_cut_lines: bool = False  # with no width: whether a line cut in mid-sentence goes on

    @classmethod
    def of(cls, lines: Sequence[str], is_wrapped: bool | None = None) -> Self:
        """Judge a text by its first lines, unless the user has said whether it `is_wrapped`."""
        lines = list(map(str.rstrip, lines[:JUDGED_LINES]))
        lengths = sorted(filter(None, map(len, lines)))
        if is_wrapped is False or not lengths:
            return cls()
        width = lengths[len(lengths) * 95 // 100]
        if is_wrapped:
            return cls(width)
        if width >= _WRAP_WIDTHS.stop:
            return cls()
        pairs = {pair for pair in pairwise(lines) if all(pair)}
        if len(pairs) >= 2 and width in _WRAP_WIDTHS and _is_wrapped(lines, pairs, width):
            return cls(width)
        # A list of one document a line has no blank lines; a letter or a commit message has.
        return cls(joins_cut_lines=len(pairs) < 2 or "\n\n" in "\n".join(lines).strip())

    def joins(self, line: str, following: str) -> bool:
        """Whether the following line belongs to this line's paragraph."""
        line = line.rstrip()
        if not line or not following or following.isspace():
            return False
        if self.width:
            return _is_full(line, following, self.width)
        is_cut = len(line) in _CUT_LINE and (line[-1].islower() or line[-1] == ",")
        return self.joins_cut_lines and is_cut and not following.lstrip().startswith(_LINE_MARKS)

    def paragraphs(self, batches: Iterable[list[str]]) -> Iterator[list[str]]:
        """From batches of lines to batches of paragraphs, none of them blank."""
        if not any(self):
            yield from (list(filter(str.strip, lines)) for lines in batches)
            return
        unfinished: list[str] = []
        size = 0
        for lines in chain(batches, [[""]]):
            finished = []
            for line in lines:
                if unfinished and (
                    size > LONGEST_PARAGRAPH or not self.joins(unfinished[-1], line)
                ):
                    finished.append(" ".join(map(str.strip, unfinished)))
                    unfinished, size = [], 0
                if line.strip():
                    unfinished.append(line)
                    size += len(line)
            yield finished


def _is_wrapped(lines: list[str], pairs: set[tuple[str, str]], width: int) -> bool:
    """Whether enough lines are full and stop in mid-sentence."""
    broken = sum(
        not line.endswith(FINISHED_LINE)
        and _is_full(line, following, width)
        and not following.lstrip()[0].isupper()
        for line, following in pairs
    )
    # Chat lines without capitals or stops look cut too, but such a text has no sentence ends.
    has_sentences = any(line.endswith(FINISHED_LINE) or ". " in line for line in lines)
    return has_sentences and broken >= _LEAST_BROKEN_SHARE * len(pairs)
