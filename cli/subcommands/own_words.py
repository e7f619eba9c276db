"""The subcommands for what the writer keeps by choice: add and snippet."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from ngram_tui.cli import options as shared
from ngram_tui.cli.running import say, say_table, standard_input
from ngram_tui.errors import NgramError
from ngram_tui.plural import counted
from ngram_tui.storage.files import locations

Remove = Annotated[bool, typer.Option("--remove", help="Take it away again.")]


def add(
    words: Annotated[list[str] | None, typer.Argument(help="As they should be spelled.")] = None,
    file: Annotated[
        Path | None,
        typer.Option(
            "--from", help="A list of words, or a file from Gboard, AOSP, Hunspell or espanso."
        ),
    ] = None,
    remove: Remove = False,
    encoding: shared.Encoding = "utf-8",
) -> None:
    """Put words on offer at once."""
    from ngram_tui.predictor.personal import own_words
    from ngram_tui.predictor.personal.importing import add_list, remove_list
    from ngram_tui.text.sources.word_lists.reading import read_word_list
    from ngram_tui.text.sources.word_lists.word_list import WordList

    if not (words or file):
        raise NgramError("Name the words to add, or a list of them with --from FILE.")
    for word in words or ():
        own_words.check_words(word)
    listed = read_word_list(file, encoding) if file else WordList()
    listed.entries += words or ()
    changed = remove_list(listed) if remove else add_list(listed)
    snippets = f" and {counted(changed.snippets, 'snippet')}" * bool(listed.snippets)
    if remove:
        say(f"Removed {counted(changed.words, 'added word')}{snippets}.")
    else:
        say(f"Added {counted(changed.words, 'word')}{snippets}.", *listed.skipped.lines())


def snippet(
    name: Annotated[str | None, typer.Argument(help="Default: list the snippets.")] = None,
    text: Annotated[
        str | None, typer.Argument(help="What it expands to; - for standard input.")
    ] = None,
    remove: Remove = False,
    encoding: shared.Encoding = "utf-8",
) -> None:
    """Keep text that a short name expands to, such as an address."""
    from ngram_tui.predictor.personal import own_words
    from ngram_tui.predictor.personal.model import Personal

    if remove and (name is None or text is not None):
        raise NgramError("--remove takes a snippet's name, and no text.")
    if name is not None and text is not None:
        if text == "-":
            text = standard_input(encoding).removesuffix("\n")
        own_words.set_snippet(name, text)
        say(f"Type {name} to be offered it. It is kept in {locations.personal_model()}.")
        return
    with closing(Personal(locations.personal_model())) as personal:
        personal.refresh()
        snippets = personal.file.snippets
    if name is None and snippets:
        say_table(
            ["name", "text"],
            [[key, each.replace("\n", " ↵ ")] for key, each in snippets.items()],
            2,
        )
    elif name is None:
        say("There are no snippets. `ngram-model snippet NAME TEXT` makes one.")
    elif name.lower() not in snippets:
        raise NgramError(f"{name}: is no snippet. `ngram-model snippet` lists them.")
    elif remove:
        own_words.remove_snippet(name)
        say(f"Removed {name}.")
    else:
        say(*snippets[name.lower()].split("\n"))
