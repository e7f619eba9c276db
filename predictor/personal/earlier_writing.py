"""Reads the writer's earlier work for the personal model."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from ngram_tui.errors import NgramError
from ngram_tui.plural import counted
from ngram_tui.predictor.personal import learning
from ngram_tui.progress import Report, silent
from ngram_tui.storage.files.locations import STANDARD_INPUT, real
from ngram_tui.storage.files.sensitive import holds_secrets
from ngram_tui.storage.personal.writer import storable
from ngram_tui.text.sources.document import SourceDocument
from ngram_tui.text.sources.options import ReadOptions
from ngram_tui.text.sources.reader import NoTextError, Reader

_MOST_CHARACTERS = 30_000_000  # some five million words: more than one person writes


def _read(reader: Reader) -> Iterator[tuple[str, SourceDocument, list[str]]]:
    """Each file, with the name that it is learned under and its paragraphs."""
    size = 0
    for place, document, batches in reader.documents():
        paragraphs = []
        for paragraph in chain.from_iterable(batches):
            paragraphs.append(paragraph)
            if (size := size + len(paragraph)) > _MOST_CHARACTERS:
                raise NgramError(
                    f"{document.name}: `learn` takes {_MOST_CHARACTERS // 10**6} MB of text at "
                    "most. Use `ngram-train` for a corpus."
                )
        is_piped = reader.sources[place].path == STANDARD_INPUT
        yield STANDARD_INPUT if is_piped else str(real(Path(document.name))), document, paragraphs


def _held_secrets(known: set[str], sources: list[str]) -> list[str]:
    """The files of secrets among these sources that an earlier release has learned."""
    named = {real(Path(source)) for source in sources}
    return [
        path
        for path in known
        if not named.isdisjoint([Path(path), *Path(path).parents]) and holds_secrets(Path(path))
    ]


def learn_sources(sources: list[str], options: ReadOptions, report: Report = silent) -> list[str]:
    """Return a summary. All is read first, so that a bad file leaves the model as it was."""
    reader = Reader(sources, options, report, only_one_sender=True)
    known = {path for path, _ in learning.sources()} - {STANDARD_INPUT}
    whole: dict[str, list[str]] = {}
    in_part: dict[str, list[str]] = {}
    no_text = None
    try:
        for path, document, paragraphs in _read(reader):
            is_held = storable(path) in known
            (in_part if document.shortfall and is_held else whole)[path] = paragraphs
    except NoTextError as error:
        no_text = error
    empty = (str(real(Path(name))) for name in reader.empty)
    emptied: dict[str, list[str]] = {path: [] for path in empty if storable(path) in known}
    if no_text and not (emptied or reader.has_skipped_secrets):
        raise no_text
    secret = _held_secrets(known, sources) if reader.has_skipped_secrets else []
    if secret:
        learning.erase(secret)
    added = learning.learn_whole(emptied | whole, report)
    if in_part:
        added += learning.learn_parts(in_part)
    words, files = counted(added, "new word"), counted(len(whole | in_part), "file")
    summary = [f"Learned {words} of running text from {files}."]
    if emptied:
        summary.append(f"Unlearned {counted(len(emptied), 'file')} with no prose any more.")
    if secret:
        summary.append(f"Erased what had been learned from {counted(len(secret), 'secret file')}.")
    return [*summary, *reader.summary()]
