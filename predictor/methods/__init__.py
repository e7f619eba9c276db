"""The classic methods. docs/methods.md gives their formulas."""

from ngram_tui.predictor.methods.base import Method
from ngram_tui.predictor.methods.interpolation import Interpolation
from ngram_tui.predictor.methods.katz import Katz
from ngram_tui.predictor.methods.kneser_ney import KneserNey
from ngram_tui.predictor.methods.multi_weighted import MultiWeighted
from ngram_tui.predictor.methods.single_order import Laplace, MaximumLikelihood
from ngram_tui.predictor.methods.stored import Stored
from ngram_tui.predictor.methods.stupid_backoff import StupidBackoff

METHODS: dict[str, type[Method]] = {
    method.name: method
    for method in (
        KneserNey,
        Katz,
        Interpolation,
        StupidBackoff,
        Laplace,
        MaximumLikelihood,
        MultiWeighted,
        Stored,
    )
}
