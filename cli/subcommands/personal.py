"""The subcommands that manage the personal model: words, forget and erase."""

import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from ngram_tui.cli import options as shared
from ngram_tui.cli.running import say, say_json, say_table
from ngram_tui.errors import NgramError
from ngram_tui.plural import counted
from ngram_tui.storage.files import locations
from ngram_tui.storage.files.damage import SUFFIX, set_aside_copies
from ngram_tui.storage.files.locations import STANDARD_INPUT, real


def words(
    limit: Annotated[int | None, typer.Option(min=1, help="List only the commonest.")] = None,
    files: Annotated[
        bool, typer.Option("--files", help="List the files learned from instead.")
    ] = False,
    as_json: shared.Json = False,
) -> None:
    """List the words that were learned from you."""
    from ngram_tui.predictor.personal import learning
    from ngram_tui.predictor.personal.model import Personal

    with closing(Personal(locations.personal_model())) as personal:
        personal.refresh()
        rows = (learning.sources() if files else personal.words())[:limit]
    if as_json:
        say_json(dict(rows))
    elif rows:
        headings = ["file", "paragraphs"] if files else ["word", "count"]
        say_table(headings, [[text, f"{count:,}"] for text, count in rows])
    else:
        say("Nothing has been learned yet.")


def forget(
    word: Annotated[str, typer.Argument(help="In any letter case.")],
    undo: Annotated[bool, typer.Option("--undo", help="Allow the word again.")] = False,
) -> None:
    """Never suggest a word again, from any model."""
    from ngram_tui.predictor.personal import learning
    from ngram_tui.text.tokens import is_word, split, whole_words

    if len(whole_words(word)) != 1 or not all(is_word(each) or each == "-" for each in split(word)):
        raise NgramError(f"{word!r} is not a single word. Forget its words one at a time.")
    [word] = whole_words(word)
    if not undo:
        learning.forget(word)
        say(f"Forgot {word}. `ngram-model forget --undo` allows it again.")
        _mention_damaged()
    else:
        say(
            f"{word} may be suggested again."
            if learning.allow(word)
            else f"{word} was not forgotten."
        )


def erase(
    sources: Annotated[
        list[str] | None, typer.Argument(help="Files or folders, even deleted ones.")
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Erase all that was learned.")] = False,
    unsaved: Annotated[
        bool, typer.Option("--unsaved", help="With --all, also remove recovery copies, unasked.")
    ] = False,
) -> None:
    """Erase what was learned from some files, or from all."""
    if bool(sources) == everything:
        raise NgramError(
            "Name the files to erase, or give --all. `ngram-model words --files` lists them."
        )
    if unsaved and not everything:
        raise NgramError("--unsaved goes with --all.")
    from ngram_tui.predictor.personal import learning
    from ngram_tui.storage.files.settings import Settings

    if everything:
        learning.erase_all()
        for copy in set_aside_copies(locations.personal_model()):
            copy.unlink()
        if locations.settings_file().exists():
            Settings.store(recent_files=[], recent_models=[], languages={})
        say("Erased all that was learned. Added and forgotten words, and snippets, stay.")
        _offer_to_remove_copies(unsaved)
    _mention_damaged()
    if sources:
        _erase_sources(sources)


def _erase_sources(sources: list[str]) -> None:
    """A name that was never learned from is reported only after all the others are erased."""
    from ngram_tui.predictor.personal import learning

    paths = [each if each == STANDARD_INPUT else str(real(Path(each))) for each in sources]
    erased, unknown = learning.erase(paths), []
    for source, count in zip(sources, erased.paragraphs, strict=True):
        if count:
            say(f"Erased {counted(count, 'paragraph')} learned from {source}.")
        else:
            unknown.append(source)
    if erased.finished_earlier_removal:
        say("Finished an earlier removal: its text can no longer be read in the file.")
        for source in unknown:
            say(f"Nothing is left that was learned from {source}.")
    elif unknown:
        raise NgramError(
            f"{', '.join(unknown)}: nothing was learned from "
            f"{'them' if unknown[1:] else 'it'}. See `ngram-model words --files`."
        )


def _mention_damaged() -> None:
    for copy in set_aside_copies(locations.personal_model()):
        say(f"{copy} is damaged, and was not searched. `ngram-model erase --all` removes it.")


def _offer_to_remove_copies(is_agreed: bool) -> None:
    """A recovery copy may be the only copy of its text, so it goes only if the user agrees."""
    from ngram_tui.storage.files import recovery

    copies = recovery.abandoned()
    damaged = sorted(locations.recovery_folder().glob(f"*{SUFFIX}"))
    if not (names := [file.name for _, file in copies] + [path.name for path in damaged]):
        return
    say(f"{locations.recovery_folder()} holds unsaved text of: {', '.join(names)}.")
    if is_agreed or (sys.stdin.isatty() and typer.confirm("Remove them too?")):
        remover = recovery.Recovery()
        for path, _ in copies:
            remover.adopt(path)
            remover.discard()
        for path in damaged:
            path.unlink()
        say("Removed them.")
    else:
        say("They stay. `ngram-model erase --all --unsaved` removes them.")
