"""Linear interpolation (Jelinek and Mercer 1980)."""

from ngram_tui.predictor.methods.smoothing import HistoryCounts, Share, Smoothing
from ngram_tui.predictor.models.model import Model


class Interpolation(Smoothing):
    name = "interpolation"
    gist = "A weighted mean of every order's frequency"
    summary = (
        "Every order's frequency is added, each with its weight λ. Unseen orders give theirs up."
    )

    def __init__(
        self, model: Model, order: int | None = None, weights: list[float] | None = None
    ) -> None:
        """`weights` are the λ from order 0 up. Without them it takes fitted or equal ones."""
        super().__init__(model, order)
        fitted = model.info.interpolation_weights
        self.weights = weights or (fitted[self.order - 1] if fitted else [1] * (self.order + 1))

    def share(self, context: HistoryCounts) -> Share:
        weight = self.weights[context.order] / sum(self.weights[: context.order + 1])
        kept = self.mass(context.order, context.histogram) / context.total
        return Share(context.total, weight, 1 - weight * kept)
