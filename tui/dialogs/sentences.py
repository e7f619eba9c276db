"""Asks whether to download sentences for the language in use, or to remove them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from textual.app import App

from ngram_tui.editing.session import Session
from ngram_tui.notices import tell
from ngram_tui.plural import counted
from ngram_tui.predictor.models.starter import ensure_starter
from ngram_tui.progress import Report
from ngram_tui.text.language import Language
from ngram_tui.tui.dialogs.prompts import choose

Work = Callable[[Report], object]


def ask(app: App[Any], session: Session, on_a_thread: Callable[[Work], None]) -> None:
    from ngram_tui.trainer.starters import sentences, tatoeba

    language = session.offers.pack.language
    if not sentences.can_take_sentences(language.code):
        tell(f"{language.name} needs no sentences. They are for the other languages.")
        return
    if count := sentences.installed_sentences(language.code):
        question = f"{language.name} goes by {counted(count, 'sentence')} from {tatoeba.CREDIT}."
        works = {"Download them again": install, "Remove them": _remove}
    else:
        question = (
            f"Download {language.name} sentences from {tatoeba.CREDIT}? They teach which words "
            "follow each other. The model then takes up to 50 MB, and works offline."
        )
        works = {"Install them": install}
    choices: dict[str, Callable[[], object]] = {
        label: partial(on_a_thread, partial(work, app, session, language))
        for label, work in works.items()
    }
    choose(app, question, choices | {"Cancel": lambda: None})


def install(app: App[Any], session: Session, language: Language, report: Report) -> None:
    """Call this on a worker thread."""
    from ngram_tui.trainer.starters.sentences import install_sentences

    count = install_sentences(language.code, report)
    app.call_from_thread(_reopen, session)
    tell(f"{language.name} now goes by {counted(count, 'sentence')}.")


def _remove(app: App[Any], session: Session, language: Language, report: Report) -> None:
    from ngram_tui.trainer.starters.sentences import remove_sentences

    remove_sentences(language.code)
    ensure_starter(report, language.code)
    app.call_from_thread(_reopen, session)
    tell(f"Removed the sentences for {language.name}.")


def _reopen(session: Session) -> None:
    session.predictor.resources.reopen_starters()
    session.use(session.predictor.with_options())
