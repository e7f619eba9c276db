"""Reads a file that may be packed as plain text, for formats that hold data and not prose."""

from collections.abc import Iterator
from pathlib import Path

from ngram_tui.progress import Report, silent
from ngram_tui.storage.files.decoding import decode
from ngram_tui.text.sources.files import Finder
from ngram_tui.text.sources.options import ReadOptions
from ngram_tui.text.sources.skipped import Skipped


def text_files(
    path: Path, encoding: str = "utf-8", report: Report = silent
) -> Iterator[tuple[str, Iterator[str]]]:
    """Yield the name of each file in an archive, or of the file itself, with its text in pieces."""
    for file in Finder(ReadOptions(verbatim=True), report, Skipped(), set()).files(path):
        yield file.name, decode(file.name, file.blocks, encoding)[0]
