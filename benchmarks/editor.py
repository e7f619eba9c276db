"""The editor's start-up and key-to-screen time, and how soon each other screen appears."""

import os
import statistics
import sys
from itertools import islice
from unittest.mock import patch

from benchmarks import bare_editor, large_texts
from benchmarks.bench import timed
from benchmarks.keystroke import SENTENCE, keystroke
from tests.terminal import terminal

_BASELINE_ROWS = 5  # opening, replacing and undoing; version 0.1.0 has no `+LINE` for the rest


def keys(bench):
    yield (
        "Milliseconds",
        "Start",
        "× bare",
        "Key to screen, p95",
        "× bare",
        "To still screen, p50",
        "p95",
        "× bare",
    )
    editor = ["ngram-tui", *bench.models()["SwiftKey"]]
    paragraph = bench.text("paragraph.txt", bench.prose(10_000).replace("\n", " "))

    def measure(command):
        # One start is too noisy a measure, so two more are timed, each with a single key.
        runs = [keystroke(bench.command_line(command), " ") for _ in range(bench.size(2, 0))]
        runs.append(
            keystroke(bench.command_line(command), SENTENCE[: bench.size(len(SENTENCE), 3)])
        )
        return runs[-1] | {"start": statistics.median(run["start"] for run in runs)}

    def row(name, found):
        start, drawn, still = (
            (found[key], f"{found[key] / bare[key]:.1f}")
            for key in ("start", "drawn_p95", "still_p95")
        )
        return name, *start, *drawn, found["still_p50"], *still

    bare = measure([sys.executable, bare_editor.__file__])
    yield row("Bare `TextArea`, empty", bare)
    yield row("Empty", measure(editor))
    yield row("A paragraph of 10 KB", measure([*editor, paragraph]))
    with bench.optional(), bench.with_transformer():
        yield row("Empty, with the transformer", measure(editor))


def screens(bench):
    models = bench.models()
    yield "Seconds until shown", *models
    steps = [
        ("help", "\x1bOP", "Take the marked"),
        ("", "q", "keys saved"),
        ("find", "\x06", "Replace with"),
        ("benchmark, first figures", "\x1b[20~", "katz "),
        ("charts", "2", "Top-3 by order"),
        ("word by word", "3", "came first after"),
        ("corpus analysis", "4", "Zipf"),
    ]
    document, columns = bench.text("page.txt", bench.prose(9000)[3000:]), []
    for options in models.values():
        with bench.using_home(bench.new_home()), terminal(document, *options) as editor:
            columns.append([timed(editor.press_for, keys, text) for _, keys, text in steps])
    for (name, _, _), seconds in zip(steps, zip(*columns, strict=True), strict=True):
        if name:
            yield name, *(f"{each:.2f}" for each in seconds)


def large(bench):
    yield from large_texts.sizes(bench)
    if baseline := bench.baseline:
        with patch.dict(os.environ, baseline.environment()):
            for name, *cells in islice(large_texts.sizes(baseline), 1, 1 + _BASELINE_ROWS):
                yield f"baseline: {name}", *cells
