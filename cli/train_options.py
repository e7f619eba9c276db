"""From the training options as they are typed, and recorded for `--add`, to `TrainOptions`."""

import re
from pathlib import Path
from typing import Any

import typer

from ngram_tui.cli import options as shared
from ngram_tui.errors import NgramError
from ngram_tui.trainer.options import TrainOptions

_NOT_OF_TRAINING = """model sources replace add demo version include column sender replace_bad_bytes
    wrapped""".split()
# Recorded by their paths, since a blocked word is stored nowhere.
_WORD_LISTS = ("dictionary", "block")


def _numbers(option: str, given: str, count: int | None = None) -> list[float]:
    parts = given.replace("%", "").split(",")
    pattern = r"\d{1,15}" if count is None else r"\d*\.?\d+"
    are_numbers = all(re.fullmatch(pattern, part.strip()) for part in parts)
    if not are_numbers or count not in (None, len(parts)):
        example = "0,0,1" if count is None else "20,10"
        raise NgramError(f"{option} {given}: expected numbers with commas, such as {example}.")
    return [float(part) for part in parts]


def _size(given: str) -> int:
    if not (found := re.fullmatch(r"(\d{0,15}\.?\d{1,15}) *([MG]?)I?B?", given.upper())):
        raise NgramError(f"--memory {given}: expected a size such as 800M or 4G.")
    return int(float(found[1]) * (1e9 if found[2] == "G" else 1e6))


def _word_list(path: Path, encoding: str) -> frozenset[str]:
    from ngram_tui.storage.files.decoding import read_text
    from ngram_tui.text.letters import lower
    from ngram_tui.text.tokens import is_word, split

    return frozenset(map(lower, filter(is_word, split(read_text(path, encoding)))))


def _blocked(path: Path, encoding: str) -> frozenset[str]:
    from ngram_tui.storage.files.decoding import read_text
    from ngram_tui.text.forms import inflections

    entries = {*_word_list(path, encoding), *read_text(path, encoding).split()}
    return frozenset(
        form for entry in entries if any(map(str.isalnum, entry)) for form in inflections(entry)
    )


def typed_options(context: typer.Context, recorded: dict[str, Any]) -> dict[str, Any]:
    """What is given now counts before what was recorded, and that before the defaults."""
    typed = {name: value for name, value in context.params.items() if name not in _NOT_OF_TRAINING}
    given = {
        name
        for name in typed
        if getattr(context.get_parameter_source(name), "name", "") != "DEFAULT"
    }
    if given.isdisjoint(_WORD_LISTS):
        given.discard("encoding")  # it is then meant for the new sources alone
    typed |= {name: recorded[name] for name in typed.keys() & recorded.keys() - given}
    return typed | {name: str(Path(typed[name]).absolute()) for name in _WORD_LISTS if typed[name]}


def train_options(typed: dict[str, Any]) -> TrainOptions:
    if typed["raw"] and typed["characters"]:
        raise NgramError("--raw and --characters are different models. Choose one.")
    prune, dictionary, block = typed["prune"], typed["dictionary"], typed["block"]
    shares = _numbers("--held-out", typed["held_out"], 2) if typed["held_out"] else None
    return TrainOptions(
        order=typed["order"],
        prune=tuple(map(int, _numbers("--prune", prune))) if prune else None,
        unit="raw" if typed["raw"] else "characters" if typed["characters"] else "words",
        punctuation=not typed["no_punctuation"],
        plain=typed["plain"],
        all_patterns=typed["all_patterns"],
        min_count=typed["min_count"],
        max_words=typed["max_words"],
        dictionary=_word_list(Path(dictionary), typed["encoding"]) if dictionary else None,
        blocked=_blocked(Path(block), typed["encoding"]) if block else frozenset(),
        sample=typed["sample"],
        seed=typed["seed"],
        held_out=(shares[0] / 100, shares[1] / 100) if shares else None,
        language=shared.one_language(typed["language"]),
        memory=_size(typed["memory"]),
        threads=typed["threads"] or TrainOptions().threads,
    )
