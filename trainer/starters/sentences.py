"""Gives a language's starter sentences to go by, and takes them away again."""

import gzip
from contextlib import nullcontext
from pathlib import Path

from ngram_tui.errors import NgramError, reason
from ngram_tui.predictor.models.starter import build_starter, require_extra
from ngram_tui.progress import Report, silent
from ngram_tui.storage.files import locations
from ngram_tui.storage.files.atomic import replacing
from ngram_tui.storage.model.file import read_info
from ngram_tui.text.language import LANGUAGES
from ngram_tui.trainer.starters import tatoeba


def can_take_sentences(code: str) -> bool:
    """English cannot, since its starter comes with trigrams."""
    return code in tatoeba.CODES


def installed_sentences(code: str) -> int:
    """How many sentences a language's starter was built from."""
    info = read_info(locations.starter_model(code))
    return info.sentences if info else 0


def install_sentences(code: str, report: Report = silent, export: Path | None = None) -> int:
    """Build a starter with Tatoeba's sentences, and return their number.

    They are downloaded, unless `export` is a copy of them. If anything fails, nothing has changed.
    It shares no open file, so it is safe on another thread.
    """
    language = LANGUAGES[code]
    if not can_take_sentences(code):
        raise NgramError(f"{language.name} needs no sentences: its starter has trigrams already.")
    require_extra(code)
    with nullcontext(export) if export else tatoeba.downloaded(language, report) as path:
        sentences = tatoeba.read_sentences(path, language, report)
    # The sentences are kept, so that a later release can build the starter again, offline.
    kept = locations.starter_sentences(code)
    try:
        locations.make_private_folder(kept.parent)
        with replacing(kept) as scratch:
            scratch.write_bytes(gzip.compress("\n".join(sentences).encode(), 3))
            build_starter(code, report, scratch)
    except OSError as error:
        raise NgramError(f"{kept}: cannot be written ({reason(error)}).") from error
    return installed_sentences(code)


def remove_sentences(code: str) -> bool:
    """Return whether there were any. The next use builds the starter from word frequencies."""
    kept = locations.starter_sentences(code)
    had_any = bool(installed_sentences(code)) or kept.exists()
    if had_any:
        locations.starter_model(code).unlink(missing_ok=True)
        kept.unlink(missing_ok=True)
    return had_any
