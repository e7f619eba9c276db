"""Changing the model or the method while the editor runs, and forgetting a word."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from textual.app import App
from textual.worker import get_current_worker

from ngram_tui.editing.session import Session
from ngram_tui.errors import NgramError
from ngram_tui.notices import tell
from ngram_tui.predictor.language_pack import build_starters
from ngram_tui.predictor.methods.kneser_ney import KneserNey
from ngram_tui.predictor.neural import installation
from ngram_tui.predictor.registry import METHODS, served_by
from ngram_tui.progress import Report
from ngram_tui.storage.files import locations
from ngram_tui.storage.model.recognise import is_model
from ngram_tui.text.language import LANGUAGES, NAMES
from ngram_tui.trainer.starters.built_in import ensure_demo
from ngram_tui.tui.dialogs import sentences
from ngram_tui.tui.dialogs.prompts import ask_path, choose


def _history(order: int) -> str:
    if order == 1:
        return "No history: only how common a word is"
    return f"Goes by the last {order - 1} words" if order > 2 else "Goes by the last word"


def language_choices(use: Callable[[str], object]) -> dict[str, Callable[[], object]]:
    return {NAMES[tag]: partial(use, tag) for tag in sorted(NAMES, key=NAMES.__getitem__)}


class ModelDialogs:
    def __init__(self, app: App[Any], session: Session, show: Callable[[str], None]) -> None:
        """`show` displays what slow work is doing."""
        self._app, self._session, self._show = app, session, show

    def choose_method(self) -> None:
        """A method that this model cannot serve is listed too, and opens the demo model."""
        pack = self._session.offers.pack
        served = served_by(pack.model)
        others = [each for each in METHODS.values() if each.needs_counts and each not in served]
        choices: dict[str, Callable[[], object]] = {}
        for method in served:
            choices[f"{method.name:16}{method.gist}"] = partial(self._choose_order, method.name)
        for method in others:
            choices[f"{method.name + '*':16}{method.gist}"] = partial(
                self._open, ensure_demo, method.name
            )
        note = " Those with * need counts that this model lacks, so they open the demo." * bool(
            others
        )
        choose(self._app, f"Which method?{note}", choices, served.index(type(pack.method)))

    def _choose_order(self, method: str) -> None:
        predictor = self._session.predictor
        try:
            usual = predictor.with_method(method).method.ngrams.order
        except NgramError as error:
            tell(str(error), is_fault=True)
            return
        orders = range(1, max(self._session.offers.pack.model.info.order, usual) + 1)
        choices: dict[str, Callable[[], object]] = {
            f"{order}-gram   {_history(order)}": partial(
                self._use, method, None if order == usual else order
            )
            for order in orders
        }
        choose(self._app, f"Up to which order should {method} go?", choices, usual - 1)

    def _use(self, method: str, order: int | None) -> None:
        self._session.use(self._session.predictor.with_method(method, order))

    def choose_model(self) -> None:
        from_file = partial(
            ask_path,
            self._app,
            "Which model file?",
            lambda path: self._open(lambda _: path),
            recent=self._session.settings.recent_models,
            is_wanted=is_model,
        )
        choices: dict[str, Callable[[], object]] = {
            "File…": from_file,
            "Starter": partial(self._open, lambda _: None),
            "Demo model": self._open_demo,
        }
        choose(self._app, "Write with which model?", choices)

    def _open_demo(self) -> None:
        self._open(ensure_demo, KneserNey.name)

    def _open(self, locate: Callable[[Report], Path | None], method: str | None = None) -> None:
        changes: dict[str, Any] = {}
        if locate is ensure_demo:
            changes = {"language": "", "method": method, "order": None}
        elif self._session.predictor.options.model == locations.demo_model():
            changes = {"method": None, "order": None}  # the method was part of the trial
        self._on_a_thread(lambda report: self._change(report, model=locate(report), **changes))

    def _change(self, report: Report, **changes: Any) -> None:
        """Called on a worker thread, which does the slow part. Open files are the app's alone."""
        build_starters(replace(self._session.predictor.options, **changes), report)
        self._app.call_from_thread(
            lambda: self._session.use(self._session.predictor.with_options(**changes))
        )

    def choose_language(self) -> None:
        choices: dict[str, Callable[[], object]] = {
            "The model's own": partial(self._use_language, ""),
            **language_choices(self._use_language),
        }
        choose(self._app, "Write this document in which language?", choices)

    def add_language(self) -> None:
        predictor = self._session.predictor
        first = predictor.options.language.split(",")[0] or predictor.language.code
        choices = language_choices(lambda code: self._use_language(f"{first},{code}"))
        choose(self._app, "Which second language?", choices)

    def choose_sentences(self) -> None:
        sentences.ask(self._app, self._session, self._on_a_thread)

    def keep_language(self) -> None:
        self._session.change_settings(language=self._session.predictor.options.language)
        names = " and ".join(each.language.name for each in self._session.predictor.packs)
        tell(f"Documents with no language of their own are now in {names}.")

    def use_by_default(self, code: str, downloads_sentences: bool) -> None:
        """Write this document in a language, and every other that has none of its own."""

        def work(report: Report) -> None:
            self._change(report, language=code)
            self._app.call_from_thread(self._session.change_settings, language=code)
            if downloads_sentences:
                sentences.install(self._app, self._session, LANGUAGES[code], report)

        self._on_a_thread(work)

    def _use_language(self, language: str) -> None:
        self._on_a_thread(partial(self._change, language=language))

    def _on_a_thread(self, work: Callable[[Report], object]) -> None:
        app = self._app

        def report(stage: str, done: float | None) -> None:
            if get_current_worker().is_cancelled:
                raise NgramError("Stopped, since the editor was closed.")
            app.call_later(self._show, f"{stage}…" + (f" {done:.0%}" if done else ""))

        def attempt() -> None:
            try:
                work(report)
            except (NgramError, OSError) as error:
                tell(str(error), is_fault=True)
            app.call_later(self._show, "")

        app.run_worker(attempt, group="model", thread=True)

    def toggle_transformer(self) -> None:
        if installation.is_installed():
            is_on = not self._session.predictor.options.neural
            self._session.change_settings(neural=is_on)
            tell(f"Transformer {'on' if is_on else 'off'}.")
        else:
            choose(
                self._app,
                f"Download {installation.PUBLISHED[0]} (270 MB) from huggingface.co? "
                "It then runs on this machine, offline, and improves English suggestions.",
                {"Install it": self.install_transformer, "Cancel": lambda: None},
            )

    def install_transformer(self) -> None:
        self._on_a_thread(self._install)

    def _install(self, report: Report) -> None:
        from ngram_tui.child import run_job

        run_job("ngram_tui.trainer.transformer", installation.PUBLISHED[0], report=report)
        self._app.call_from_thread(self._session.change_settings, neural=True)
        tell("The transformer is installed.")

    def forget(self) -> None:
        if not (chosen := self._session.offer.chosen) or not chosen.is_one_word:
            tell("No word is marked.")
        elif self._session.draft.is_private:
            self._session.forget(chosen.word)  # which says why it cannot
        else:
            choose(
                self._app,
                f"Never suggest “{chosen.word}” again?",
                {"Forget it": partial(self._session.forget, chosen.word), "Cancel": lambda: None},
            )
