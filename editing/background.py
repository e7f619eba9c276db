"""A thread that does chores in order, so that no key waits for the disk."""

import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from ngram_tui.errors import NgramError
from ngram_tui.notices import tell

# A key gives up the interpreter's lock dozens of times. By default each costs it 5 ms while a
# chore is running.
_SWITCH_SECONDS = 0.0001


class Background:
    def __init__(self) -> None:
        sys.setswitchinterval(_SWITCH_SECONDS)
        self._thread = ThreadPoolExecutor(1)
        self._told: set[str] = set()

    def later(self, chore: Callable[..., object], *arguments: object) -> None:
        """A fault is told once, however often it comes."""

        def attempt() -> None:
            try:
                chore(*arguments)
            except Exception as error:
                message = str(error) if isinstance(error, NgramError | OSError) else repr(error)
                if message not in self._told:
                    self._told.add(message)
                    tell(message, is_fault=True)

        self._thread.submit(attempt)

    def wait(self) -> None:
        self._thread.submit(int).result()
