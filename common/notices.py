"""Messages for the user that do not stop the work. If nothing listens, they are logged."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ngram_tui.printable import printable

Listener = Callable[[str, bool], object]  # may be called on any thread

_listeners: list[Listener] = []


def tell(message: str, is_fault: bool = False) -> None:
    if _listeners:
        _listeners[-1](printable(message), is_fault)
    else:
        import logging

        level = logging.WARNING if is_fault else logging.INFO
        logging.getLogger("ngram_tui").log(level, "%s", printable(message))


@contextmanager
def heard_by(listener: Listener) -> Iterator[None]:
    """Send every notice to this listener until the block ends."""
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.remove(listener)
