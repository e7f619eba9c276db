"""Ways to make models and run commands."""

import gc
import io
import logging
import random
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing
from importlib import import_module
from itertools import product
from pathlib import Path

import pytest

from ngram_tui.predictor.personal.model import Personal
from ngram_tui.storage.files import locations
from ngram_tui.text.sources.options import ReadOptions
from ngram_tui.text.sources.reader import Reader
from ngram_tui.trainer.options import TrainOptions
from ngram_tui.trainer.training import train

BIN = Path(sys.executable).parent
_MODULES = {"ngram-tui": "edit", "ngram-train": "train", "ngram-model": "model"}


def train_on(path, text, **options):
    train(path, ["text"], [(0, text.splitlines())], TrainOptions(**options))
    return path


def read(*sources, **options):
    """The paragraphs that the trainer gets from some sources."""
    reader = Reader(list(map(str, sources)), ReadOptions(**options), lambda *_: None)
    return [paragraph for _, batch in reader.paragraphs() for paragraph in batch]


def random_text(seed, lines=400, vocabulary=150):
    """Zipf-like text, in which some contexts have enough followers for a shortlist."""
    chooser = random.Random(seed)
    words = ["".join(letters) for size in (2, 3, 5) for letters in product("bcdkm", repeat=size)]
    words = [*chooser.sample(words, vocabulary), ",", "."]
    weights = [1 / rank for rank in range(1, vocabulary + 1)] + [0.2, 0.2]
    return "\n".join(
        " ".join(chooser.choices(words, weights, k=chooser.randint(1, 14))) for _ in range(lines)
    )


def words(suggestions):
    return [suggestion.word for suggestion in suggestions]


def query(path, sql, *parameters):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql, parameters).fetchall()


def contents(path):
    """Every row of a model but the names of its sources."""
    tables = query(
        path, "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'sources'"
    )
    return {name: query(path, f"SELECT * FROM {name}") for (name,) in tables}


def run(command, *arguments, status=0, input="", **process_options):
    """What a command prints, or if it is meant to fail, its errors.

    It runs in this process, which spares its imports, unless there are options for a process.
    """
    if process_options or command not in _MODULES:
        done = subprocess.run(
            [BIN / command, *map(str, arguments)],
            capture_output=True,
            text=True,
            timeout=120,
            **({} if "stdin" in process_options else {"input": input}),
            **process_options,
        )
        ended, printed, errors = done.returncode, done.stdout, done.stderr
    else:
        ended, printed, errors = _run_here(command, list(map(str, arguments)), input)
    assert ended == status, errors
    return printed if status == 0 else errors


def _run_here(command, arguments, input):
    main = import_module(f"ngram_tui.cli.{_MODULES[command]}").main
    streams = {
        name: io.TextIOWrapper(io.BytesIO(input.encode() * (name == "stdin")), "utf-8")
        for name in ("stdin", "stdout", "stderr")
    }
    streams["stderr"].reconfigure(errors="backslashreplace")
    logger, status = logging.getLogger("ngram_tui"), 0
    with pytest.MonkeyPatch.context() as patch:
        for name, stream in streams.items():
            patch.setattr(sys, name, stream)
        patch.setattr(sys, "argv", [command, *arguments])
        patch.setattr(sys.modules["__main__"], "__package__", None, raising=False)
        patch.setattr(gc, "freeze", lambda: None)  # that is only for a process about to end
        patch.setattr(logger, "propagate", False)  # so that warnings reach stderr, and not pytest
        patch.setattr(logger, "handlers", [])
        try:
            main()
        except SystemExit as end:
            status = end.code or 0
        if isinstance(status, str):  # as Python does on its way out
            print(status, file=sys.stderr)
            status = 1
    for name in ("stdout", "stderr"):
        streams[name].seek(0)
    return status, streams["stdout"].read(), streams["stderr"].read()


def refused(command, *arguments, **options):
    """The one line with which a command fails."""
    [line] = run(command, *arguments, status=1, **options).splitlines()
    return line


def learned():
    """The personal model's words."""
    with closing(Personal(locations.personal_model())) as personal:
        personal.refresh()
        return Counter(dict(personal.words()))
