"""Reads the writer's earlier work for the personal model."""

from itertools import chain
from pathlib import Path

from ngram_tui.errors import NgramError
from ngram_tui.plural import counted
from ngram_tui.predictor.personal.learning import learn_whole
from ngram_tui.progress import Report, silent
from ngram_tui.storage.files.locations import STANDARD_INPUT, real
from ngram_tui.storage.files.sensitive import holds_secrets
from ngram_tui.text.sources.options import ReadOptions
from ngram_tui.text.sources.reader import Reader

_MOST_CHARACTERS = 30_000_000  # some five million words: more than one person writes


def learn_sources(sources: list[str], options: ReadOptions, report: Report = silent) -> list[str]:
    """Return a summary. All is read first, so that a bad file leaves the model as it was."""
    documents, size, notes = {}, 0, []
    reader = Reader(sources, options, report, only_one_sender=True)
    for place, name, batches in reader.documents():
        if holds_secrets(Path(name)):
            notes.append(f"Skipped {name}, which looks like a file of secrets.")
            continue
        paragraphs = []
        for paragraph in chain.from_iterable(batches):
            paragraphs.append(paragraph)
            if (size := size + len(paragraph)) > _MOST_CHARACTERS:
                raise NgramError(
                    f"{name}: `learn` takes {_MOST_CHARACTERS // 10**6} MB of text at most. "
                    "Use `ngram-train` for a corpus."
                )
        is_piped = sources[place] == STANDARD_INPUT
        documents[STANDARD_INPUT if is_piped else str(real(Path(name)))] = paragraphs
    added = learn_whole(documents, report)
    words, files = counted(added, "new word"), counted(len(documents), "file")
    learned = f"Learned {words} of running text from {files}."
    return [learned, *notes, *reader.summary()]
