"""The language that each document is written in, from one run to the next."""

from pathlib import Path

from ngram_tui.storage.files.locations import real
from ngram_tui.storage.files.settings import Settings

_MOST_DOCUMENTS = 500


def remembered(settings: Settings, path: Path | None) -> str:
    listed = Settings.load().languages if path else {}  # another editor may have added to it
    return str(listed.get(str(path and real(path)), settings.language))


def with_document(settings: Settings, path: Path, language: str) -> dict[str, str]:
    """Only documents that differ from the default are listed, so most writers have no list."""
    name = str(real(path))
    listed = Settings.load().languages
    listed.pop(name, None)
    if language != settings.language:
        listed[name] = language
    return dict(list(listed.items())[-_MOST_DOCUMENTS:])
