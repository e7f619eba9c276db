"""ngram-model ibus: runs, installs and removes the input method."""

import os
import re
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from ngram_tui import notices
from ngram_tui.cli import options as shared
from ngram_tui.cli.running import say
from ngram_tui.cli.subcommands.neural import Action
from ngram_tui.errors import NgramError

_STARTED_BY_IBUS = "--started-by-ibus"


def _switch_key(given: str) -> str:
    if not re.fullmatch(r"f[1-9]|f1\d|f2[0-4]|pause|insert|menu|scroll_lock", given.lower()):
        raise typer.BadParameter("give one of F1 to F24, Pause, Insert, Menu or Scroll_Lock.")
    return given.lower()


def ibus(
    context: typer.Context,
    action: Annotated[Action | None, typer.Argument(help="Default: run it until Ctrl+C.")] = None,
    candidates: Annotated[
        bool, typer.Option("--candidates", help="List numbered candidates by the cursor.")
    ] = False,
    fewest_keys: shared.FewestKeys = False,
    mend: shared.Mend = False,
    terminals: Annotated[
        bool,
        typer.Option(
            "--terminals",
            help="Suggest in terminals, and in programs that do not report their text. "
            "A password prompt there will get suggestions too.",
        ),
    ] = False,
    program: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="The same for one program, such as slack. Repeatable."),
    ] = None,
    learn: Annotated[bool, typer.Option("--learn", help="Learn the lines that you type.")] = False,
    switch_key: Annotated[
        str, typer.Option(metavar="KEY", callback=_switch_key, help="Turns suggestions off and on.")
    ] = "F8",
    model: shared.Model = None,
    language: shared.Language = "",
    typing: shared.Typing = "",
    no_starter: shared.NoStarter = False,
    no_personal: shared.NoPersonal = False,
    no_neural: shared.NoNeural = False,
    is_started_by_ibus: Annotated[bool, typer.Option(_STARTED_BY_IBUS, hidden=True)] = False,
) -> None:
    """Suggest in other programs, as an input method for IBus on Linux."""
    if action is Action.REMOVE:
        shared.refuse_given(context, (), "`ibus remove` takes no options.")
        _remove()
        return
    if not find_spec("jeepney"):
        raise NgramError("The input method needs jeepney. Install ngram-tui with its `ibus` extra.")

    import asyncio

    from ngram_tui.cli.ibus.connection import daemon_address, serve
    from ngram_tui.cli.ibus.engine import Choices, Engine
    from ngram_tui.predictor import Resources
    from ngram_tui.storage.files.settings import Settings

    address = daemon_address()
    # An install opens the models too, to find faults now and to build a starter that is missing.
    settings, resources = Settings.load(), context.with_resource(Resources(waits=False))
    options = shared.predictor_options(context)
    predictor = shared.open_for_writer(options, settings, settings.language, resources)
    if action is Action.INSTALL:
        _install(context)
        return
    list(predictor.warm_up())
    programs = tuple(program or ())
    choices = Choices(candidates, fewest_keys, mend, terminals, programs, learn, switch_key)
    engine = Engine(predictor, choices)
    with notices.heard_by(lambda message, _: print(message, file=sys.stderr)):
        asyncio.run(serve(address, engine, is_started_by_ibus))


def _install(context: typer.Context) -> None:
    from ngram_tui.cli.ibus import installation

    command = [str(Path(sys.argv[0]).absolute()), "ibus", _STARTED_BY_IBUS]
    for option in context.command.params:
        flag, given = option.opts[0], context.params.get(option.name or "")
        if flag.startswith("--") and given:
            for each in given if option.multiple else [given]:
                value = Path(each).absolute() if option.name == "model" else each
                command.append(flag if value is True else f"{flag}={value}")
    if home := os.environ.get("NGRAM_HOME"):
        command[:0] = ["/usr/bin/env", f"NGRAM_HOME={Path(home).expanduser().absolute()}"]
    installation.install(command)
    say(
        f"Wrote {installation.component_file()} and {installation.environment_file()}.",
        "One step is left: log in again, and add “ngram”, under English, to your input sources.",
        "If it is not listed, your desktop does not read environment.d. Put this in ~/.profile:",
        f"  export {installation.setting()}",
    )


def _remove() -> None:
    from ngram_tui.cli.ibus import installation

    if removed := installation.remove():
        say(*(f"Removed {path}." for path in removed), "It stops when you log out.")
    else:
        say("The input method is not installed.")
