"""The models that one blend draws on, and how far each is trusted."""

from ngram_tui.predictor.blend.lexicon import Lexicon
from ngram_tui.predictor.blend.patterns import CLASS_PATTERNS
from ngram_tui.predictor.methods.base import NgramMethod
from ngram_tui.predictor.methods.kneser_ney import KneserNey
from ngram_tui.predictor.methods.stored import Stored
from ngram_tui.predictor.opening.language_models import LanguageModels
from ngram_tui.predictor.spelling.corrector import Corrector
from ngram_tui.predictor.spelling.variety import Variety
from ngram_tui.text.keyboards import rows_of
from ngram_tui.text.language import ENGLISH, variety_in

_EVEN_WORDS = 100_000  # a corpus of this size counts as much as the starter
_LEAST_TRAINED_SHARE, _MOST_TRAINED_SHARE = 0.02, 0.8


class BlendModels:
    """A trained model, a starter or both, with the personal model and the transformer if wanted."""

    def __init__(
        self, models: LanguageModels, order: int | None, main: NgramMethod | None = None
    ) -> None:
        """`main` is the method for the main model, if it is not to be the usual one."""
        model, options = models.model, models.options
        self.personal = models.resources.personal if options.personal else None
        self.trained: NgramMethod | None = None
        self.starter: NgramMethod | None = None  # an imported model takes the starter's place
        self.main: NgramMethod
        if model.info.stored:
            self.main = self.starter = main or Stored(model, order)
            self.trained_share = 0.0
        else:
            self.main = self.trained = main or KneserNey(model, order)
            self.trained_share = 1.0
            if options.starter and models.starter:
                self.starter = Stored(models.starter)
                share = model.info.words / (model.info.words + _EVEN_WORDS)
                self.trained_share = min(max(share, _LEAST_TRAINED_SHARE), _MOST_TRAINED_SHARE)
        shares = (self.trained_share, self.trained), (1 - self.trained_share, self.starter)
        self.weighted = [(share, each) for share, each in shares if each]
        self.weightiest = max(self.weighted, key=lambda each: each[0])[1]
        self.present = [each.model for _, each in self.weighted]
        keyboard = rows_of(options.keyboard, models.language)
        starter = self.starter.model if self.starter else None
        self.variety = Variety(starter, variety_in(options.language), self.personal)
        self.corrector = Corrector(
            self.weighted, models.language, keyboard, self.personal, self.variety
        )
        self.lexicon = Lexicon(self.trained, self.starter)
        # Skip patterns, classes and topics are trained together, or not at all.
        self.with_traits = model if model.file.has(CLASS_PATTERNS[0]) else None
        # The transformer knows only English, and would intrude on any other text.
        self.is_english = models.language is ENGLISH and (
            self.starter is not None or not options.starter
        )
        is_neural = options.neural and self.is_english
        self.transformer = models.resources.transformer() if is_neural else None
