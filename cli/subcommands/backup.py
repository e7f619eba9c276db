"""The subcommands that move the writer's own things between machines: backup and restore."""

import os
from pathlib import Path
from typing import Annotated

import typer

from ngram_tui.cli.running import say
from ngram_tui.errors import NgramError
from ngram_tui.plural import counted


def _listed(counts: dict[str, int]) -> str:
    return ", ".join(counted(count, noun) for noun, count in counts.items() if count)


def backup(
    file: Annotated[Path, typer.Argument(help="Such as words.json.gz.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Write over an earlier backup.")
    ] = False,
) -> None:
    """Save learned text, your own words and your settings in one file that only you can read."""
    from ngram_tui.predictor.backup.backup import back_up
    from ngram_tui.storage.files.backup_file import read_backup

    # On a new machine, `backup` typed for `restore` would otherwise destroy the only copy.
    if os.path.lexists(file) and not (replace and file.is_file()):
        raise NgramError(f"{file}: exists. Choose another name, or --replace an earlier backup.")
    if file.exists():
        read_backup(file)  # which refuses any other file
    saved = _listed(back_up(file).counts)
    say(f"Saved {saved or 'an empty backup'} in {file}. It is not encrypted, so keep it private.")


def restore(file: Annotated[Path, typer.Argument(help="As `backup` wrote it.")]) -> None:
    """Merge a backup in. Nothing here is lost, and nothing is counted twice."""
    from ngram_tui.predictor.backup import backup

    counts, notes = backup.restore(file)
    say(f"Restored {new}." if (new := _listed(counts)) else f"{file} has nothing new.", *notes)
