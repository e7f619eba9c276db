"""Opens dialogs. They are imported on first use, which keeps start-up short."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from textual.app import App

from ngram_tui.storage.files.locations import expanded


def ask(
    app: App[Any],
    question: str,
    then: Callable[[str], object],
    value: str = "",
    is_path: bool = False,
) -> None:
    from ngram_tui.tui.dialogs.screens import Ask

    app.push_screen(Ask(question, then, value, is_path))


def ask_path(app: App[Any], question: str, then: Callable[[Path], object], value: str = "") -> None:
    ask(app, question, lambda text: then(expanded(text)), value, True)


def choose(app: App[Any], question: str, choices: dict[str, Callable[[], object]]) -> None:
    from ngram_tui.tui.dialogs.screens import Choose

    app.push_screen(Choose(question, choices))
