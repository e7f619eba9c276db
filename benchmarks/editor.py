"""The editor's start-up and key-to-screen time, and how soon each other screen appears."""

import os
import statistics
import sys

from benchmarks.bench import timed
from tests.terminal import terminal

_ROUNDS = 3


def keys(bench):
    yield "Median of three, ms", "Start", "× bare", "Key to still screen, p50", "p95", "× bare"
    model = bench.models()["SwiftKey"]
    large = bench.text("large.txt", bench.prose(1_000_000))
    paragraph = bench.text("paragraph.txt", bench.prose(10_000).replace("\n", " "))
    commands = {
        "bare `TextArea`, empty": [sys.executable, bench.yardstick / "bare_editor.py"],
        "SwiftKey, empty": ["ngram-tui", *model],
        "SwiftKey, 1 MB": ["ngram-tui", large, *model],
        "SwiftKey, 10 KB paragraph": ["ngram-tui", paragraph, *model],
        "starter, empty": ["ngram-tui"],
    }
    # Naming a model makes the editor remember it, but keystroke.py gives each run its own home.
    rounds = [[bench.keystroke(*command) for command in commands.values()] for _ in range(_ROUNDS)]
    medians = [
        [statistics.median(run[key] for run in runs) for key in ("start", "still_p50", "still_p95")]
        for runs in zip(*rounds, strict=True)
    ]
    for name, (start, p50, p95) in zip(commands, medians, strict=True):
        yield (
            name,
            f"{start:.0f}",
            f"{start / medians[0][0]:.2f}",
            p50,
            p95,
            f"{p95 / medians[0][2]:.2f}",
        )


def screens(bench):
    models = bench.models()
    yield "Seconds until shown", *models
    steps = [
        ("help", "\x1bOP", "Take the marked"),
        ("", "q", "keys saved"),
        ("find", "\x06", "Replace with"),
        ("benchmark, first figures", "\x1b[20~", "kneser-ney "),
        ("charts", "2", "Top-3 by order"),
        ("word by word", "3", "came first after"),
        ("corpus analysis", "4", "Zipf"),
    ]
    document, home, columns = (
        bench.text("page.txt", bench.prose(9000)[3000:]),
        os.environ["NGRAM_HOME"],
        [],
    )
    for options in models.values():
        os.environ["NGRAM_HOME"] = str(bench.new_home())
        with terminal(document, *options) as editor:
            columns.append([timed(editor.press_for, keys, text) for _, keys, text in steps])
    os.environ["NGRAM_HOME"] = home
    for (name, _, _), seconds in zip(steps, zip(*columns, strict=True), strict=True):
        if name:
            yield name, *(f"{each:.2f}" for each in seconds)
