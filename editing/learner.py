"""Learns what the writer changes in one document, at each save."""

from contextlib import closing
from itertools import chain
from pathlib import Path

from ngram_tui.predictor.personal.model import Personal
from ngram_tui.storage.files import locations
from ngram_tui.text.paragraphs import Wrapping


class Learner:
    def __init__(self, path: Path | None, lines: list[str]) -> None:
        self._path, self._lines = path, lines

    def saved(self, path: Path, lines: list[str]) -> None:
        wrapping = Wrapping.of(lines)
        now, before = ([*chain(*wrapping.paragraphs([each]))] for each in (lines, self._lines))
        renamed_from = str(self._path.resolve()) if self._path else ""
        with closing(Personal(locations.personal_model())) as personal:
            personal.learn(str(path.resolve()), now, before, renamed_from)
        self._path, self._lines = path, lines
