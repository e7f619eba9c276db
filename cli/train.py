"""ngram-train."""

import dataclasses
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ngram_tui.cli import options as shared
from ngram_tui.cli.progress_bar import progress
from ngram_tui.cli.running import Version, new_app, run, say
from ngram_tui.cli.train_options import train_options, typed_options
from ngram_tui.errors import ModelError, NgramError, reason
from ngram_tui.plural import counted
from ngram_tui.text.sources.options import ReadOptions
from ngram_tui.trainer.options import TrainOptions

if TYPE_CHECKING:
    from ngram_tui.trainer.recipe import Recipe

app = new_app()

EXAMPLES = """\b
Examples:
  ngram-train corpus.db notes/ book.docx
  ngram-train corpus.db sent.mbox --from me@example.org --add
  ngram-train reviews.db reviews.csv --column body
  ngram-train demo.db --demo
  ngram-train imported.db model.arpa.gz
"""
_FOR_ARPA = ("--replace", "--memory", "--encoding", "--replace-bad-bytes")


def _is_trained(model: Path) -> bool:
    from ngram_tui.storage.model.file import ModelFile

    file = ModelFile(model)
    file.close()
    return not file.info.starter


def _recipe(model: Path, replace: bool, add: bool) -> "Recipe":
    """What to begin from. Only the starter, or when asked another model, is ever overwritten."""
    from ngram_tui.storage.model.recognise import is_model
    from ngram_tui.trainer.recipe import Recipe

    if model.exists() and not is_model(model):
        raise ModelError(
            f"{model}: exists and is not a model, so it was left alone. "
            "The model comes first: ngram-train corpus.db SOURCE..."
        )
    if replace or not model.exists() or not _is_trained(model):
        return Recipe()
    if not add:
        raise ModelError(
            f"{model}: already holds a model. Use --add to train on its sources and these, "
            "`ngram-model learn` for your own writing, or --replace to start again."
        )
    return Recipe.of(model)


@app.command(epilog=EXAMPLES, no_args_is_help=True)
def train(
    context: typer.Context,
    model: Annotated[Path, typer.Argument(help="The model file to write.")],
    sources: Annotated[
        list[str] | None,
        typer.Argument(
            help="Files, folders, archives, URLs, an ARPA model, or - for standard input."
        ),
    ] = None,
    add: Annotated[
        bool, typer.Option("--add", help="Train again on the model's sources and these.")
    ] = False,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite a trained model.")] = False,
    demo: Annotated[
        bool, typer.Option("--demo", help="Train on Python's own help topics.")
    ] = False,
    order: Annotated[int, typer.Option(help="The longest n-gram, up to 10.")] = 5,
    prune: Annotated[
        str | None,
        typer.Option(metavar="A,B,...", help="Drop counts at or below these, by order from 1 up."),
    ] = None,
    plain: Annotated[bool, typer.Option("--plain", help="N-gram tables only.")] = False,
    raw: Annotated[bool, typer.Option("--raw", help="Plain, and read text as lmplz does.")] = False,
    characters: Annotated[bool, typer.Option("--characters", help="Model characters.")] = False,
    all_patterns: Annotated[
        bool, typer.Option("--all-patterns", help="Also count what multi-weighted needs.")
    ] = False,
    no_punctuation: Annotated[
        bool, typer.Option("--no-punctuation", help="Drop punctuation; mark sentences instead.")
    ] = False,
    min_count: Annotated[
        int, typer.Option(min=1, max=shared.LARGEST_NUMBER, help="Rarer words become unknown.")
    ] = 1,
    max_words: Annotated[
        int | None, typer.Option(min=1, max=shared.LARGEST_NUMBER, help="Keep the commonest words.")
    ] = None,
    dictionary: Annotated[
        Path | None, typer.Option(help="Keep only the words in this file.")
    ] = None,
    block: Annotated[Path | None, typer.Option(help="Never store the words in this file.")] = None,
    sample: Annotated[float, typer.Option(help="Use this share of the lines.")] = 1.0,
    seed: Annotated[int, typer.Option(min=0, help="For the sample and the held-out text.")] = 0,
    held_out: Annotated[
        str | None, typer.Option(metavar="TUNE,TEST", help="Percentages to keep out of the counts.")
    ] = None,
    language: Annotated[
        str | None, typer.Option(metavar="CODE", help="Of the text. Default: told from its words.")
    ] = None,
    include: shared.Include = None,
    column: shared.Column = None,
    sender: shared.Sender = None,
    encoding: shared.Encoding = "utf-8",
    replace_bad_bytes: shared.ReplaceBadBytes = False,
    wrapped: shared.Wrapped = None,
    memory: Annotated[str, typer.Option(metavar="SIZE", help="The memory budget.")] = "2G",
    threads: Annotated[
        int | None, typer.Option(min=1, max=1024, help="Default: one a core, up to 8.")
    ] = None,
    version: Version = False,
) -> None:
    """Train a model on your text.

    With no source: describe MODEL, or write the starter model there if it does not exist.
    """
    from ngram_tui.cli.summary import describe
    from ngram_tui.trainer.starters import built_in

    began = time.perf_counter()
    if demo and sources:
        raise NgramError("--demo brings its own text. Give either sources or --demo.")
    if add and (replace or demo):
        raise NgramError("--add keeps a model's sources, so it cannot go with --replace or --demo.")
    if demo and (include or column or sender or replace_bad_bytes or wrapped is not None):
        reading_options = "--include, --column, --from, --wrapped and --replace-bad-bytes"
        raise NgramError(f"{reading_options} are for sources, and --demo brings its own text.")
    if not (sources or demo or add):
        shared.refuse_given(context, (), "no source is given, so nothing is trained.")
        if not model.exists():
            with progress() as report:
                built_in.copy_starter(model, report)
        describe(model)
        return
    recipe = _recipe(model, replace, add)
    if add and not (sources or recipe.sources):
        raise NgramError(f"{model}: holds no trained model yet. Give a source to train on.")
    recipe.options = typed_options(context, recipe.options)
    options = train_options(recipe.options)
    is_raw, senders = options.unit == "raw", tuple(sender or ())
    if is_raw and wrapped is not None:
        raise NgramError("--raw takes every line as it is, so it cannot go with --wrapped.")
    reading = ReadOptions(
        encoding, replace_bad_bytes, tuple(include or ()), column, wrapped, is_raw, senders
    )
    if add and not sources and reading != ReadOptions(verbatim=is_raw):
        raise NgramError("Options for reading go with a source. Name the one that they are for.")
    if demo:
        with progress() as report:
            built_in.train_demo(model, options, report)
    notes = [] if demo else _train(context, model, recipe, sources or [], reading, options)
    say(f"Trained in {time.perf_counter() - began:.1f} s.", *notes)
    describe(model)


def _train(
    context: typer.Context,
    model: Path,
    recipe: "Recipe",
    given: list[str],
    reading: ReadOptions,
    options: TrainOptions,
) -> list[str]:
    """Return what there is to say of the sources."""
    from ngram_tui.text.sources.reader import Reader
    from ngram_tui.text.sources.source import TextSource
    from ngram_tui.trainer.formats.arpa_import import import_arpa
    from ngram_tui.trainer.training import train

    sources, notes = [TextSource.of(each, reading) for each in given], []
    if recipe.sources:
        sources = recipe.with_sources(sources, reading.verbatim)
        notes.append(f"Read {counted(len(recipe.sources), 'recorded source')} again.")
    with progress() as report:
        reader = Reader(sources, reading, report)
        if arpa := reader.arpa():
            shared.refuse_given(context, _FOR_ARPA, "an ARPA model is imported as it is.")
            import_arpa(model, *arpa, report, options.memory)
            return []
        train(model, reader.names, reader.paragraphs(), options, report)
    try:
        dataclasses.replace(recipe, sources=sources).save(model)
    except OSError as error:
        notes.append(f"The sources could not be recorded for --add ({reason(error)}).")
    return [*notes, *reader.summary()]


def main() -> None:
    run(app)
