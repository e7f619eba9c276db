"""Opens dialogs. They are imported on first use, which keeps start-up short."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from textual.app import App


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
    # Unlike Path.expanduser, this leaves an unknown "~name" as it is.
    ask(app, question, lambda text: then(Path(os.path.expanduser(text))), value, True)  # noqa: PTH111


def choose(app: App[Any], question: str, choices: dict[str, Callable[[], object]]) -> None:
    from ngram_tui.tui.dialogs.screens import Choose

    app.push_screen(Choose(question, choices))
