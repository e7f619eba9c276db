"""What mending a sentence gives."""

from collections.abc import Iterable
from typing import NamedTuple

from ngram_tui.predictor.spelling.sentences import Sentence
from ngram_tui.predictor.suggestion import Change


class Doubt(NamedTuple):
    """A word that is probably not what was meant, or that nothing knows."""

    start: int
    written: str
    alternatives: tuple[str, ...]  # the best first; there may be none

    @property
    def end(self) -> int:
        return self.start + len(self.written)


class Mended(NamedTuple):
    sentence: Sentence
    changes: list[Change]
    doubts: list[Doubt]


def applied(text: str, changes: Iterable[Change], start: int = 0) -> str:
    """The text may be a part that begins at `start`, by the changes' offsets."""
    parts, done = [], 0
    for change in changes:
        parts += [text[done : change.start - start], change.proposed]
        done = change.end - start
    return "".join([*parts, text[done:]])
