"""Chooses the models that serve one language."""

from functools import cached_property

from ngram_tui.predictor.models.languages import starter_language
from ngram_tui.predictor.models.model import Model
from ngram_tui.predictor.opening.options import Options
from ngram_tui.predictor.opening.resources import Resources
from ngram_tui.progress import Report, silent
from ngram_tui.text.language import ENGLISH, LANGUAGES

# A corpus of fewer words is likely to be names and notes, which help in any language.
_SURE_OF_LANGUAGE = 20_000


class LanguageModels:
    """What a method may draw on. The starter is opened only if the method asks for it."""

    def __init__(self, resources: Resources, options: Options, report: Report = silent) -> None:
        """The options name one language at most. `report` hears of a starter being built."""
        self.resources, self.options, self._report = resources, options, report
        self._code = options.language.partition("-")[0]
        self.model = self._main_model()
        self.language = LANGUAGES.get(self._code, self.model.language)

    def _main_model(self) -> Model:
        """The writer's model, unless it is plainly of another language. Otherwise the starter."""
        code = self._code
        if self.options.model:
            model = self.resources.model(self.options.model)
            is_sure = model.info.stored or model.info.words >= _SURE_OF_LANGUAGE
            if code in ("", model.language.code) or not is_sure:
                return model
        return self._starter_of(code or ENGLISH.code)

    def _starter_of(self, code: str) -> Model:
        return self.resources.starter(code, self._report)

    @cached_property
    def starter(self) -> Model | None:
        """The starter that goes with the main model, if any would help it."""
        code = self._code or starter_language(self.model, lambda: self._starter_of(ENGLISH.code))
        return self._starter_of(code) if code else None

    @property
    def general_model(self) -> Model:
        """The model that best tells whether a word is of this language."""
        return self.model if self.model.info.stored else self.starter or self.model
