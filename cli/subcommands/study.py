"""The subcommands that put a model to other uses: stats, generate, correct and export."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from ngram_tui.cli import options as shared
from ngram_tui.cli.progress_bar import progress
from ngram_tui.cli.running import say, say_json, say_table, standard_input
from ngram_tui.errors import NgramError
from ngram_tui.plural import counted


def stats(
    language: Annotated[
        str | None, typer.Option(help="Of the Snowball stemmer. Default: the model's.")
    ] = None,
    model: shared.Model = None,
    as_json: shared.Json = False,
) -> None:
    """Analyse the corpus that a model was trained on."""
    from ngram_tui.study.statistics import analyse
    from ngram_tui.study.statistics_tables import tables

    opened = shared.open_for_study(model).model
    with progress() as report:
        found = analyse(opened, language, report)
    if as_json:
        say_json(asdict(found) | {"sources": [source._asdict() for source in found.sources]})
        return
    for table in tables(found):
        say(table.title)
        say_table(table.headings, table.rows, table.text_columns)
        say("")


def generate(
    prompt: Annotated[str, typer.Option(help="Text to continue.")] = "",
    length: Annotated[int, typer.Option(min=1, max=100_000, help="Tokens to add.")] = 60,
    temperature: Annotated[
        float, typer.Option(min=0, callback=shared.finite, help="Higher is wilder.")
    ] = 1.0,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same text.")] = None,
    model: shared.Model = None,
    method: shared.Method = None,
    order: shared.Order = None,
    as_json: shared.Json = False,
) -> None:
    """Sample text from a model."""
    from ngram_tui.study import generation

    predictor = shared.open_for_study(model, method, order, needs_every_token=True)
    with progress() as report:
        text = generation.generate(
            predictor.method.ngrams,
            prompt,
            length,
            temperature,
            seed,
            predictor.packs[0].filter.anywhere(),
            report,
        )
    if as_json:
        say_json({"text": text})
    else:
        say(*text.split("\n"))


def correct(
    context: typer.Context,
    text: Annotated[str | None, typer.Argument(help="Default: standard input.")] = None,
    model: shared.Model = None,
    language: Annotated[str, typer.Option(metavar="CODE", help="Default: the model's.")] = "",
    typing: shared.Typing = "auto",
    keyboard: shared.Keyboard = "",
    method: shared.Method = None,
    order: shared.Order = None,
    no_personal: shared.NoPersonal = False,
    no_neural: shared.NoNeural = False,
    encoding: shared.Encoding = "utf-8",
    as_json: shared.Json = False,
) -> None:
    """Mend the spelling of a text, by its context and the style in which it was typed."""
    from ngram_tui.predictor.spelling.changes import applied
    from ngram_tui.storage.files.decoding import with_newlines
    from ngram_tui.study.correction import corrections

    shared.one_language(language)
    predictor = shared.open_predictor(shared.predictor_options(context))
    text = standard_input(encoding, keeps_line_ends=True) if text is None else text
    with progress() as report:
        found = list(corrections(predictor, text, report))
    corrected = applied(text, found)
    if as_json:
        say_json({"text": corrected, "corrections": [each._asdict() for each in found]})
        return
    say(*with_newlines(corrected).rstrip("\n").split("\n"), "")
    say(*[f"{each.written} → {each.proposed}" for each in found] or ["No corrections."])


def export(
    file: Annotated[Path, typer.Argument(help="FILE.arpa, or FILE.arpa.gz.")],
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite FILE.")] = False,
    model: shared.Model = None,
    method: shared.Method = None,
    order: shared.Order = None,
) -> None:
    """Write a model as an ARPA file."""
    from ngram_tui.storage.model.recognise import is_model
    from ngram_tui.trainer.formats.arpa_export import export_arpa

    if is_model(file):
        raise NgramError(f"{file}: is a model, and was left alone. Name a new FILE.arpa.")
    if file.exists() and not (replace and file.is_file()):
        raise NgramError(f"{file}: already exists. Choose another name, or add --replace.")
    predictor = shared.open_for_study(model, method, order, needs_every_token=True)
    ngrams, personal = predictor.method.ngrams, predictor.resources.personal
    with progress() as report:
        export_arpa(ngrams, file, report)
    say(f"Wrote {file} ({ngrams.name}, order {ngrams.order}), readable by its owner only.")
    personal.refresh()
    words = ngrams.model.file.texts(range(ngrams.model.info.vocabulary))
    if forgotten := sum(map(personal.is_forgotten, words)):
        held = counted(forgotten, "forgotten word")
        say(f"It holds {held}. Training with --block leaves words out.")
