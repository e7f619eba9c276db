"""ngram-model neural: installs, describes and removes the transformer."""

from enum import StrEnum
from typing import Annotated

import typer

from ngram_tui.cli.progress_bar import progress
from ngram_tui.cli.running import say
from ngram_tui.errors import NgramError
from ngram_tui.storage.files import locations


class Action(StrEnum):
    INSTALL = "install"
    REMOVE = "remove"


def neural(
    action: Annotated[Action | None, typer.Argument(help="Default: say what is installed.")] = None,
    name: Annotated[
        str | None,
        typer.Argument(help="HuggingFaceTB/SmolLM2-135M by default; its 360M; or a folder."),
    ] = None,
) -> None:
    """Add a small transformer to the blend, for English. Installing it downloads 270 MB."""
    from ngram_tui.predictor.neural import installation

    if name and action is not Action.INSTALL:
        raise NgramError(f"{name}: only `neural install` takes a name.")
    if action is Action.INSTALL:
        from ngram_tui.trainer.transformer.install import install

        with progress() as report:
            install(name or installation.PUBLISHED[0], report)
    folder = locations.transformer()
    if not installation.is_installed():
        say("No transformer is installed. `ngram-model neural install` adds one.")
    elif action is Action.REMOVE:
        installation.remove()
        say(f"Removed {folder}.")
    else:
        installation.require_packages()
        name = installation.checked_manifest(folder).name
        size = sum(path.stat().st_size for path in folder.iterdir()) / 1e6
        say(
            f"{name} is installed in {folder} ({size:.0f} MB).",
            "It joins the blend for English, unless you give --no-neural.",
        )
