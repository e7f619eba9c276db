"""Splits decoded text into lines and paragraphs, as a stream."""

from collections.abc import Iterable, Iterator
from itertools import chain

from ngram_tui.storage.files.decoding import pieces_with_newlines
from ngram_tui.text.paragraphs import LONGEST_PARAGRAPH, Wrapping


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
    rest = ""
    for piece in pieces_with_newlines(pieces):
        lines = (rest + piece).split("\n")
        if cut and max(map(len, lines)) > LONGEST_PARAGRAPH:
            lines = [part for line in lines for part in _cut(line)]
        rest = lines.pop()
        if lines:
            yield lines
    if rest:
        yield [rest]


def paragraphs(batches: Iterator[list[str]], is_wrapped: bool | None) -> Iterator[list[str]]:
    first = next(batches, [])
    return Wrapping.of(first, is_wrapped).paragraphs(chain([first], batches))
