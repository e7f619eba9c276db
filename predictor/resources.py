"""Finds and opens what predictors draw on. Those made from one another share it."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from ngram_tui.predictor.filter import Filter
from ngram_tui.predictor.model import Model
from ngram_tui.predictor.personal.model import Personal
from ngram_tui.predictor.starter import ensure_starter
from ngram_tui.progress import Report, silent
from ngram_tui.storage.files import locations


@dataclass(frozen=True)
class Options:
    starter: bool = True
    personal: bool = True  # forgotten words stay hidden either way
    allow_profanity: bool = False
    laplace_k: float = 1


class Resources:
    def __init__(self, model: Path | None, options: Options, report: Report = silent) -> None:
        """None stands for the starter. `report` hears of it being built."""
        self.options, self._report = options, report
        self.model = Model(model or ensure_starter(report))
        self.personal = Personal(locations.personal_model())
        self.filter = Filter(self.model, self.personal, options.allow_profanity)

    @cached_property
    def starter(self) -> Model:
        return Model(ensure_starter(self._report))

    def allow_profanity(self, is_allowed: bool) -> None:
        self.options = replace(self.options, allow_profanity=is_allowed)
        self.filter.allow_profanity(is_allowed)

    def close(self) -> None:
        for opened in (self.model, self.personal, vars(self).get("starter")):
            if opened:
                opened.close()
