"""The commands that change a setting."""

from collections.abc import Callable
from functools import partial
from typing import Any

from textual.app import App

from ngram_tui.editing.keymap import ACCEPT_KEYS, key_label
from ngram_tui.editing.session import Session
from ngram_tui.notices import tell
from ngram_tui.text.keyboards import LAYOUTS
from ngram_tui.tui.dialogs.prompts import choose
from ngram_tui.tui.themes import THEMES

_STYLES = {
    "auto": "Auto: learn it from how I type",
    "careful": "Careful: I seldom slip",
    "spelling": "Spelling: I write words as they sound",
    "tremor": "Tremor: I hit nearby keys, or a key twice",
    "shorthand": "Shorthand: I leave letters out",
}
_KEYBOARDS = {"": "The language's usual one", **{name: name.capitalize() for name in LAYOUTS}}


def actions(app: App[Any], session: Session) -> dict[str, Callable[[], object]]:
    def toggle(setting: str, label: str = "") -> None:
        is_on = not getattr(session.settings, setting)
        session.change_settings(**{setting: is_on})
        if label:
            tell(f"{label} {'on' if is_on else 'off'}.")

    def use_theme(name: str) -> None:
        app.theme = name
        session.change_settings(theme=name)

    def choose_theme() -> None:
        choices: dict[str, Callable[[], object]] = {
            label: partial(use_theme, theme.name) for label, theme in THEMES.items()
        }
        choose(app, "Which theme?", choices, first=int(app.current_theme.dark))

    def choose_accept_key() -> None:
        choose(
            app,
            "Which key accepts the ghost?",
            {
                key_label(key): partial(session.change_settings, accept_key=key)
                for key in ACCEPT_KEYS
            },
        )

    def choose_setting(setting: str, question: str, labels: dict[str, str]) -> None:
        values, present = list(labels), getattr(session.settings, setting)
        choices: dict[str, Callable[[], object]] = {
            label: partial(session.change_settings, **{setting: value})
            for value, label in labels.items()
        }
        choose(app, question, choices, values.index(present) if present in values else 0)

    return {
        "auto_mend": partial(toggle, "mend", "Mending each sentence by itself is"),
        "typing": partial(choose_setting, "typing", "Which slips should be expected?", _STYLES),
        "keyboard": partial(choose_setting, "keyboard", "Which keyboard is yours?", _KEYBOARDS),
        "suggestions": partial(toggle, "suggestions", "Suggestions"),
        "phrases": partial(toggle, "phrases", "Phrases"),
        "profanity": partial(toggle, "allow_profanity", "Profanity"),
        "fewest_keys": partial(toggle, "fewest_keys", "Fewest keys"),
        "auto_space": partial(toggle, "auto_space", "The space after a word is"),
        "strip": partial(toggle, "strip"),
        "panel": partial(toggle, "panel"),
        "theme": choose_theme,
        "accept_key": choose_accept_key,
    }
