"""The models that one blend draws on, and how far each is trusted."""

from ngram_tui.predictor.blend.lexicon import Lexicon
from ngram_tui.predictor.blend.patterns import CLASS_PATTERNS
from ngram_tui.predictor.methods.base import NgramMethod
from ngram_tui.predictor.methods.kneser_ney import KneserNey
from ngram_tui.predictor.methods.stored import Stored
from ngram_tui.predictor.resources import Resources
from ngram_tui.text.language import ENGLISH

_EVEN_WORDS = 100_000  # a corpus of this size counts as much as the starter
_LEAST_TRAINED_SHARE, _MOST_TRAINED_SHARE = 0.02, 0.8


class Models:
    def __init__(self, resources: Resources, order: int | None, is_neural: bool = True) -> None:
        model, options = resources.model, resources.options
        self.personal = resources.personal if options.personal else None
        self.trained: NgramMethod | None = None
        self.starter: NgramMethod | None = None  # an imported model takes the starter's place
        self.main: NgramMethod
        if model.info.stored:
            self.main = self.starter = Stored(model, order)
            self.trained_share = 0.0
        else:
            self.main = self.trained = KneserNey(model, order)
            self.trained_share = 1.0
            if options.starter and resources.starter:
                self.starter = Stored(resources.starter)
                share = model.info.words / (model.info.words + _EVEN_WORDS)
                self.trained_share = min(max(share, _LEAST_TRAINED_SHARE), _MOST_TRAINED_SHARE)
        self.present = [each.model for each in (self.trained, self.starter) if each]
        self.lexicon = Lexicon(self.trained, self.starter)
        # Skip patterns, classes and topics are trained together, or not at all.
        self.with_traits = model if model.file.has(CLASS_PATTERNS[0]) else None
        # The transformer knows only English, and would intrude on any other text.
        self.is_english = resources.language is ENGLISH and (
            self.starter is not None or not options.starter
        )
        self.transformer = resources.transformer() if is_neural and self.is_english else None
