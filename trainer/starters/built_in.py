"""Trains the demo model, and copies the starter to where the user asks."""

import re
import shutil
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ngram_tui.predictor.models.starter import ensure_starter
from ngram_tui.progress import Report, silent
from ngram_tui.storage.files import locations
from ngram_tui.storage.files.atomic import replacing
from ngram_tui.storage.model.file import read_info
from ngram_tui.storage.model.writer import SCRATCH_SUFFIX, unwritable
from ngram_tui.trainer.options import TrainOptions

DEMO_NOTE = "The starter has no counts, so this is the demo model, made from Python's help."
_DEMO_SPLIT = (0.2, 0.1)
_DEMO_BUILD = 1  # raise it when training changes


def _demo_paragraphs() -> Iterator[tuple[int, list[str]]]:
    """Yield the prose of Python's help topics, without code, tables or repeats."""
    from pydoc_data.topics import topics

    blocks = (block for topic in topics.values() for block in re.split(r"\n\s*\n", topic))
    prose = (
        " ".join(block.replace('"', "").replace("*", "").split())
        for block in blocks
        if not re.search(r">>>|::=|[-=*~^]{4}| = |^\s*\|", block) and len(block.split()) > 7
    )
    yield 0, list(dict.fromkeys(prose))


def train_demo(target: Path, options: TrainOptions, report: Report) -> None:
    from ngram_tui.trainer.training import train

    options = replace(
        options,
        held_out=options.held_out or _DEMO_SPLIT,
        all_patterns=options.all_patterns or options.blends,
    )
    train(target, ["pydoc_data.topics"], _demo_paragraphs(), options, report)


def copy_starter(target: Path, report: Report) -> None:
    source = ensure_starter(report)
    try:
        with replacing(target, SCRATCH_SUFFIX) as scratch:
            shutil.copyfile(source, scratch)
    except OSError as error:
        raise unwritable(target, error) from error


def ensure_demo(report: Report = silent) -> Path:
    path = locations.demo_model()
    if not (info := read_info(path)) or info.build < _DEMO_BUILD:
        locations.make_private_folder(path.parent)
        train_demo(path, TrainOptions(build=_DEMO_BUILD), report)
    return path
