"""Reads the writer's earlier work for the personal model."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import chain
from pathlib import Path

from ngram_tui.errors import NgramError
from ngram_tui.plural import counted
from ngram_tui.predictor.personal import learning
from ngram_tui.predictor.personal.ledger import open_ledger
from ngram_tui.predictor.personal.model import Personal
from ngram_tui.predictor.personal.passages import passages_of, without
from ngram_tui.progress import Report, silent
from ngram_tui.storage.files import locations
from ngram_tui.storage.files.locations import STANDARD_INPUT, real
from ngram_tui.storage.personal.writer import Learned, storable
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


def _learn_more(texts: dict[str, list[str]]) -> int:
    """Add to what is held of files that were read in part. Return the number of new words."""
    with closing(Personal(locations.personal_model())) as personal:
        personal.refresh()
        said = [without(passages_of(each), personal.is_forgotten) for each in texts.values()]
    with open_ledger() as ledger:
        for path, passages in zip(texts, said, strict=True):
            own = ledger.file.of_source(path) or Learned(path)
            ledger.put(replace(own, paragraphs=own.paragraphs | passages))
        return ledger.count_new_words()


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
    added = learning.learn_whole(emptied | whole, report) + (_learn_more(in_part) if in_part else 0)
    words, files = counted(added, "new word"), counted(len(whole | in_part), "file")
    summary = [f"Learned {words} of running text from {files}."]
    if emptied:
        summary.append(f"Unlearned {counted(len(emptied), 'file')} with no prose any more.")
    return [*summary, *reader.summary()]
