"""Runs the installed editor in a real pseudo-terminal."""

import os
import select
import subprocess
import time
from contextlib import contextmanager

import pyte

from tests.helpers import BIN


class Terminal:
    def __init__(self, handle, process):
        self._handle, self.process = handle, process
        self._screen = pyte.Screen(100, 30)
        self._stream = pyte.ByteStream(self._screen)

    def send(self, keys):
        os.write(self._handle, keys.encode())

    def wait_until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, "\n".join(self._screen.display)
            if select.select([self._handle], [], [], 0.05)[0]:
                self._stream.feed(os.read(self._handle, 1 << 16))

    def wait_for(self, text):
        self.wait_until(lambda: text in "\n".join(self._screen.display))

    def press_for(self, keys, text):
        self.send(keys)
        self.wait_for(text)


@contextmanager
def terminal(*arguments, folder=BIN):
    ours, theirs = os.openpty()
    environment = os.environ | {"TERM": "xterm-256color", "COLUMNS": "100", "LINES": "30"}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with subprocess.Popen(
        [folder / "ngram-tui", *arguments], env=environment, **streams
    ) as process:
        try:
            opened = Terminal(ours, process)
            opened.wait_for("keys saved")
            yield opened
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)
