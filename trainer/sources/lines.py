"""Splits decoded text into paragraphs, joining lines that were only wrapped."""

import io
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

# Longer lines are cut at a space, so that memory does not depend on line length.
LONGEST_PARAGRAPH = 200_000
_WRAP_WIDTHS = range(40, 133)
_JUDGED_LINES = 400
_ENDINGS = tuple(".!?…\"”’')。！？")


def _cut(line: str) -> list[str]:
    parts, start = [], 0
    while len(line) - start > LONGEST_PARAGRAPH:
        end = line.rfind(" ", start + 1, start + LONGEST_PARAGRAPH)
        end = end if end > 0 else start + LONGEST_PARAGRAPH
        parts.append(line[start:end])
        start = end
    return [*parts, line[start:]]


def split_lines(pieces: Iterable[str], cut: bool = True) -> Iterator[list[str]]:
    """Batches of lines, whatever their line ends."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    rest = ""
    for piece in pieces:
        lines = (rest + newlines.decode(piece)).split("\n")
        if cut and max(map(len, lines)) > LONGEST_PARAGRAPH:
            lines = [part for line in lines for part in _cut(line)]
        rest = lines.pop()
        if lines:
            yield lines
    if rest:
        yield [rest]


def _is_full(line: str, following: str, width: int) -> bool:
    """Whether the next line's first word would hardly have fitted on this one."""
    first_word = following.split(maxsplit=1)[:1]
    line = line.rstrip()
    # Some programs leave lines a little short, but at a sentence's end that is a paragraph's too.
    needed = width if line.endswith(_ENDINGS) else 0.85 * width
    return bool(first_word) and len(line) + len(first_word[0]) >= needed


def _wrap_width(lines: list[str], is_known: bool) -> int | None:
    """The width that text was wrapped at: most lines are full, and stop in mid-sentence."""
    lengths = sorted(len(line.rstrip()) for line in lines if line.strip())
    if not lengths:
        return None
    width = lengths[len(lengths) * 95 // 100]
    if is_known:
        return width
    pairs = {pair for pair in pairwise(lines) if pair[0].strip() and pair[1].strip()}
    if width not in _WRAP_WIDTHS or len(pairs) < 2:
        return None
    broken = sum(
        _is_full(line, following, width)
        and not line.rstrip().endswith(_ENDINGS)
        and not following.lstrip()[0].isupper()
        for line, following in pairs
    )
    # Short lines that merely lack capitals and stops are alike in having no sentence ends at all.
    has_sentences = any(line.rstrip().endswith(_ENDINGS) or ". " in line for line in lines)
    return width if has_sentences and broken >= 0.4 * len(pairs) else None


def paragraphs(batches: Iterator[list[str]], wrapped: bool | None) -> Iterator[list[str]]:
    """Batches of paragraphs, none of them blank."""
    first = next(batches, [])
    width = None if wrapped is False else _wrap_width(first[:_JUDGED_LINES], bool(wrapped))
    if width is None:
        for lines in chain([first], batches):
            yield list(filter(str.strip, lines))
        return
    unfinished: list[str] = []
    for lines in chain([first], batches, [[""]]):
        finished = []
        for line in lines:
            is_long = len(unfinished) * width > LONGEST_PARAGRAPH
            if unfinished and (is_long or not _is_full(unfinished[-1], line, width)):
                finished.append(" ".join(map(str.strip, unfinished)))
                unfinished = []
            if line.strip():
                unfinished.append(line)
        yield finished
