"""Runs the installed editor in a real pseudo-terminal."""

import os
import select
import signal
import subprocess
import termios
import time
from contextlib import contextmanager

import pyte

from tests.helpers import BIN


class Terminal:
    def __init__(self, handle, process):
        self._handle, self.process = handle, process
        self.output = b""
        self._screen = pyte.Screen(100, 30)
        self._stream = pyte.ByteStream(self._screen)

    def send(self, keys):
        os.write(self._handle, keys if isinstance(keys, bytes) else keys.encode())

    def wait_until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, "\n".join(self._screen.display)
            if select.select([self._handle], [], [], 0.05)[0]:
                self._read()

    def read_for(self, seconds):
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            if select.select([self._handle], [], [], left)[0]:
                self._read()

    def _read(self):
        data = os.read(self._handle, 1 << 16)
        self.output += data
        self._stream.feed(data)

    def wait_for_exit(self):
        self.wait_until(lambda: self.process.poll() is not None)
        while select.select([self._handle], [], [], 0)[0]:
            self._read()
        return self.process.returncode

    @property
    def is_raw(self):
        return not termios.tcgetattr(self._handle)[3] & termios.ICANON

    def hang_up(self):
        with open(os.devnull) as nothing:  # noqa: PTH123
            os.dup2(nothing.fileno(), self._handle)

    def shows(self, text):
        return text in "\n".join(self._screen.display)

    def wait_for(self, text):
        self.wait_until(lambda: self.shows(text))

    def press_for(self, keys, text):
        self.send(keys)
        self.wait_for(text)


def _heed_signals():
    """A test run in the background, or under nohup, would pass on that it ignores them."""
    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT):
        signal.signal(number, signal.SIG_DFL)


@contextmanager
def terminal(*arguments, folder=BIN, ready="keys saved"):
    ours, theirs = os.openpty()
    environment = os.environ | {"TERM": "xterm-256color", "COLUMNS": "100", "LINES": "30"}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with subprocess.Popen(
        [folder / "ngram-tui", *arguments], env=environment, preexec_fn=_heed_signals, **streams
    ) as process:
        try:
            opened = Terminal(ours, process)
            opened.wait_for(ready)
            yield opened
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)
