"""The subcommands that give suggestions: predict, serve and lsp."""

import json
import sys
from contextlib import suppress
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from ngram_tui import notices
from ngram_tui.cli import options as shared
from ngram_tui.cli.options import open_predictor, predictor_options
from ngram_tui.cli.running import say, say_json, say_table
from ngram_tui.errors import NgramError

if TYPE_CHECKING:
    from ngram_tui.predictor import Explanation, Predictor

MOST_SUGGESTIONS = 1000


def predict(
    context: typer.Context,
    text: Annotated[str, typer.Argument(help="End it with a space to ask for the next word.")],
    count: Annotated[
        int, typer.Option("--count", "-k", min=1, max=MOST_SUGGESTIONS, help="How many.")
    ] = 5,
    explain: Annotated[bool, typer.Option("--explain", help="Show the arithmetic.")] = False,
    model: shared.Model = None,
    language: shared.Language = "",
    typing: shared.Typing = "auto",
    keyboard: shared.Keyboard = "",
    method: shared.Method = None,
    order: shared.Order = None,
    no_starter: shared.NoStarter = False,
    no_personal: shared.NoPersonal = False,
    no_neural: shared.NoNeural = False,
    allow_profanity: shared.Profanity = False,
    laplace_k: shared.LaplaceK = 1,
    as_json: shared.Json = False,
) -> None:
    """Suggest words for the end of TEXT."""
    from ngram_tui.predictor import Document, Kind
    from ngram_tui.study.wording import percent

    predictor = context.with_resource(open_predictor(predictor_options(context)))
    document = Document(text)
    suggestions = predictor.suggest_at(document, document.end, count)
    if as_json:
        details = [
            {
                "word": each.word,
                "probability": each.probability,
                "kind": each.kind,
                "correction": each.kind is Kind.CORRECTION,
            }
            | ({"explanation": asdict(each.explanation)} if explain else {})
            for each in suggestions
        ]
        words = [each.word for each in suggestions]
        method = predictor.pack_for(predictor.query(document, document.end)).method.name
        say_json({"method": method, "words": words, "suggestions": details})
        return
    width = max((len(each.word) for each in suggestions), default=0)
    for each in suggestions:
        note = "" if each.kind is Kind.COMPLETION else f"  ({each.kind})"
        say(f"{each.word:{width}}  {percent(each.probability):>7}{note}")
        if explain:
            _say_explanation(each.explanation)


def _say_explanation(explanation: "Explanation") -> None:
    from ngram_tui.study import wording

    rows = [
        [f"  {step.name}", step.history, wording.fraction(step), *wording.arithmetic(step)]
        for step in explanation.steps
    ]
    rows.append(["  any word", "", "", "", "", wording.decimal(explanation.floor)])
    rows.append([f"  {explanation.method}", "", "", "", "", wording.decimal(explanation.total)])
    say_table(["  order", "history", "count", "probability", "× weight", "gives"], rows, left=3)
    for influence in explanation.influences:
        share = wording.percent(influence.share)
        say(f"  {influence.source:16}× {influence.factor:<6.2f} {share:>7}")
    say("")


def _words(predictor: "Predictor", text: str, count: int, phrases: bool) -> list[str]:
    """Each answer starts where the word being typed does, even if it is a recalled sentence."""
    from ngram_tui.predictor import Kind
    from ngram_tui.predictor.contributors.recall import from_last_word

    if phrases and predictor.options.personal and predictor.resources.personal.is_outdated:
        from ngram_tui.predictor.personal.learning import upgrade

        with suppress(NgramError):  # a file that cannot be written still gives its words
            upgrade()
    return [
        from_last_word(each) if each.kind is Kind.SENTENCE else each.word
        for each in predictor.suggest(text, count, phrases)
    ]


def _answer(predictor: "Predictor", line: bytes) -> dict[str, object]:
    try:
        request = json.loads(line)
    except (ValueError, RecursionError):
        return {"error": 'not JSON; send {"text": "...", "k": 3}'}
    if not (isinstance(request, dict) and isinstance(request.get("text"), str)):
        return {"error": '"text" must be a string'}
    count = request.get("k", 3)
    if type(count) is not int or not 0 <= count <= MOST_SUGGESTIONS:
        return {"error": f'"k" must be a whole number from 0 to {MOST_SUGGESTIONS}'}
    if type(phrases := request.get("phrases", False)) is not bool:
        return {"error": '"phrases" must be true or false'}
    try:
        return {"words": _words(predictor, request["text"], count, phrases)}
    except NgramError as error:
        return {"error": str(error)}


def serve(
    context: typer.Context,
    model: shared.Model = None,
    language: shared.Language = "",
    typing: shared.Typing = "auto",
    keyboard: shared.Keyboard = "",
    method: shared.Method = None,
    order: shared.Order = None,
    no_starter: shared.NoStarter = False,
    no_personal: shared.NoPersonal = False,
    no_neural: shared.NoNeural = False,
    allow_profanity: shared.Profanity = False,
    laplace_k: shared.LaplaceK = 1,
) -> None:
    """Answer JSON lines on standard input. It never learns."""
    predictor = context.with_resource(open_predictor(predictor_options(context)))
    list(predictor.warm_up())
    for line in sys.stdin.buffer:
        say_json(_answer(predictor, line))


def lsp(
    context: typer.Context,
    learn: Annotated[
        bool, typer.Option("--learn", help="Learn from paragraphs that you change and save.")
    ] = False,
    model: shared.Model = None,
    language: shared.Language = "",
    typing: shared.Typing = "auto",
    keyboard: shared.Keyboard = "",
    method: shared.Method = None,
    order: shared.Order = None,
    no_starter: shared.NoStarter = False,
    no_personal: shared.NoPersonal = False,
    no_neural: shared.NoNeural = False,
    allow_profanity: shared.Profanity = False,
    stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = False,  # many clients pass it
) -> None:
    """Run a language server, for suggestions in your own editor."""
    import logging

    from ngram_tui.cli.language_server.server import Server
    from ngram_tui.predictor import Resources

    # pygls logs a traceback, with the user's text, for each message that it cannot handle.
    logging.getLogger("pygls").setLevel(logging.CRITICAL)
    with Resources(waits=False) as resources:
        server = Server(open_predictor(predictor_options(context), resources), learn)
        with notices.heard_by(server.show_notice):
            server.start_io()
    raise typer.Exit(server.protocol.exit_status)
