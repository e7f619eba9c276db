"""ngram-model learn."""

from typing import Annotated

import typer

from ngram_tui.cli import options as shared
from ngram_tui.cli.progress_bar import progress
from ngram_tui.cli.running import say
from ngram_tui.storage.files import locations
from ngram_tui.trainer.options import ReadOptions


def learn(
    sources: Annotated[
        list[str], typer.Argument(help="Files, folders or archives of your writing.")
    ],
    include: shared.Include = None,
    column: shared.Column = None,
    encoding: shared.Encoding = "utf-8",
    replace_bad_bytes: shared.ReplaceBadBytes = False,
    wrapped: shared.Wrapped = None,
) -> None:
    """Learn from what you have already written."""
    from ngram_tui.trainer.sources.writing import learn_sources

    options = ReadOptions(encoding, replace_bad_bytes, tuple(include or ()), column, wrapped)
    with progress() as report:
        summary = learn_sources(sources, options, report)
    say(
        *summary,
        f"They are kept in {locations.personal_model()}, readable by its owner only.",
        "A word is offered once it stands in two places. For a word list, use `add --from FILE`.",
    )
