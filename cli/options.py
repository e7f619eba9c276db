"""Options that several commands take, and the predictor that they describe."""

import math
from collections.abc import Callable, Container
from contextlib import suppress
from dataclasses import fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ngram_tui.cli.progress_bar import progress
from ngram_tui.errors import MethodError, NgramError
from ngram_tui.notices import tell
from ngram_tui.storage.files import locations

if TYPE_CHECKING:
    from ngram_tui.predictor import Options, Predictor, Resources
    from ngram_tui.storage.files.settings import Settings

LARGEST_NUMBER = 10**9


def finite(value: float) -> float:
    if not math.isfinite(value):
        raise typer.BadParameter(f"{value} is not a finite number.")
    return value


def refuse_given(context: typer.Context, allowed: Container[str], why: str) -> None:
    """An option that cannot be honoured is refused, never ignored."""
    given = [
        each.opts[0]
        for each in context.command.params
        if each.opts[0].startswith("--")
        and each.opts[0] not in allowed
        and getattr(context.get_parameter_source(each.name or ""), "name", "") == "COMMANDLINE"
    ]
    if given:
        raise NgramError(f"{', '.join(given)} cannot be used here: {why}")


Model = Annotated[
    Path | None,
    typer.Option("--model", "-m", help="Default: $NGRAM_MODEL, ./corpus.db, or the starter."),
]
Method = Annotated[
    str | None,
    typer.Option(
        help="blend, kneser-ney, katz, interpolation, stupid-backoff, laplace, mle, "
        "multi-weighted or stored."
    ),
]
Order = Annotated[int | None, typer.Option(min=1, help="Use no n-grams longer than this.")]
NoStarter = Annotated[
    bool, typer.Option("--no-starter", help="Leave the starter out of the blend.")
]
NoPersonal = Annotated[
    bool, typer.Option("--no-personal", help="Leave out what was learned from you.")
]
NoNeural = Annotated[bool, typer.Option("--no-neural", help="Leave the transformer out.")]
Language = Annotated[
    str, typer.Option(metavar="CODE", help="Write in this language, such as de; or in two: en,de.")
]
FewestKeys = Annotated[
    bool,
    typer.Option("--fewest-keys", help="Digits choose; capitals and spaces come by themselves."),
]
Mend = Annotated[
    bool, typer.Option("--mend", help="Mend each sentence as it ends. Backspace takes it back.")
]
Typing = Annotated[
    str,
    typer.Option(
        metavar="STYLE", help="What slips to expect: auto, careful, spelling, tremor or shorthand."
    ),
]
Keyboard = Annotated[
    str, typer.Option(metavar="LAYOUT", help="Such as dvorak. Default: the language's usual one.")
]
Profanity = Annotated[bool, typer.Option("--allow-profanity", help="Suggest profanity too.")]
LaplaceK = Annotated[
    float,
    typer.Option(
        min=1e-9, max=LARGEST_NUMBER, callback=finite, help="What laplace adds to each count."
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]

Encoding = Annotated[str, typer.Option(help="Of files without a byte order mark.")]
ReplaceBadBytes = Annotated[
    bool,
    typer.Option("--replace-bad-bytes", help="Read on past bytes that do not fit the encoding."),
]
Include = Annotated[
    list[str] | None,
    typer.Option(metavar="GLOB", help="Read only such files of a folder or archive. Repeatable."),
]
Column = Annotated[
    str | None,
    typer.Option("--column", "--field", help="The column of CSV or field of JSON."),
]
Sender = Annotated[
    list[str] | None,
    typer.Option("--from", metavar="NAME", help="Read only this sender's messages. Repeatable."),
]
Wrapped = Annotated[
    bool | None,
    typer.Option(
        "--wrapped/--one-per-line", help="Whether to join lines. Default: by each file's look."
    ),
]


def one_language(given: str | None) -> str:
    from ngram_tui.text.language import codes_in

    if len(codes := codes_in(given or "")) > 1:
        raise NgramError(f"--language {given}: a model has one language. Name the main one.")
    return "".join(codes)


def predictor_options(context: typer.Context) -> "Options":
    """The options that a command was given. Each is found by the name of its parameter."""
    from ngram_tui.predictor import Options

    given = context.params
    chosen: dict[str, Any] = {}
    for name in (each.name for each in fields(Options)):
        if name in given:
            chosen[name] = given[name]
        elif f"no_{name}" in given:
            chosen[name] = not given[f"no_{name}"]
    chosen["model"] = Path(given["model"]) if given["model"] else None
    return Options(**chosen)


def open_predictor(
    options: "Options", resources: "Resources | None" = None, compares_methods: bool = False
) -> "Predictor":
    """Without a model in the options, it takes $NGRAM_MODEL, ./corpus.db or the starter."""
    from ngram_tui.predictor import Predictor

    with progress() as report:
        predictor = Predictor(
            **vars(replace(options, model=locations.chosen_model(options.model))),
            resources=resources,
            report=lambda stage, done: report(f"First run. {stage}", done),
        )
    if options.laplace_k != 1 and not (compares_methods or predictor.method.takes_laplace_k):
        raise NgramError(
            f"--laplace-k does nothing for {predictor.method.name}. Add --method laplace."
        )
    return predictor


def _with_typing(given: "Options", settings: "Settings") -> "Options":
    """Add the settings' style of typing and keyboard. A wrong one must not stop the writer."""
    from ngram_tui.predictor.spelling.typing_style import AUTO, TypingStyle
    from ngram_tui.text.keyboards import rows_of
    from ngram_tui.text.language import ENGLISH

    def usable(name: str, default: str, check: Callable[[str], object]) -> str:
        if (option := str(getattr(given, name))) not in ("", default):
            check(option)
            return option
        try:
            check(setting := str(getattr(settings, name)))
        except NgramError as error:
            tell(f"{locations.settings_file()}: {error}", is_fault=True)
            return default
        return setting

    return replace(
        given,
        typing=usable("typing", AUTO, TypingStyle),
        keyboard=usable("keyboard", "", lambda layout: rows_of(layout, ENGLISH)),
    )


def open_for_writer(
    given: "Options", settings: "Settings", language: str, resources: "Resources"
) -> "Predictor":
    """The writer's settings, and a remembered `language`, fill in what the options leave open."""
    from ngram_tui.storage.model.file import read_info

    chosen = locations.chosen_model(given.model)
    if not chosen and settings.model and read_info(Path(settings.model)):
        chosen = Path(settings.model)
    options = replace(
        _with_typing(given, settings),
        model=chosen,
        allow_profanity=settings.allow_profanity,
        neural=given.neural and settings.neural,
    )
    try:
        predictor = open_predictor(replace(options, language=given.language or language), resources)
    except NgramError as error:
        if given.language or not language:
            raise
        # The writer must be able to write, even if that language cannot be opened.
        predictor = open_predictor(options, resources)
        tell(str(error), is_fault=True)
    if settings.method and not given.method:
        with suppress(MethodError):
            predictor = predictor.with_method(settings.method, given.order)
    return predictor


def open_for_study(
    model: Path | None,
    method: str | None = None,
    order: int | None = None,
    laplace_k: float = 1,
    needs_every_token: bool = False,
) -> "Predictor":
    """Open the model alone, without the starter, the personal model or the transformer."""
    from ngram_tui.predictor import Options
    from ngram_tui.predictor.registry import method_named

    if needs_every_token and method and not method_named(method).scores_every_token:
        raise NgramError(
            f"--method {method} only ranks candidates. Choose kneser-ney, or leave it out."
        )
    return open_predictor(
        Options(
            model, method, order, starter=False, personal=False, neural=False, laplace_k=laplace_k
        )
    )
