"""Which starter goes with a model, and which of several languages is being written."""

import math
from collections.abc import Callable, Sequence
from itertools import islice

from ngram_tui.predictor.models.model import Model
from ngram_tui.predictor.models.starter import can_build
from ngram_tui.text.cursor import Cursor
from ngram_tui.text.language import ENGLISH
from ngram_tui.text.tokens import is_word

_LEAST_OVERLAP, _LEAST_FAMILIAR = 0.2, 0.7
_FAMILIAR = 2e-6  # the starter also lists foreign words, as rarities
_PLAINLY_ENGLISH = 0.02  # a corpus in which "the" has this share is English
_LIST_OF_WORDS = 0.9  # a corpus in which so many of the words are distinct is a mere list
_JUDGED_WORDS, _FADING = 8, 0.6
_RAREST, _FIRST_NAMED = 1e-7, 0.5


def starter_language(model: Model, english: Callable[[], Model]) -> str | None:
    """The code of the starter that would help a trained model, and not only intrude on it."""
    if model.language is not ENGLISH and can_build(model.language.code):
        return model.language.code
    article, info = model.file.find("the"), model.info
    if article and model.frequency(article) > _PLAINLY_ENGLISH:
        return ENGLISH.code
    words = model.commonest_words()
    is_list = info.vocabulary - info.first_word >= _LIST_OF_WORDS * info.words
    is_latin = all(word.text[0] < "\u0250" for word in words)
    if model.language is ENGLISH and is_list and is_latin:  # it has no language of its own
        return ENGLISH.code
    return ENGLISH.code if _resembles(model, english()) else None


def _resembles(model: Model, starter: Model) -> bool:
    """Whether the model's commonest words are used as in English, or at least are English."""
    overlap = familiar = total = 0.0
    for word in model.commonest_words():
        own, english = model.frequency(word), starter.frequency_of(word.text)
        total += own
        overlap += min(own, english)
        familiar += own * (english > _FAMILIAR)
    return overlap >= _LEAST_OVERLAP * total or familiar >= _LEAST_FAMILIAR * total


def likeliest(models: Sequence[Model], cursor: Cursor) -> int:
    """The place of the model that best knows the last few words, and the letters being typed."""
    words = list(islice(filter(is_word, reversed(cursor.before)), _JUDGED_WORDS))

    def evidence(place: int) -> float:
        model = models[place]
        fold = model.tokeniser.fold
        found = _FIRST_NAMED * (place == 0) + sum(
            _FADING**distance * math.log(model.frequency_of(fold(word)) + _RAREST)
            for distance, word in enumerate(words)
        )
        if cursor.typed:
            found += math.log(model.frequency_of_beginning(cursor.prefix) + _RAREST)
        return found

    return max(range(len(models)), key=evidence)


def likeliest_for(models: Sequence[Model], words: Sequence[str]) -> int:
    """The place of the model that best knows the words of a whole sentence."""

    def evidence(place: int) -> float:
        model = models[place]
        frequencies = map(model.frequency_of, map(model.tokeniser.fold, words))
        return _FIRST_NAMED * (place == 0) + sum(math.log(each + _RAREST) for each in frequencies)

    return max(range(len(models)), key=evidence)
