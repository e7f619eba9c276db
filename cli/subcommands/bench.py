"""The subcommand `bench`, which compares methods on a text."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

import typer

from ngram_tui.cli import options as shared
from ngram_tui.cli.options import open_predictor
from ngram_tui.cli.progress_bar import progress
from ngram_tui.cli.running import say, say_json, say_table
from ngram_tui.errors import NgramError
from ngram_tui.storage.files import locations

_WORDS_FOR_ONE, _WORDS_FOR_ALL = 10_000, 2_000


def bench(
    context: typer.Context,
    text_file: Annotated[
        Path | None, typer.Argument(help="Default: the model's test slice.")
    ] = None,
    words: Annotated[
        int | None,
        typer.Option(min=1, help="Stop here. Default: 10,000 for one method, 2,000 for all."),
    ] = None,
    whole: Annotated[
        bool, typer.Option("--whole", help="The file is one document, not one a line.")
    ] = False,
    compare: Annotated[
        Path | None, typer.Option(help="A second model to score on the same text.")
    ] = None,
    export: Annotated[
        Path | None, typer.Option(help="Also save the results: .csv, .md, or .svg for a chart.")
    ] = None,
    count_ends: Annotated[
        bool, typer.Option("--count-ends", help="Count sentence ends and unknowns as predictions.")
    ] = False,
    personal: Annotated[
        bool, typer.Option("--personal/--no-personal", help="Blend in what was learned from you.")
    ] = False,
    model: shared.Model = None,
    method: shared.Method = None,
    order: shared.Order = None,
    no_starter: shared.NoStarter = False,
    no_neural: shared.NoNeural = False,
    laplace_k: shared.LaplaceK = 1,
    encoding: shared.Encoding = "utf-8",
    as_json: shared.Json = False,
) -> None:
    """Compare the methods, order by order, on text that the model has not seen."""
    from ngram_tui.predictor import Resources
    from ngram_tui.predictor.registry import method_named
    from ngram_tui.storage.files.decoding import read_text
    from ngram_tui.study import columns
    from ngram_tui.study import export as exports
    from ngram_tui.study.evaluation import Benchmark, test_slice, trials
    from ngram_tui.trainer.starters.built_in import DEMO_NOTE, ensure_demo

    if whole and not text_file:
        raise NgramError("--whole is for a TEXT_FILE. Name one.")
    if export:
        exports.check_target(export)
    note = ""
    if not locations.chosen_model(model) and (not method or method_named(method).needs_counts):
        with progress() as report:
            model, note = ensure_demo(report), DEMO_NOTE
    options = replace(shared.predictor_options(context), order=None)
    resources = context.with_resource(Resources())
    predictors = [
        open_predictor(replace(options, model=path), resources, compares_methods=not method)
        for path in (model, *([compare] if compare else []))
    ]
    if text_file:
        text = read_text(text_file, encoding)
        name, documents = str(text_file), [text] if whole else text.split("\n")
    else:
        name, documents = "the test slice", test_slice(predictors[0])
    wanted = [trial for each in predictors for trial in trials(each, method, order, count_ends)]
    limit = words or (_WORDS_FOR_ONE if method else _WORDS_FOR_ALL)
    with progress() as report:
        for done in Benchmark(wanted, name, documents, limit, count_ends).run():
            report("Typing the text", done)
    results = [trial.figures() for trial in wanted]
    if export:
        models = " and ".join(each.model.file.path.name for each in predictors)
        exports.export(export, f"{models} on {results[0].words:,} words of {name}", results)
    if as_json:
        say_json({"text": name, "note": note, "results": [asdict(figures) for figures in results]})
        return
    say(
        *([note] if note else []), f"{results[0].words:,} words of {name}; ± is a 95% interval.", ""
    )
    shown = columns.COLUMNS if compare else columns.COLUMNS[1:]
    rows = [[column.text(figures) for column in shown] for figures in results]
    say_table([column.heading for column in shown], rows, left=1 + bool(compare))
