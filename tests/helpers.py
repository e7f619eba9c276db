"""Ways to make models and run commands."""

import random
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing
from itertools import product
from pathlib import Path

from ngram_tui.predictor.personal.model import Personal
from ngram_tui.storage.files import locations
from ngram_tui.text.sources.options import ReadOptions
from ngram_tui.text.sources.reader import Reader
from ngram_tui.trainer.options import TrainOptions
from ngram_tui.trainer.training import train

BIN = Path(sys.executable).parent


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


def run(command, *arguments, status=0, **options):
    done = subprocess.run(
        [BIN / command, *map(str, arguments)],
        capture_output=True,
        text=True,
        timeout=120,
        **options,
    )
    assert done.returncode == status, done.stderr
    return done.stdout if status == 0 else done.stderr


def refused(command, *arguments, **options):
    """The one line with which a command fails."""
    [line] = run(command, *arguments, status=1, **options).splitlines()
    return line


def learned():
    """The personal model's words."""
    with closing(Personal(locations.personal_model())) as personal:
        personal.refresh()
        return Counter(dict(personal.words()))
