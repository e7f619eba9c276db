"""A thread that does chores in order, so that no key waits for the disk."""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Lock

from ngram_tui.errors import NgramError
from ngram_tui.notices import tell

_BRIEF_TURN_SECONDS = 0.0001
_earlier_intervals: list[float] = []  # one for each running chore; the first is the usual one
_interval_lock = Lock()


@contextmanager
def brief_turns() -> Iterator[None]:
    """Make threads take turns quickly, for as long as any chore is running.

    A key lets go of the interpreter's lock dozens of times, and by default a busy thread may then
    keep it for 5 ms each time. That slows the keys that are pressed while a long text is learned.
    """
    with _interval_lock:
        _earlier_intervals.append(sys.getswitchinterval())
        sys.setswitchinterval(_BRIEF_TURN_SECONDS)
    try:
        yield
    finally:
        with _interval_lock:
            sys.setswitchinterval(_earlier_intervals.pop())


class Background:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)
        self._told: set[str] = set()

    def later(self, chore: Callable[..., object], *arguments: object) -> None:
        """If the chore fails, the writer is told, but only once for each message."""

        def attempt() -> None:
            try:
                with brief_turns():
                    chore(*arguments)
            except Exception as error:
                message = str(error) if isinstance(error, NgramError | OSError) else repr(error)
                if message not in self._told:
                    self._told.add(message)
                    tell(message, is_fault=True)

        self._thread.submit(attempt)

    def wait(self) -> None:
        """Return once all chores that were given so far are done."""
        self._thread.submit(int).result()
