"""ngram-model language: gives a starter sentences, takes them away, and says which have them."""

from pathlib import Path
from typing import Annotated

import typer

from ngram_tui.cli.progress_bar import progress
from ngram_tui.cli.running import say, say_table
from ngram_tui.cli.subcommands.neural import Action
from ngram_tui.errors import NgramError
from ngram_tui.plural import counted


def language(
    action: Annotated[Action | None, typer.Argument(help="Default: say what is installed.")] = None,
    name: Annotated[str, typer.Argument(help="A language's code or English name.")] = "",
    file: Annotated[
        Path | None,
        typer.Option("--from", help="A copy of Tatoeba's export, to spare the download."),
    ] = None,
) -> None:
    """Teach a language's starter what follows what, from the sentences of Tatoeba."""
    from ngram_tui.text.language import LANGUAGES, codes_in
    from ngram_tui.trainer.starters import sentences, tatoeba

    if file and action is not Action.INSTALL:
        raise NgramError("Only `language install` takes --from.")
    if not action:
        _say_installed()
        return
    if len(codes := codes_in(name)) != 1:
        raise NgramError(f"Name one language, as in `ngram-model language {action} de`.")
    code, name = codes[0], LANGUAGES[codes[0]].name
    if action is Action.INSTALL:
        with progress() as report:
            count = sentences.install_sentences(code, report, file)
        say(f"{name} now goes by {counted(count, 'sentence')} from {tatoeba.CREDIT}.")
    elif sentences.remove_sentences(code):
        say(f"Removed the sentences for {name}.")
    else:
        say(f"{name} has no sentences to remove.")


def _say_installed() -> None:
    from ngram_tui.text.language import LANGUAGES
    from ngram_tui.trainer.starters import sentences, tatoeba

    rows = [
        [code, each.name, f"{count:,}"]
        for code, each in LANGUAGES.items()
        if (count := sentences.installed_sentences(code))
    ]
    if rows:
        say_table(["code", "language", "sentences"], rows, 2)
        say(f"They are from {tatoeba.CREDIT}.")
    else:
        say("No language has sentences. `ngram-model language install de` gives German some.")
