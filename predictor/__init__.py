"""Text to suggestions. Nothing here needs a terminal."""

from ngram_tui.predictor.document.document import Document
from ngram_tui.predictor.opening.options import Options
from ngram_tui.predictor.opening.resources import Resources
from ngram_tui.predictor.predictor import Predictor
from ngram_tui.predictor.scoring import TextScore, score_sentences
from ngram_tui.predictor.suggestion import Explanation, Kind, Suggestion

__all__ = [
    "Document",
    "Explanation",
    "Kind",
    "Options",
    "Predictor",
    "Resources",
    "Suggestion",
    "TextScore",
    "score_sentences",
]
