"""The subcommands that manage the personal model: learn, words, forget and erase."""

from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ngram_tui.cli import options as shared
from ngram_tui.cli.progress_bar import progress
from ngram_tui.cli.running import say, say_json, say_table
from ngram_tui.errors import NgramError
from ngram_tui.storage.files import locations
from ngram_tui.trainer.options import ReadOptions

if TYPE_CHECKING:
    from ngram_tui.predictor.personal.model import Personal

_MOST_CHARACTERS = 30_000_000  # some five million words: more than one person writes


def _open() -> "Personal":
    from ngram_tui.predictor.personal.model import Personal

    personal = Personal(locations.personal_model())
    personal.refresh()
    return personal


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
    from ngram_tui.trainer.sources.reader import Reader

    personal = _open()
    options = ReadOptions(encoding, replace_bad_bytes, tuple(include or ()), column, wrapped)
    with progress() as report:
        # All is read first, so that a bad file leaves the personal model as it was.
        documents, size = {}, 0
        for place, name, batches in Reader(sources, options, report).documents():
            paragraphs = []
            for paragraph in chain.from_iterable(batches):
                paragraphs.append(paragraph)
                if (size := size + len(paragraph)) > _MOST_CHARACTERS:
                    raise NgramError(
                        f"{name}: `learn` takes {_MOST_CHARACTERS // 10**6} MB of text at most. "
                        "Use `ngram-train` for a corpus."
                    )
            documents["-" if sources[place] == "-" else str(Path(name).resolve())] = paragraphs
        added = personal.learn_all(documents, report)
    say(
        f"Learned {added:,} new words of running text from {len(documents):,} file(s).",
        f"They are kept in {personal.file.path}, readable by its owner only.",
    )


def words(
    limit: Annotated[int | None, typer.Option(min=1, help="List only the commonest.")] = None,
    files: Annotated[
        bool, typer.Option("--files", help="List the files learned from instead.")
    ] = False,
    as_json: shared.Json = False,
) -> None:
    """List the words that were learned from you."""
    personal = _open()
    rows = (personal.file.sources() if files else personal.words())[:limit]
    if as_json:
        say_json(dict(rows))
    elif rows:
        headings = ["file", "paragraphs"] if files else ["word", "count"]
        say_table(headings, [[text, f"{count:,}"] for text, count in rows])
    else:
        say("Nothing has been learned yet.")


def forget(
    word: Annotated[str, typer.Argument(help="In any letter case.")],
    undo: Annotated[bool, typer.Option("--undo", help="Allow the word again.")] = False,
) -> None:
    """Never suggest a word again, from any model."""
    from ngram_tui.text.tokens import split

    if len(split(word)) != 1:
        raise NgramError(f"{word!r} is not a single word. Forget its words one at a time.")
    word = word.strip()
    if not undo:
        _open().forget(word)
        say(f"Forgot {word}. `ngram-model forget --undo` allows it again.")
    else:
        say(
            f"{word} may be suggested again."
            if _open().allow(word)
            else f"{word} was not forgotten."
        )


def erase(
    sources: Annotated[
        list[str] | None, typer.Argument(help="Files or folders, even deleted ones.")
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Erase all that was learned.")] = False,
) -> None:
    """Erase what was learned from some files, or from all."""
    if bool(sources) == everything:
        raise NgramError(
            "Name the files to erase, or give --all. `ngram-model words --files` lists them."
        )
    personal = _open()
    if everything:
        personal.file.erase_all()
        say("Erased all that was learned. Forgotten words stay forgotten.")
    for source in sources or ():
        if not (count := personal.erase(source if source == "-" else str(Path(source).resolve()))):
            raise NgramError(
                f"{source}: nothing was learned from it. See `ngram-model words --files`."
            )
        say(f"Erased {count:,} paragraph(s) learned from {source}.")
