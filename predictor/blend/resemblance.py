"""Whether the starter would help a trained model, or only intrude on another language."""

from ngram_tui.predictor.model import Model

_LEAST_OVERLAP, _LEAST_FAMILIAR = 0.2, 0.7
_FAMILIAR = 2e-6  # the starter also lists foreign words, as rarities


def resembles(model: Model, starter: Model) -> bool:
    """Judged by the model's commonest words: used as often as in English, or at least English."""
    overlap = familiar = total = 0.0
    for word in model.commonest_words():
        known = starter.file.find(word.text)
        own, english = model.frequency(word), starter.frequency(known) if known else 0
        total += own
        overlap += min(own, english)
        familiar += own * (english > _FAMILIAR)
    return overlap >= _LEAST_OVERLAP * total or familiar >= _LEAST_FAMILIAR * total
