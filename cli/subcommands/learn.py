"""ngram-model learn."""

import sys
from dataclasses import replace
from typing import Annotated

import typer

from ngram_tui.cli import options as shared
from ngram_tui.cli.progress_bar import progress
from ngram_tui.cli.running import say
from ngram_tui.storage.files import locations
from ngram_tui.storage.files.locations import STANDARD_INPUT
from ngram_tui.text.sources.options import ReadOptions


def _learn(sources: list[str], options: ReadOptions) -> list[str]:
    from ngram_tui.predictor.personal.earlier_writing import learn_sources

    with progress() as report:
        return learn_sources(sources, options, report)


def _ask(choices: dict[str, str]) -> tuple[str, ...]:
    numbered = {str(number): sender for number, sender in enumerate(choices, 1)}
    say("Several people wrote this. These sent the most messages:")
    say(*(f"{number:>3}  {choices[sender]}" for number, sender in numbered.items()))
    answer = typer.prompt("Which are you? Give numbers, names or addresses, with commas")
    parts = [part.strip() for part in answer.split(",") if part.strip()]
    return tuple(numbered.get(part, part) for part in parts)


def learn(
    sources: Annotated[
        list[str], typer.Argument(help="Files, folders or archives of your writing.")
    ],
    include: shared.Include = None,
    column: shared.Column = None,
    sender: shared.Sender = None,
    encoding: shared.Encoding = "utf-8",
    replace_bad_bytes: shared.ReplaceBadBytes = False,
    wrapped: shared.Wrapped = None,
) -> None:
    """Learn from what you have already written."""
    from ngram_tui.text.sources.senders import SeveralSendersError

    options = ReadOptions(
        encoding,
        replace_bad_bytes,
        tuple(include or ()),
        column,
        wrapped,
        senders=tuple(sender or ()),
    )
    try:
        summary = _learn(sources, options)
    except SeveralSendersError as error:
        if STANDARD_INPUT in sources or not (sys.stdin.isatty() and sys.stdout.isatty()):
            raise
        summary = _learn(sources, replace(options, senders=_ask(error.choices)))
    say(
        *summary,
        f"They are kept in {locations.personal_model()}, readable by its owner only.",
        "A new word is offered once it has been used in two different contexts.",
        "For a word list, use `add --from FILE`.",
    )
