"""Large files and huge lines, through the editor in a pseudo-terminal."""

import statistics
import time
from contextlib import contextmanager

from benchmarks.bench import timed
from benchmarks.running import resident_megabytes
from tests.terminal import terminal

_MILLION = 1_000_000
_LARGEST = 9_900_000  # characters, to stay under the 10 MB that version 0.1.0 can open
_STARTS = 5
_SENTENCES = 5  # typed before the first reading of memory, and again before the second
_UNDO, _REDO, _BACKSPACE = "\x1a", "\x19", "\x7f"
_UP, _DOWN, _RIGHT, _LEFT = (f"\x1b[{letter}" for letter in "ABCD")
_SENTENCE = "so it was that we came to the house on the hill at last again "
_TO_CYRILLIC = {code: code - ord("a") + ord("а") for code in range(ord("a"), ord("z") + 1)}
_TO_HAN = {code: 0x4E00 + code for code in range(ord(" "), ord("z") + 1)}


@contextmanager
def _editor(bench, text, *options):
    """Start the editor in a new home, since a killed editor leaves a recovery copy."""
    path = bench.text("large.txt", text)
    with bench.using_home(bench.new_home()):
        began = time.perf_counter()
        with terminal(path, *options, folder=bench.bin) as editor:
            editor.press_for("§", "§")
            yield editor, time.perf_counter() - began


def _first_key(bench, text):
    with _editor(bench, text) as (_, seconds):
        return seconds


def _answer(editor, key):
    """Press a key, and return the seconds until the screen begins to change. Let it settle."""
    size = len(editor.output)
    editor.send(key)
    seconds = timed(editor.wait_until, lambda: len(editor.output) > size)
    rested = time.monotonic() + 0.01
    editor.wait_until(lambda: time.monotonic() > rested)
    return seconds


def _close_find(editor):
    editor.send("\x1b")
    editor.wait_until(lambda: not editor.shows("Esc close"))


def _opening(bench):
    texts = {"empty": "", "1 MB": bench.prose(_MILLION), "10 MB": bench.prose(_LARGEST)}
    rounds = [[_first_key(bench, text) for text in texts.values()] for _ in range(_STARTS)]
    medians = list(map(statistics.median, zip(*rounds, strict=True)))
    for name, seconds in zip(texts, medians, strict=True):
        yield f"first key, {name}", f"{seconds:.2f} s", f"{seconds / medians[0]:.2f} × empty"


def _whole_text(bench):
    with _editor(bench, bench.prose(_LARGEST) + " the ") as (editor, _):
        editor.press_for("\x06", "Replace with")
        editor.press_for("the\t¶¶", "¶¶")
        seconds = timed(editor.press_for, "\x0c", "¶¶ §")
        yield "replace all “the” in 10 MB", f"{seconds:.2f} s", ""
        _close_find(editor)
        for name, key, is_replaced in ("undo it", _UNDO, False), ("redo it", _REDO, True):
            editor.send(key)
            seconds = timed(editor.wait_until, lambda is_=is_replaced: editor.shows("¶¶") == is_)
            yield name, f"{seconds:.2f} s", ""


def _long_lines(bench):
    prose = bench.prose(_MILLION).replace("\n", " ")
    for place, script, table, bytes_a_letter in (
        ("end", "English", {}, 1),
        ("middle", "English", {}, 1),
        ("start", "English", {}, 1),
        ("end", "Cyrillic", _TO_CYRILLIC, 2),
        ("start", "Chinese", _TO_HAN, 3),
    ):
        line = prose[: len(prose) // bytes_a_letter].translate(table)
        line = f"{line[: len(line) // 2]} ¶ {line[len(line) // 2 :]}"
        first = _SENTENCE.translate(table) * bench.size(_SENTENCES, 1)
        second = [*first, *[_LEFT, _UP, _DOWN, _BACKSPACE, _UNDO] * 3]
        with _editor(bench, line, *["+1"] * (place == "start")) as (editor, _):
            if place == "middle":
                editor.press_for("\x06", "Replace with")
                editor.send("¶")
                editor.wait_until(lambda: not editor.shows("§"))
                _close_find(editor)
                _answer(editor, _RIGHT)
            seconds = [_answer(editor, key) for key in first]
            before = resident_megabytes(editor.process.pid)  # by now the model's caches have filled
            seconds += [_answer(editor, key) for key in second]
            kept = max(resident_megabytes(editor.process.pid) - before, 0) / len(second)
        cuts = [f"{1000 * cut:.0f}" for cut in statistics.quantiles(seconds, n=20)]
        name = f"a key at the {place} of a 1 MB line, {script}"
        yield name, f"{cuts[9]} / {cuts[18]} ms", f"{kept:.2f} MB a key kept"


def sizes(bench):
    yield "With the starter", "Time (p50 / p95 for keys)", ""
    yield from _opening(bench)
    yield from _whole_text(bench)
    yield from _long_lines(bench)
