"""Finds and opens what predictors draw on. Those made from one another share it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from ngram_tui.notices import tell
from ngram_tui.predictor.filter import Filter
from ngram_tui.predictor.models.languages import starter_language
from ngram_tui.predictor.models.model import Model
from ngram_tui.predictor.models.starter import ensure_starter
from ngram_tui.predictor.neural import installation
from ngram_tui.predictor.neural.background import BackgroundTransformer
from ngram_tui.predictor.neural.transformer import Transformer
from ngram_tui.predictor.personal.model import Personal
from ngram_tui.progress import Report, silent
from ngram_tui.storage.files import locations
from ngram_tui.text.language import ENGLISH, LANGUAGES, codes_in

_SURE_OF_LANGUAGE = 20_000  # words in a corpus; less is names and notes, which help in any language


@dataclass(frozen=True)
class Options:
    starter: bool = True
    personal: bool = True  # forgotten words stay hidden either way
    allow_profanity: bool = False
    laplace_k: float = 1
    neural: bool = True  # if a transformer is installed
    waits: bool = True  # for the transformer, so that answers are repeatable
    language: str = ""  # such as "de" or "en,de"; by default the model's


class Resources:
    """Those of one language. The first language's hold any others."""

    def __init__(
        self,
        model: Path | None,
        options: Options,
        report: Report = silent,
        first: "Resources | None" = None,
    ) -> None:
        """None stands for the starter. `report` hears of it being built."""
        self.chosen, self.options, self._report = model, options, report
        self._code, *other_codes = codes_in(options.language) or [""]
        self._starters: dict[str, Model] = {}
        self.model = self._main_model(is_alone=not (first or other_codes))
        self.language = LANGUAGES.get(self._code, self.model.language)
        self.personal: Personal = first.personal if first else Personal(locations.personal_model())
        self.filter = Filter(self.model, self.language, self.personal, options.allow_profanity)
        self._transformer: Transformer | None = None
        self.on_late_answer: Callable[[], object] = (  # called on another thread
            lambda: first and first.on_late_answer()
        )
        self.by_language = [self] + [
            Resources(model, replace(options, language=code), report, self) for code in other_codes
        ]

    def _main_model(self, is_alone: bool) -> Model:
        """The chosen one, unless it is plainly of another language."""
        if self.chosen:
            model = Model(self.chosen)
            is_sure = model.info.stored or model.info.words >= _SURE_OF_LANGUAGE
            if self._code in ("", model.language.code) or not is_sure:
                return model
            model.close()
            if is_alone and not model.info.starter:
                wanted = LANGUAGES[self._code].name
                tell(f"{self.chosen} is {model.language.name}, so {wanted} does without it.", True)
        return self._starter_of(self._code or ENGLISH.code)

    def _starter_of(self, code: str) -> Model:
        if code not in self._starters:
            self._starters[code] = Model(ensure_starter(self._report, code))
        return self._starters[code]

    @cached_property
    def starter(self) -> Model | None:
        """The one that goes with a trained model."""
        code = self._code or starter_language(self.model, lambda: self._starter_of(ENGLISH.code))
        return self._starter_of(code) if code else None

    @property
    def general_model(self) -> Model:
        """The one that best tells whether a word is of this language."""
        return self.model if self.model.info.stored else self.starter or self.model

    def has_beginning(self, prefix: str) -> bool:
        return any(
            each.file.starting_with(prefix) or not each.info.fold_case or each.accented(prefix)
            for each in (self.model, *self._starters.values())
        )

    def transformer(self) -> Transformer | None:
        if not self._transformer and self.options.neural and installation.is_installed():
            self._transformer = Transformer() if self.options.waits else BackgroundTransformer()
            self._transformer.on_answer = lambda: self.on_late_answer()
        return self._transformer

    @property
    def has_transformer(self) -> bool:
        return any(
            each._transformer and not each._transformer.is_closed for each in self.by_language
        )

    def use_transformer(self, is_wanted: bool) -> None:
        """For predictors made after this. It is started afresh, so a new install is taken up."""
        for each in self.by_language:
            if each._transformer:
                each._transformer.close()
            each.options, each._transformer = replace(each.options, neural=is_wanted), None

    def allow_profanity(self, is_allowed: bool) -> None:
        for each in self.by_language:
            each.options = replace(each.options, allow_profanity=is_allowed)
            each.filter.allow_profanity(is_allowed)

    def close(self) -> None:
        for each in self.by_language:
            for opened in (each.model, each.personal, each._transformer, *each._starters.values()):
                if opened:
                    opened.close()
