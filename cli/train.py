"""ngram-train."""

import re
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ngram_tui.cli import options as shared
from ngram_tui.cli.progress_bar import progress
from ngram_tui.cli.running import Version, new_app, run, say
from ngram_tui.errors import ModelError, NgramError
from ngram_tui.trainer.options import ReadOptions, TrainOptions

if TYPE_CHECKING:
    from ngram_tui.trainer.sources.reader import Reader

app = new_app()

EXAMPLES = """\b
Examples:
  ngram-train corpus.db notes/ book.docx
  ngram-train corpus.db mail.csv --column body
  ngram-train demo.db --demo
  ngram-train imported.db model.arpa.gz
"""
_FOR_ARPA = ("--replace", "--encoding", "--replace-bad-bytes")


def _numbers(option: str, given: str, count: int | None = None) -> list[float]:
    parts = given.replace("%", "").split(",")
    pattern = r"\d{1,15}" if count is None else r"\d*\.?\d+"
    if not all(re.fullmatch(pattern, part.strip()) for part in parts) or count not in (
        None,
        len(parts),
    ):
        example = "0,0,1" if count is None else "20,10"
        raise NgramError(f"{option} {given}: expected numbers with commas, such as {example}.")
    return [float(part) for part in parts]


def _size(given: str) -> int:
    if not (found := re.fullmatch(r"(\d{0,15}\.?\d{1,15}) *([MG]?)I?B?", given.upper())):
        raise NgramError(f"--memory {given}: expected a size such as 800M or 4G.")
    return int(float(found[1]) * (1e9 if found[2] == "G" else 1e6))


def _word_list(path: Path, encoding: str) -> frozenset[str]:
    from ngram_tui.storage.files.decoding import read_text
    from ngram_tui.text.tokens import is_word, split

    return frozenset(filter(is_word, split(read_text(path, encoding).lower())))


def _blocked(path: Path, encoding: str) -> frozenset[str]:
    from ngram_tui.storage.files.decoding import read_text
    from ngram_tui.text.forms import inflections

    entries = {*_word_list(path, encoding), *read_text(path, encoding).split()}
    return frozenset(
        form for entry in entries if any(map(str.isalnum, entry)) for form in inflections(entry)
    )


def _check_target(model: Path, replace: bool) -> None:
    """Only the starter, or with --replace another model, is ever overwritten."""
    from ngram_tui.storage.model.file import ModelFile
    from ngram_tui.storage.model.recognise import is_model

    if not model.exists():
        return
    if not is_model(model):
        raise ModelError(
            f"{model}: exists and is not a model, so it was left alone. "
            "The model comes first: ngram-train corpus.db SOURCE..."
        )
    if not replace:
        file = ModelFile(model)
        file.close()
        if not file.info.starter:
            raise ModelError(f"{model}: already holds a model. Add --replace to train over it.")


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
    if raw and characters:
        raise NgramError("--raw and --characters are different models. Choose one.")
    if raw and wrapped is not None:
        raise NgramError("--raw takes every line as it is, so it cannot go with --wrapped.")
    if demo and (include or column or replace_bad_bytes or wrapped is not None):
        reading_options = "--include, --column, --wrapped and --replace-bad-bytes"
        raise NgramError(f"{reading_options} are for sources, and --demo brings its own text.")
    if not (sources or demo):
        shared.refuse_given(context, (), "no source is given, so nothing is trained.")
        if not model.exists():
            with progress() as report:
                built_in.copy_starter(model, report)
        describe(model)
        return
    _check_target(model, replace)
    shares = _numbers("--held-out", held_out, 2) if held_out else None
    options = TrainOptions(
        order=order,
        prune=tuple(map(int, _numbers("--prune", prune))) if prune else None,
        unit="raw" if raw else "characters" if characters else "words",
        punctuation=not no_punctuation,
        plain=plain,
        all_patterns=all_patterns,
        min_count=min_count,
        max_words=max_words,
        dictionary=_word_list(dictionary, encoding) if dictionary else None,
        blocked=_blocked(block, encoding) if block else frozenset(),
        sample=sample,
        seed=seed,
        held_out=(shares[0] / 100, shares[1] / 100) if shares else None,
        language=shared.one_language(language),
        memory=_size(memory),
        threads=threads or TrainOptions().threads,
    )
    reading = ReadOptions(encoding, replace_bad_bytes, tuple(include or ()), column, wrapped, raw)
    reader = _train(context, model, sources or [], reading, options)
    say(f"Trained in {time.perf_counter() - began:.1f} s.")
    if reader and reader.skipped:
        skipped = ", ".join(f"{count:,} {kind}" for kind, count in reader.skipped.items())
        say(f"Read {reader.files:,} files; skipped {skipped}.")
    describe(model)


def _train(
    context: typer.Context,
    model: Path,
    sources: list[str],
    reading: ReadOptions,
    options: TrainOptions,
) -> "Reader | None":
    from ngram_tui.trainer.formats.arpa_import import import_arpa
    from ngram_tui.trainer.sources.reader import Reader
    from ngram_tui.trainer.starters.built_in import train_demo
    from ngram_tui.trainer.training import train

    with progress() as report:
        if not sources:
            train_demo(model, options, report)
            return None
        reader = Reader(sources, reading, report)
        if arpa := reader.arpa():
            shared.refuse_given(context, _FOR_ARPA, "an ARPA model is imported as it is.")
            import_arpa(model, *arpa, report)
        else:
            train(model, reader.names, reader.paragraphs(), options, report)
        return reader


def main() -> None:
    run(app)
