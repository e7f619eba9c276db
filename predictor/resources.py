"""Finds and opens what predictors draw on. Those made from one another share it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from ngram_tui.predictor.filter import Filter
from ngram_tui.predictor.model import Model
from ngram_tui.predictor.neural import installation
from ngram_tui.predictor.neural.background import BackgroundTransformer
from ngram_tui.predictor.neural.transformer import Transformer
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
    neural: bool = True  # if a transformer is installed
    waits: bool = True  # for the transformer, so that answers are repeatable


class Resources:
    def __init__(self, model: Path | None, options: Options, report: Report = silent) -> None:
        """None stands for the starter. `report` hears of it being built."""
        self.options, self._report = options, report
        self.model = Model(model or ensure_starter(report))
        self.personal = Personal(locations.personal_model())
        self.filter = Filter(self.model, self.personal, options.allow_profanity)
        self._transformer: Transformer | None = None
        self.on_late_answer: Callable[[], object] = lambda: None  # called on another thread

    @cached_property
    def starter(self) -> Model:
        return Model(ensure_starter(self._report))

    def transformer(self) -> Transformer | None:
        if not self._transformer and self.options.neural and installation.is_installed():
            self._transformer = Transformer() if self.options.waits else BackgroundTransformer()
            self._transformer.on_answer = lambda: self.on_late_answer()
        return self._transformer

    @property
    def has_transformer(self) -> bool:
        return bool(self._transformer and not self._transformer.is_closed)

    def use_transformer(self, is_wanted: bool) -> None:
        """For predictors made after this. It is started afresh, so a new install is taken up."""
        if self._transformer:
            self._transformer.close()
        self.options, self._transformer = replace(self.options, neural=is_wanted), None

    def allow_profanity(self, is_allowed: bool) -> None:
        self.options = replace(self.options, allow_profanity=is_allowed)
        self.filter.allow_profanity(is_allowed)

    def close(self) -> None:
        for opened in (self.model, self.personal, self._transformer, vars(self).get("starter")):
            if opened:
                opened.close()
