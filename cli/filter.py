"""Lets the editor stand in a pipe: text comes on standard input, and leaves on standard output."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from ngram_tui.cli.running import say
from ngram_tui.errors import NgramError
from ngram_tui.storage.files.text_file import LARGEST, TextFile, from_bytes

_STREAMS = 0, 1, 2
_NO_TERMINAL = "the editor needs a terminal. For scripts, use `ngram-model predict` or `serve`."


def read_input(encoding: str) -> tuple[TextFile, str]:
    """A terminal has no text to give, so the editor then starts empty."""
    data = b"" if sys.stdin.isatty() else sys.stdin.buffer.read(LARGEST + 1)
    return from_bytes("standard input", data, encoding)


def print_text(file: TextFile, text: str) -> None:
    """A program gets the exact bytes. A terminal gets no control characters."""
    if sys.stdout.isatty():
        say(*text.splitlines())
    else:
        sys.stdout.buffer.write(file.encode(text))


@contextmanager
def on_the_terminal() -> Iterator[None]:
    """For a while, put the terminal in the place of each standard stream that is redirected."""
    with ExitStack() as restoring:
        for stream in (each for each in _STREAMS if not os.isatty(each)):
            try:
                terminal = os.open("/dev/tty", os.O_RDWR)
            except OSError:
                raise NgramError(_NO_TERMINAL) from None
            restoring.callback(os.close, original := os.dup(stream))
            restoring.callback(os.dup2, original, stream)
            os.dup2(terminal, stream)
            os.close(terminal)
        yield
