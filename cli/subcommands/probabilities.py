"""The subcommands that print a model's probabilities and counts: score and bigrams."""

import math
from typing import TYPE_CHECKING, Annotated

import typer

from ngram_tui.cli import options as shared
from ngram_tui.cli.progress_bar import progress
from ngram_tui.cli.running import say, say_json, say_table, standard_input

if TYPE_CHECKING:
    from ngram_tui.predictor.methods.base import Method
    from ngram_tui.predictor.scoring import TextScore

_MOST_WORDS = 100


def score(
    sentences: Annotated[
        list[str] | None, typer.Argument(help="Default: lines of standard input.")
    ] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Go through it word by word.")] = False,
    model: shared.Model = None,
    method: shared.Method = None,
    order: shared.Order = None,
    laplace_k: shared.LaplaceK = 1,
    encoding: shared.Encoding = "utf-8",
    as_json: shared.Json = False,
) -> None:
    """Rank sentences by their probability, likeliest first."""
    from ngram_tui.errors import NgramError
    from ngram_tui.predictor.scoring import score_sentences
    from ngram_tui.storage.model.info import END, START

    opened = shared.open_for_study(model, method, order, laplace_k).method
    chosen = opened if method else opened.ngrams
    # Textbooks write <s> and </s> out. Scoring adds them to every line, so they are removed here.
    lines = (line.strip() for line in sentences or standard_input(encoding).split("\n"))
    texts = [text for line in lines if (text := line.removeprefix(START).removesuffix(END).strip())]
    if not texts:
        raise NgramError("There is no sentence to score.")
    scored = []
    with progress() as report:
        for row in zip(score_sentences(chosen, texts, explain), texts, strict=True):
            scored.append(row)
            if len(scored) % 200 == 0:
                report("Scoring", len(scored) / len(texts))
    scored.sort(key=lambda row: -row[0].log10_probability)
    if as_json:
        say_json([_as_json(*row, explain) for row in scored])
        return
    kind = "probability" if chosen.gives_probabilities else "score"
    say(f"{'log10':>7}  {kind:>11}  perplexity  unknown")
    for (log, perplexity, unknown, _), text in scored:
        size = "–" if perplexity is None else f"{perplexity:,.1f}"
        say(f"{log:7.2f}  {_power(log):>11}  {size:>10}  {unknown:6.0f}%  {text}")
    for found, text in scored if explain else ():
        say("")
        if len(scored) > 1:
            say(text)
        _say_tokens(chosen, found, kind)


def _power(log: float) -> str:
    """Format ten to the power of `log`, even where that is too small for a float."""
    return (
        f"{10**log:.4g}"
        if log > -300 or math.isinf(log)
        else f"{10 ** (log % 1):.4g}e{math.floor(log)}"
    )


def _as_json(found: "TextScore", text: str, with_tokens: bool) -> dict[str, object]:
    log = found.log10_probability
    tokens = [{"token": each.token, "probability": each.probability} for each in found.tokens]
    return {
        "log10_probability": log if math.isfinite(log) else None,
        "probability": 10**log,
        "perplexity": found.perplexity,
        "unknown": found.unknown,
        "sentence": text,
    } | ({"tokens": tokens} if with_tokens else {})


def _say_tokens(method: "Method", found: "TextScore", kind: str) -> None:
    from ngram_tui.storage.model.info import UNKNOWN_ID
    from ngram_tui.study import wording

    rows = []
    for token, history, id, probability in found.tokens:
        explanation = method.ngrams.explain(history, id)
        step = explanation.answered or explanation.steps[-1]
        shown = f"{token} (unknown)" if id == UNKNOWN_ID else token
        rest = sum(each.contribution for each in explanation.steps if each is not step)
        figures = (f"{each:.4g}" for each in (step.weight, rest + explanation.floor, probability))
        rows.append([shown, step.name, step.history, wording.fraction(step), *figures])
    say_table(["word", "order", "after", "count", "× weight", "+ rest", f"= {kind}"], rows, left=3)


def bigrams(
    words: Annotated[list[str], typer.Argument(help="<s> and </s> are a line's start and end.")],
    probabilities: Annotated[
        bool, typer.Option("--probabilities", help="By mle, unless --method says otherwise.")
    ] = False,
    model: shared.Model = None,
    method: shared.Method = None,
    laplace_k: shared.LaplaceK = 1,
    as_json: shared.Json = False,
) -> None:
    """Print a table of how often each column's word follows each row's word."""
    from ngram_tui.errors import NgramError
    from ngram_tui.predictor.methods.single_order import MaximumLikelihood
    from ngram_tui.study import bigrams as tables

    predictor = shared.open_for_study(model, method, 2, laplace_k, needs_every_token=True)
    if not (method or MaximumLikelihood.obstacle(predictor.model)):
        predictor = predictor.with_method(MaximumLikelihood.name)
    if not 0 < len(tokens := tables.tokens_of(predictor.model, words)) <= _MOST_WORDS:
        raise NgramError(f"Give 1 to {_MOST_WORDS} words.")
    if is_smoothed := probabilities or bool(method):
        table = tables.probabilities(predictor.method.ngrams, tokens)
    else:
        table = tables.counts(predictor.model, tokens)
    if as_json:
        say_json({"words": tokens, "rows": table})
        return
    style = ".3g" if is_smoothed else ","
    say_table(
        ["", *tokens],
        [
            [token, *(f"{each:{style}}" for each in row)]
            for token, row in zip(tokens, table, strict=True)
        ],
    )
