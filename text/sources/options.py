"""What can be chosen about reading text."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReadOptions:
    encoding: str = "utf-8"
    replace_bad_bytes: bool = False
    include: tuple[str, ...] = ()
    column: str | None = None
    wrapped: bool | None = None  # whether lines are hard-wrapped; None looks at each file
    verbatim: bool = False  # every line counts as it is, even a blank one
    senders: tuple[str, ...] = ()  # whose messages to read; by default everyone's
