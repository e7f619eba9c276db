"""How slow work reports its progress to its caller."""

from collections.abc import Callable

# It is given the name of the stage, and the share that is done, from 0 to 1, or None if unknown.
Report = Callable[[str, float | None], None]


def silent(stage: str, done: float | None) -> None:
    """A `Report` that shows nothing."""
