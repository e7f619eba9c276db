"""Changing the model or the method while the editor runs, and forgetting a word."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ngram_tui.errors import NgramError
from ngram_tui.predictor import Predictor
from ngram_tui.progress import Report
from ngram_tui.storage.files import locations
from ngram_tui.trainer.starters.built_in import ensure_demo, ensure_starter
from ngram_tui.tui.dialogs.prompts import ask_path, choose, tell

if TYPE_CHECKING:
    from ngram_tui.tui.writing_screen import WritingScreen


class Models:
    def __init__(self, screen: "WritingScreen") -> None:
        self._screen, self._writer = screen, screen.writer

    @property
    def name(self) -> str:
        model = self._writer.predictor.model
        return "starter" if model.file.path == locations.starter_model() else model.file.path.name

    def next_method(self) -> None:
        predictor = self._writer.predictor
        methods = predictor.methods
        following = methods[(methods.index(predictor.method) + 1) % len(methods)]
        if predictor.model.info.stored and predictor.method != methods[0]:
            choose(
                self._screen.app,
                "The other methods need counts, which this model lacks. Train on your own text "
                "with ngram-train, or try them on the demo model.",
                {
                    "Demo model": self._open_demo,
                    f"Back to {following}": partial(self._use, following),
                },
            )
        else:
            self._use(following)

    def _use(self, method: str) -> None:
        predictor = self._writer.predictor
        try:
            predictor.use(method)
        except NgramError as error:
            tell(self._screen.app, str(error), is_fault=True)
            return
        if predictor.model.file.path != locations.demo_model():
            self._screen.change_settings(method=method)
        self._screen.update()

    def choose_model(self) -> None:
        app = self._screen.app
        from_file = partial(
            ask_path, app, "Which model file?", lambda path: self._open(lambda _: path)
        )
        choices: dict[str, Callable[[], object]] = {
            "File…": from_file,
            "Starter": partial(self._open, ensure_starter),
            "Demo model": self._open_demo,
        }
        choose(app, "Write with which model?", choices)

    def _open_demo(self) -> None:
        self._open(ensure_demo, "kneser-ney")

    def _open(self, locate: Callable[[Report], Path], method: str | None = None) -> None:
        """On a thread, since a built-in model may have to be made first."""
        screen, app, old = self._screen, self._screen.app, self._writer.predictor

        def report(stage: str, done: float | None) -> None:
            app.call_from_thread(screen.show_activity, f"{stage}…")

        def prepare() -> None:
            try:
                ensure_starter(report)
                predictor = old.with_model(locate(report), method)
                app.call_from_thread(self._adopt, predictor)
            except (NgramError, OSError) as error:
                tell(app, str(error), is_fault=True)
            app.call_from_thread(screen.show_activity, "")

        screen.run_worker(prepare, group="model", thread=True)

    def _adopt(self, predictor: Predictor) -> None:
        self._writer.predictor.close()
        self._writer.predictor, self._writer.is_broken = predictor, False
        if (path := predictor.model.file.path) != locations.demo_model():
            self._screen.change_settings(
                model=str(path.resolve()) if path != locations.starter_model() else "", method=""
            )
        self._screen.update()

    def forget(self) -> None:
        screen, chosen = self._screen, self._writer.chosen
        if screen.files.is_private or not chosen:
            why = "Private mode stores nothing. F7 leaves it." if chosen else "No word is selected."
            tell(screen.app, why)
            return

        def confirmed() -> None:
            try:
                self._writer.predictor.personal.forget(chosen.word)
            except NgramError as error:
                tell(screen.app, str(error), is_fault=True)
            screen.update()

        choose(
            screen.app,
            f"Never suggest “{chosen.word}” again?",
            {"Forget it": confirmed, "Cancel": lambda: None},
        )
