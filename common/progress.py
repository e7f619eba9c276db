"""How slow work tells its caller where it is."""

from collections.abc import Callable

# The name of the stage, and how much of it is done, from 0 to 1, if that is known.
Report = Callable[[str, float | None], None]


def silent(stage: str, done: float | None) -> None:
    """A report that nobody watches."""
