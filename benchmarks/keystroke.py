"""Time a terminal editor from key to screen, from outside, in a 120x40 terminal.

    python -m benchmarks.keystroke -- COMMAND [ARG ...]

Starts COMMAND on a copy of $NGRAM_HOME, types a sentence into it, and kills it
without saving. Prints one JSON object, in milliseconds:
  start          from launch until the first screen is complete
  drawn_p50/p95  from a key until the screen starts to change
  still_p50/p95  from a key until the screen stops changing
For comparison, benchmarks.bare_editor is Textual's own TextArea, with no model or panel.
"""

import fcntl
import json
import os
import pty
import select
import shutil
import struct
import subprocess
import sys
import tempfile
import termios
import time

SENTENCE = " I think that we should talk about the weather before the meeting starts tomorrow."
SCREENFUL_BYTES = 4000


def watch(terminal: int, quiet: float, at_least: int = 1) -> tuple[float, float]:
    """Read until output pauses; return the milliseconds to its first and last byte."""
    began = time.perf_counter()
    arrivals: list[float] = []
    received = 0
    while select.select([terminal], [], [], quiet if received >= at_least else 60)[0]:
        received += len(os.read(terminal, 1 << 16))
        arrivals.append(1000 * (time.perf_counter() - began))
        if arrivals[-1] > 60_000:
            sys.exit("the screen never stops changing")
    if received < at_least:
        sys.exit("the editor drew nothing")
    return arrivals[0], arrivals[-1]


def keystroke(command: list[str], sentence: str = SENTENCE) -> dict[str, float]:
    terminal, editor_end = pty.openpty()
    fcntl.ioctl(editor_end, termios.TIOCSWINSZ, struct.pack("4H", 40, 120, 0, 0))
    home = tempfile.TemporaryDirectory()  # so that no recovered text reaches the next run
    settings = {"TERM": "xterm-256color", "COLUMNS": "120", "LINES": "40", "NGRAM_HOME": home.name}
    if "NGRAM_HOME" in os.environ:
        shutil.copytree(os.environ["NGRAM_HOME"], home.name, symlinks=True, dirs_exist_ok=True)
    editor = subprocess.Popen(
        command,
        stdin=editor_end,
        stdout=editor_end,
        stderr=editor_end,
        env=os.environ | settings,
        start_new_session=True,
    )
    os.close(editor_end)
    try:
        result = {"start": watch(terminal, quiet=0.25, at_least=SCREENFUL_BYTES)[1]}
        timings = []
        for key in sentence:
            os.write(terminal, key.encode())
            timings.append(watch(terminal, quiet=0.15))
    finally:
        editor.kill()
        editor.wait()
        os.close(terminal)
        home.cleanup()
    for name, column in zip(("drawn", "still"), zip(*timings, strict=True), strict=True):
        for percent in (50, 95):
            result[f"{name}_p{percent}"] = sorted(column)[len(column) * percent // 100]
    return {name: round(value, 1) for name, value in result.items()}


if __name__ == "__main__":
    if sys.argv[1:2] != ["--"]:
        sys.exit(__doc__)
    print(json.dumps(keystroke(sys.argv[2:])))
