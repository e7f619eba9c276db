"""Opens dialogs. They are imported on first use, which keeps start-up short."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from textual.app import App

from ngram_tui.storage.files.locations import expanded


def ask(
    app: App[Any],
    question: str,
    then: Callable[[str], object],
    value: str = "",
    check: Callable[[str], object] = str,
) -> None:
    from ngram_tui.tui.dialogs.screens import Ask

    app.push_screen(Ask(question, then, value, check=check))


def ask_path(
    app: App[Any],
    question: str,
    then: Callable[[Path], object],
    value: str = "",
    recent: Sequence[str] = (),
    is_wanted: Callable[[Path], bool] = Path.is_file,
    check: Callable[[Path], object] = str,
) -> None:
    from ngram_tui.tui.dialogs.paths import listed
    from ngram_tui.tui.dialogs.screens import Ask

    options = partial(listed, recent=recent, is_wanted=is_wanted)
    app.push_screen(
        Ask(
            question,
            lambda text: then(expanded(text)),
            value,
            options,
            lambda text: check(expanded(text)),
        )
    )


def choose(
    app: App[Any], question: str, choices: dict[str, Callable[[], object]], first: int = 0
) -> None:
    from ngram_tui.tui.dialogs.screens import Choose

    app.push_screen(Choose(question, choices, first))
