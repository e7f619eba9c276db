"""The command `ngram-tui`: reads its options, opens the models and the file, and runs the app."""

import re
import sys
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from ngram_tui import notices
from ngram_tui.cli import options as shared
from ngram_tui.cli.running import Version, new_app, run, say
from ngram_tui.errors import NgramError
from ngram_tui.storage.files.locations import STANDARD_INPUT, real

app = new_app()

EXAMPLES = """\b
Examples:
  ngram-tui --setup
  ngram-tui letter.txt
  ngram-tui letter.txt --model corpus.db
  ngram-tui brief.txt --language de
  ngram-tui diary.txt --private
  ngram-tui --talk
  echo "Dear Sam," | ngram-tui - | wc -w
"""


def _file_and_line(arguments: list[str]) -> tuple[Path | None, int | None]:
    lines = [each for each in arguments if re.fullmatch(r"\+\d{1,18}", each)]
    files = [each for each in arguments if each not in lines]
    if len(files) > 1 or len(lines) > 1:
        raise NgramError(f"{' '.join(arguments)}: give one file, and at most one +LINE.")
    return Path(files[0]) if files else None, int(lines[0]) if lines else None


@app.command(epilog=EXAMPLES)
def edit(
    context: typer.Context,
    arguments: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[+LINE] [FILE]", help="The text to edit, - for standard input, or a model."
        ),
    ] = None,
    model: shared.Model = None,
    language: shared.Language = "",
    method: shared.Method = None,
    order: shared.Order = None,
    setup: Annotated[
        bool, typer.Option("--setup", help="Begin with the set-up, which asks how you type.")
    ] = False,
    fewest_keys: shared.FewestKeys = False,
    typing: shared.Typing = "",
    keyboard: shared.Keyboard = "",
    mend: shared.Mend = False,
    bounce: Annotated[
        int | None,
        typer.Option(
            min=0, max=5000, metavar="MS", help="Ignore a key that repeats within this time."
        ),
    ] = None,
    talk: Annotated[
        bool, typer.Option("--talk", help="Hold a conversation: Enter speaks.")
    ] = False,
    private: Annotated[
        bool, typer.Option("--private", help="Write nothing but the document.")
    ] = False,
    no_starter: shared.NoStarter = False,
    no_personal: shared.NoPersonal = False,
    no_neural: shared.NoNeural = False,
    encoding: shared.Encoding = "utf-8",
    version: Version = False,
) -> None:
    """Write with ghost-text suggestions. Tab accepts; Esc, Esc opens the menu."""
    from ngram_tui.cli.filter import on_the_terminal, print_text, read_input
    from ngram_tui.editing.saved_choices import choice_of_model, language_of_document
    from ngram_tui.editing.session import Session
    from ngram_tui.predictor import Resources
    from ngram_tui.storage.files.sensitive import holds_secrets
    from ngram_tui.storage.files.settings import Settings
    from ngram_tui.storage.files.text_file import TextFile, load
    from ngram_tui.storage.model.recognise import is_model

    file, line = _file_and_line(arguments or [])
    reads_input = STANDARD_INPUT in (arguments or [])
    file = None if reads_input else file
    if file and is_model(file):
        if model:
            raise NgramError(f"{file}: is a model, and so is --model. Give only one.")
        file, model = None, file
    opened = load(file, encoding) if file else (TextFile(), "")
    opened = read_input(encoding) if reads_input else opened
    prints_text = reads_input or not sys.stdout.isatty()
    early_notices: list[tuple[str, bool]] = []
    keeping_notices = partial(notices.heard_by, lambda *notice: early_notices.append(notice))
    with keeping_notices():
        settings = Settings.load()
    settings.fewest_keys |= fewest_keys
    settings.bounce = settings.bounce if bounce is None else bounce
    settings.mend |= mend
    settings.typing, settings.keyboard = typing or settings.typing, keyboard or settings.keyboard
    options = replace(shared.predictor_options(context), model=model)
    resources = context.with_resource(Resources(waits=False))
    with keeping_notices():
        remembered = language_of_document(settings, file)
        predictor = shared.open_for_writer(options, settings, remembered, resources)
    chosen = predictor.options.model
    if not (prints_text or sys.stdin.isatty()):
        raise NgramError("the editor needs a terminal. To edit standard input, run `ngram-tui -`.")
    if chosen and not (private or holds_secrets(file)) and str(real(chosen)) != settings.model:
        with suppress(OSError):
            Settings.store(**choice_of_model(chosen, settings))

    from ngram_tui.tui.app import NgramApp

    with keeping_notices():
        session = Session(predictor, settings, private)
    session.draft.is_for_output = prints_text
    with on_the_terminal():
        editor = NgramApp(session, opened, early_notices, line, sets_up=setup, talks=talk)
        last_words = editor.run()
    if last_words:
        say(*last_words.split("\n"))
    elif prints_text and not editor.return_code:
        print_text(session.draft.file, session.buffer.raw)
    raise typer.Exit(editor.return_code or 0)


def main() -> None:
    run(app)
