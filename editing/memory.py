"""What the editor remembers between runs: choices, recent files, and their languages."""

from contextlib import suppress
from pathlib import Path

from ngram_tui.editing.draft import Draft
from ngram_tui.editing.opening import is_passing
from ngram_tui.storage.files.locations import real
from ngram_tui.storage.files.settings import Settings, with_recent

_MOST_LANGUAGES = 500  # of documents


def language_of_document(settings: Settings, path: Path | None) -> str:
    listed = Settings.load().languages if path else {}  # another editor may have added to it
    return str(listed.get(str(path and real(path)), settings.language))


def choice_of_model(path: Path, settings: Settings) -> dict[str, object]:
    return {"model": str(real(path)), "recent_models": with_recent(path, settings.recent_models)}


class Memory:
    """In private mode a choice holds only for this run."""

    def __init__(self, settings: Settings, draft: Draft) -> None:
        self._settings, self._draft = settings, draft

    def keep(self, **changes: object) -> None:
        for name, value in changes.items():
            setattr(self._settings, name, value)
        if not self._draft.is_private:
            with suppress(OSError):
                Settings.store(**changes)

    def keep_model(self, path: Path | None) -> None:
        """None stands for the starter."""
        self.keep(**(choice_of_model(path, self._settings) if path else {"model": ""}))

    def keep_file(self, language: str | None) -> None:
        """The open one. Its language is listed only if that is not the default."""
        file, settings = self._draft.file, self._settings
        if not file.path or self._draft.is_private:
            return
        recent = with_recent(file.path, settings.recent_files)
        if file.digest and not is_passing(file.name) and recent != settings.recent_files:
            self.keep(recent_files=recent)
        listed, name = Settings.load().languages, str(real(file.path))
        if language is not None and language != listed.pop(name, settings.language):
            if language != settings.language:
                listed[name] = language
            self.keep(languages=dict(list(listed.items())[-_MOST_LANGUAGES:]))
