"""ngram-model voice: installs, describes and removes the natural voice."""

from typing import Annotated

import typer

from ngram_tui.cli.progress_bar import progress
from ngram_tui.cli.running import say
from ngram_tui.cli.subcommands.neural import Action
from ngram_tui.storage.files import locations


def voice(
    action: Annotated[Action | None, typer.Argument(help="Default: say what is installed.")] = None,
) -> None:
    """Add a natural offline voice, for English. Installing it downloads 64 MB."""
    from ngram_tui.trainer import voice as installer

    if action is Action.INSTALL:
        with progress() as report:
            installer.install(report)
    path = locations.voice()
    if not path.parent.is_dir():
        say("No voice is installed, so the system's is used. `ngram-model voice install` adds one.")
    elif action is Action.REMOVE:
        installer.remove()
        say(f"Removed {path.parent}.")
    else:
        installer.require_packages()
        say(
            f"Piper's voice {path.stem} is installed in {path.parent}.",
            "It speaks English in `ngram-tui --talk`, unless `speech_command` is set.",
        )
