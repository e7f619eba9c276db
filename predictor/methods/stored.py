"""The probabilities and backoff weights of the starter or of an imported ARPA model."""

from ngram_tui.predictor.methods.base import Method
from ngram_tui.predictor.mixture import Level, Mixture
from ngram_tui.predictor.model import History, Model
from ngram_tui.storage.model.schema import LOG_SCALE

_UNKNOWN_PROBABILITY = 1e-8  # for a model that gives unknown words none


class Stored(Method):
    name = "stored"
    summary = "The longest history that lists the word answers, × the backoff weights on the way."

    @classmethod
    def obstacle(cls, model: Model) -> str | None:
        if model.info.stored:
            return None
        return "is for the starter and imported ARPA models. This one has counts: try kneser-ney."

    def _mixture(self, history: History) -> Mixture:
        levels, reaching = [], 1.0
        for length, followers in reversed(list(enumerate(self._contexts(history)))):
            context = history[len(history) - length :]
            levels.append(Level(f"{length + 1}-gram", context, followers, reaching, discounts=None))
            if followers:
                reaching *= 10 ** (followers.totals[0] / LOG_SCALE)
        return Mixture(levels, reaching * _UNKNOWN_PROBABILITY, backs_off=True)
