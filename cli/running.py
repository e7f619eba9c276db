"""What the three commands share: how they start, print, show progress and fail."""

import gc
import json
import os
import sys
from typing import Annotated, Any

import typer

from ngram_tui.errors import NgramError, reason
from ngram_tui.printable import printable


def new_app(**settings: Any) -> typer.Typer:
    # Plain help prints in half the time of Rich's, and a traceback must not show users' text.
    return typer.Typer(
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
        **settings,
    )


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        say(f"ngram-tui {version('ngram-tui')}")
        raise typer.Exit


Version = Annotated[
    bool,
    typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
]


def say(*lines: str) -> None:
    """Print text as text, with no markup and no control characters."""
    print(*map(printable, lines), sep="\n")


def standard_input(encoding: str, keeps_line_ends: bool = False) -> str:
    from ngram_tui.storage.files.decoding import decode, with_newlines

    text = "".join(decode("standard input", [sys.stdin.buffer.read()], encoding)[0])
    return text if keeps_line_ends else with_newlines(text)


def say_json(value: object) -> None:
    print(json.dumps(value) + "\n", end="", flush=True)  # one write, so a reader wakes once


def say_table(headings: list[str], rows: list[list[str]], left: int = 1) -> None:
    """The first `left` columns are text and the rest are numbers."""
    from rich.cells import cell_len

    table = [list(map(printable, row)) for row in (headings, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    for row in table:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        cells = [
            cell + gap if place < left else gap + cell
            for place, (cell, gap) in enumerate(zip(row, gaps, strict=True))
        ]
        say("  ".join(cells).rstrip())


def _refuse(error: typer.TyperException) -> None:
    """A bad value gets one line. For a mistake in the command's form, Typer adds its usage."""
    if isinstance(error, typer.BadParameter):
        print(f"Error: {printable(error.format_message())}", file=sys.stderr)
    else:
        error.show()  # type: ignore[attr-defined]
    sys.exit(error.exit_code)


def run(app: typer.Typer) -> None:
    # Collections free nothing while modules load, and would take a tenth of the start-up time.
    gc.set_threshold(200_000)
    # Our matrices are small, and one thread gives the same sums on any number of cores.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        try:
            status = app(standalone_mode=False)
        finally:
            gc.freeze()  # spares the last collection, on the way out
            if not sys.stdout.closed:  # as a language server leaves it
                sys.stdout.flush()
        sys.exit(status)
    except typer.Abort:
        sys.exit(1)
    except typer.TyperException as error:
        _refuse(error)
    except BrokenPipeError:
        # Python flushes again on its way out, which would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except NgramError as error:
        sys.exit(f"Error: {printable(str(error))}")
    except OSError as error:
        sys.exit(f"Error: {printable(str(error.filename or 'output'))}: {reason(error)}.")
