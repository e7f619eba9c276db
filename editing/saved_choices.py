"""What the editor remembers between runs: choices, recent files, and their languages."""

from contextlib import suppress
from pathlib import Path

from ngram_tui.editing.draft import Draft
from ngram_tui.editing.opening import is_temporary
from ngram_tui.notices import tell
from ngram_tui.predictor import Options
from ngram_tui.storage.files.locations import demo_model, personal_model, real
from ngram_tui.storage.files.settings import Settings, with_recent

_MOST_LANGUAGES = 500  # documents whose language is remembered


def language_of_document(settings: Settings, path: Path | None) -> str:
    listed = Settings.load().languages if path else {}  # another editor may have added to it
    return str(listed.get(str(path and real(path)), settings.language))


def choice_of_model(path: Path, settings: Settings) -> dict[str, object]:
    return {"model": str(real(path)), "recent_models": with_recent(path, settings.recent_models)}


class SavedChoices:
    """Writes the writer's choices to the settings. In private mode they hold only for this run."""

    def __init__(self, settings: Settings, draft: Draft) -> None:
        self._settings, self._draft = settings, draft

    def keep(self, **changes: object) -> None:
        for name, value in changes.items():
            setattr(self._settings, name, value)
        if not self._draft.is_private:
            with suppress(OSError):
                Settings.store(**changes)

    def keep_options(self, old: Options, new: Options) -> None:
        """Remember a change of model, method or language, unless it is only a trial of the demo."""
        if new.model == demo_model():
            return
        if new.language != old.language and new.model == old.model:
            self.keep_file(new)
            return
        self.keep(method=new.method or "")
        if new.model != old.model:
            self.keep(**choice_of_model(new.model, self._settings) if new.model else {"model": ""})

    def explain_learning_once(self, private_key: str) -> None:
        if not (self._draft.is_private or self._settings.told_of_learning):
            self.keep(told_of_learning=True)
            tell(
                "Saving also learns the paragraphs that you wrote, into "
                f"{personal_model()}, which only you can read. "
                f"To turn this off, press {private_key}."
            )

    def keep_file(self, options: Options) -> None:
        """List the open file among the recent ones, and its language if that is not the default."""
        language = None if options.model == demo_model() else options.language
        file, settings = self._draft.file, self._settings
        if not file.path or self._draft.is_private:
            return
        recent = with_recent(file.path, settings.recent_files)
        if file.digest and not is_temporary(file.name) and recent != settings.recent_files:
            self.keep(recent_files=recent)
        listed, name = Settings.load().languages, str(real(file.path))
        if language is not None and language != listed.pop(name, settings.language):
            if language != settings.language:
                listed[name] = language
            self.keep(languages=dict(list(listed.items())[-_MOST_LANGUAGES:]))
