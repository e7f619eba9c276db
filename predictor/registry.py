"""Every method, in the order in which they are listed and preferred."""

from ngram_tui.errors import MethodError
from ngram_tui.predictor.blend.blend import Blend
from ngram_tui.predictor.methods.base import Method
from ngram_tui.predictor.methods.interpolation import Interpolation
from ngram_tui.predictor.methods.katz import Katz
from ngram_tui.predictor.methods.kneser_ney import KneserNey
from ngram_tui.predictor.methods.multi_weighted import MultiWeighted
from ngram_tui.predictor.methods.single_order import Laplace, MaximumLikelihood
from ngram_tui.predictor.methods.stored import Stored
from ngram_tui.predictor.methods.stupid_backoff import StupidBackoff
from ngram_tui.predictor.models.model import Model
from ngram_tui.predictor.opening.language_models import LanguageModels

_LISTED: list[type[Method]] = [
    Blend,
    KneserNey,
    Katz,
    Interpolation,
    StupidBackoff,
    Laplace,
    MaximumLikelihood,
    MultiWeighted,
    Stored,
]
METHODS = {method.name: method for method in _LISTED}


def served_by(model: Model) -> list[type[Method]]:
    return [method for method in _LISTED if not method.obstacle(model)]


def method_named(name: str) -> type[Method]:
    if name not in METHODS:
        raise MethodError(f"{name} is no method. Choose from {', '.join(METHODS)}.")
    return METHODS[name]


def open_method(models: LanguageModels, name: str | None, order: int | None) -> Method:
    """Open the named method, or else the first that suits the model."""
    model = models.model
    method = method_named(name) if name else next(m for m in served_by(model) if m.suits(model))
    if obstacle := method.obstacle(model):
        raise MethodError(f"{model.file.path}: {name} {obstacle}")
    return method.open(models, order)
