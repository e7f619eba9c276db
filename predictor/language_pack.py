"""All that a predictor needs for one language, and how a writer's options lead to it."""

from dataclasses import dataclass, replace
from functools import cached_property

from ngram_tui.notices import tell
from ngram_tui.predictor.blend.blend import Blend
from ngram_tui.predictor.harm.filter import Filter
from ngram_tui.predictor.methods.base import Method
from ngram_tui.predictor.models.model import Model
from ngram_tui.predictor.opening.language_models import LanguageModels
from ngram_tui.predictor.opening.options import Options
from ngram_tui.predictor.opening.resources import Resources
from ngram_tui.predictor.registry import method_named, open_method
from ngram_tui.predictor.spelling.corrector import Corrector
from ngram_tui.progress import Report
from ngram_tui.text.language import ENGLISH, Language, codes_in, variety_in


@dataclass(frozen=True)
class LanguagePack:
    """Writers whose options agree share the filter and the method, and so their caches."""

    language: Language
    model: Model
    general_model: Model  # judges whether text is in this language, if the writer has several
    filter: Filter
    method: Method

    @cached_property
    def corrector(self) -> Corrector | None:
        """Only the blend corrects. The other methods are there to be studied as they are."""
        return self.method.corrector if isinstance(self.method, Blend) else None


def open_packs(
    resources: Resources, options: Options, report: Report, insists_on_method: bool
) -> list[LanguagePack]:
    """A pack for each language. One whose model cannot serve the method gets its default method.

    If no language can serve it and the caller insists on it, that is an error.
    """
    languages = _languages(resources, options, report)
    wanted = method_named(options.method) if options.method else None
    able = [each for each in languages if not (wanted and wanted.obstacle(each.model))]
    if insists_on_method and not able:
        able = languages
    return [
        _pack(each, options.method if each in able else None, len(languages) > 1)
        for each in languages
    ]


def build_starters(options: Options, report: Report) -> None:
    """Do the slow part of opening. It shares no open file, so it is safe on another thread."""
    with Resources() as resources:
        languages = _languages(resources, options, report)
        if options.starter or len(languages) > 1:
            for each in languages:
                _ = each.general_model


def tell_if_model_is_unused(resources: Resources, options: Options, pack: LanguagePack) -> None:
    chosen = resources.model(options.model) if options.model else pack.model
    if chosen is not pack.model and not chosen.info.starter:
        own, wanted = chosen.language.name, pack.language.name
        tell(f"{options.model} is {own}, so {wanted} does without it.", is_fault=True)


def _languages(resources: Resources, options: Options, report: Report) -> list[LanguageModels]:
    return [
        LanguageModels(resources, replace(options, language=tag), report)
        for code in codes_in(options.language) or [""]
        for tag in [(code == ENGLISH.code and variety_in(options.language)) or code]
    ]


def _pack(models: LanguageModels, method: str | None, is_one_of_several: bool) -> LanguagePack:
    resources, options = models.resources, models.options
    model, language = models.model, models.language
    return LanguagePack(
        language,
        model,
        models.general_model if is_one_of_several else model,
        resources.shared(
            (Filter, model, language.code, options.allow_profanity),
            lambda: Filter(model, language, resources.personal, options.allow_profanity),
        ),
        resources.shared(
            # Profanity is the filter's business and typing the query's, so they change no method.
            (Method, model, replace(options, method=method, allow_profanity=False, typing="")),
            lambda: open_method(models, method, options.order),
        ),
    )
