"""The set-up's dialog: one plain key changes a choice, and Enter carries them all out."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.screen import ModalScreen

from ngram_tui.editing.session import Session
from ngram_tui.editing.ways_of_typing import WAYS, WayOfTyping
from ngram_tui.predictor.neural import installation
from ngram_tui.text.language import LANGUAGES, variety_in
from ngram_tui.tui.dialogs.models import ModelDialogs, language_choices
from ngram_tui.tui.dialogs.prompts import ask_path, choose
from ngram_tui.tui.dialogs.words import learn_folder
from ngram_tui.tui.lines import clicked
from ngram_tui.tui.setup.form import Form
from ngram_tui.tui.setup.plan import Plan
from ngram_tui.tui.themes import CONTRAST, DARK


class SetupScreen(ModalScreen[None]):
    def __init__(self, session: Session, models: ModelDialogs) -> None:
        super().__init__()
        self._session, self._models = session, models
        self._before = Plan.in_force(session)
        self._plan = replace(self._before)
        self._form = Form(session, self._plan)
        self._has_chosen_way = False  # until then, the writer's own mix of settings is kept
        self._keys: dict[str, Callable[[], object]] = {
            **{str(number): partial(self._choose_way, way) for number, way in enumerate(WAYS, 1)},
            "up": partial(self._step_way, -1),
            "down": partial(self._step_way, 1),
            "l": self._ask_language,
            "t": partial(self._toggle, "transformer"),
            "s": partial(self._toggle, "sentences"),
            "f": lambda: ask_path(self.app, "Learn from which folder?", self._learn),
            "y": partial(self._toggle, "talk"),
            "c": partial(self._toggle, "contrast"),
            "enter": self._finish,
            "escape": self.dismiss,
        }

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog") as page:
            page.border_title = "Set-up"
            yield self._form

    async def take(self, event: events.Key | events.Paste) -> bool:
        return isinstance(event, events.Paste) or self._press(event.key.lower())

    def on_click(self, event: events.Click) -> None:
        self._press(clicked(event))

    def on_screen_resume(self) -> None:
        self._form.redraw()

    def _press(self, key: str) -> bool:
        if is_ours := key in self._keys and self.is_active:
            self._keys[key]()
            self._form.redraw()
        return is_ours

    def _choose_way(self, way: WayOfTyping) -> None:
        self._plan.way, self._has_chosen_way = way, True

    def _step_way(self, step: int) -> None:
        self._choose_way(WAYS[(WAYS.index(self._plan.way) + step) % len(WAYS)])

    def _toggle(self, choice: str) -> None:
        setattr(self._plan, choice, not getattr(self._plan, choice))

    def _ask_language(self) -> None:
        def use(tag: str) -> None:
            # Consent to a download is given for one language, with its row in sight.
            self._plan.language, self._plan.sentences = LANGUAGES[tag.partition("-")[0]], False
            self._plan.variety = variety_in(tag)

        choose(self.app, "Which language do you write in?", language_choices(use))

    def _learn(self, folder: Path) -> None:
        if self._session.change_own_words(learn_folder, self, self._session, folder):
            self._plan.folder = folder

    def _finish(self) -> None:
        plan, before = self._plan, self._before
        self.dismiss()
        changes: dict[str, object] = {"is_set_up": True} | (
            plan.way.settings if self._has_chosen_way else {}
        )
        if plan.contrast != before.contrast:
            self.app.theme = changes["theme"] = (CONTRAST if plan.contrast else DARK).name
        if plan.transformer != before.transformer and installation.is_installed():
            changes["neural"] = plan.transformer
        self._session.change_settings(**changes)
        if plan.tag != before.tag or plan.downloads_sentences:
            self._models.use_by_default(plan.tag, plan.downloads_sentences)
        if plan.downloads_transformer:
            self._models.install_transformer()
        if plan.talk:
            self.app.call_later(self.app.run_action, "talk")
