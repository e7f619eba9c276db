"""Large files and huge lines, through the editor in a pseudo-terminal."""

import os
import statistics
import subprocess
import time
from contextlib import contextmanager

from benchmarks.bench import timed
from tests.terminal import terminal

_MILLION = 1_000_000
_STARTS = 3
_UNDO, _REDO, _LEFT = "\x1a", "\x19", "\x1b[D"
_SENTENCE = "so it was that we came to the house on the hill at last " * 2
_TO_CYRILLIC = {code: code - ord("a") + ord("а") for code in range(ord("a"), ord("z") + 1)}
_TO_HAN = {code: 0x4E00 + code for code in range(ord(" "), ord("z") + 1)}


@contextmanager
def _editor(bench, text, *options):
    """In a home of its own, since a killed editor leaves a recovery copy."""
    usual, os.environ["NGRAM_HOME"] = os.environ["NGRAM_HOME"], str(bench.new_home())
    path = bench.text("large.txt", text)
    try:
        began = time.perf_counter()
        with terminal(path, *options) as editor:
            editor.press_for("§", "§")
            yield editor, time.perf_counter() - began
    finally:
        os.environ["NGRAM_HOME"] = usual


def _first_key(bench, text):
    with _editor(bench, text) as (_, seconds):
        return seconds


def _answer(editor, key):
    """Seconds until the screen begins to change. Then it is left to finish."""
    size = len(editor.output)
    editor.send(key)
    seconds = timed(editor.wait_until, lambda: len(editor.output) > size)
    rested = time.monotonic() + 0.01
    editor.wait_until(lambda: time.monotonic() > rested)
    return seconds


def _megabytes(editor):
    command = ["ps", "-o", "rss=", "-p", str(editor.process.pid)]
    return int(subprocess.check_output(command)) * 1024 / _MILLION


def _opening(bench):
    texts = {"empty": "", "1 MB": bench.prose(_MILLION), "10 MB": bench.prose(10 * _MILLION)}
    rounds = [[_first_key(bench, text) for text in texts.values()] for _ in range(_STARTS)]
    medians = list(map(statistics.median, zip(*rounds, strict=True)))
    for name, seconds in zip(texts, medians, strict=True):
        yield f"first key, {name}", f"{seconds:.2f} s", f"{seconds / medians[0]:.2f} × empty"


def _whole_text(bench):
    with _editor(bench, bench.prose(10 * _MILLION) + " the ") as (editor, _):
        editor.press_for("\x06", "Replace with")
        editor.press_for("the\t¶¶", "¶¶")
        seconds = timed(editor.press_for, "\x0c", "¶¶ §")
        yield "replace all “the” in 10 MB", f"{seconds:.2f} s", ""
        editor.send("\x1b")
        editor.wait_until(lambda: not editor.shows("Esc close"))
        for name, key, is_replaced in ("undo it", _UNDO, False), ("redo it", _REDO, True):
            editor.send(key)
            seconds = timed(editor.wait_until, lambda is_=is_replaced: editor.shows("¶¶") == is_)
            yield name, f"{seconds:.2f} s", ""


def _long_lines(bench):
    line = bench.prose(_MILLION).replace("\n", " ")
    for name, table, size, options in (
        ("end of a 1 MB line", {}, _MILLION, ()),
        ("its start", {}, _MILLION, ("+1",)),
        ("end of 1 MB of Cyrillic", _TO_CYRILLIC, _MILLION // 2, ()),
        ("start of 1 MB of Chinese", _TO_HAN, _MILLION // 3, ("+1",)),
    ):
        keys = [*_SENTENCE.translate(table), *[_LEFT, "\x7f", _UNDO] * 5]
        with _editor(bench, line[:size].translate(table), *options) as (editor, _):
            before = _megabytes(editor)
            cuts = statistics.quantiles([1000 * _answer(editor, key) for key in keys], n=20)
            kept = (_megabytes(editor) - before) / len(keys)
        yield f"a key, {name}", f"{cuts[9]:.0f} / {cuts[18]:.0f} ms", f"{kept:.2f} MB a key kept"


def sizes(bench):
    yield "With the starter", "Time (p50 / p95 for keys)", ""
    yield from _opening(bench)
    yield from _whole_text(bench)
    yield from _long_lines(bench)
