"""All correcting in one language, shared by its writers. Its word lists are read when needed."""

import threading
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache

from ngram_tui.predictor.document.tally import spellings_context
from ngram_tui.predictor.personal.model import PLACES_NEEDED, Personal
from ngram_tui.predictor.spelling.known_words import WeightedModels
from ngram_tui.predictor.spelling.lattice import MayMend
from ngram_tui.predictor.spelling.mender import Mender
from ngram_tui.predictor.spelling.misspellings import misspellings
from ngram_tui.predictor.spelling.own_words import OwnWords, Use, used_in
from ngram_tui.predictor.spelling.speller import Speller
from ngram_tui.predictor.spelling.typing_style import AUTO, TextStyle, TypingStyle
from ngram_tui.predictor.spelling.variety import Variety
from ngram_tui.text.language import Language
from ngram_tui.text.letters import lower

_LEARNED_WORDS = 3000  # the commonest; few of them are unknown to the models


class Corrector:
    def __init__(
        self,
        models: WeightedModels,
        language: Language,
        keyboard: list[str],
        personal: Personal | None,
        variety: Variety,
    ) -> None:
        self._models, self._language, self._keyboard = models, language, keyboard
        self._speller: Speller | None = None
        self._reading = threading.Lock()
        self._personal, self._variety = personal, variety
        self.learned = lru_cache(1)(self._learned)
        self.added = lru_cache(1)(self._added)
        self.own_words = lru_cache(8)(lambda tokens: frozenset(self.own_spellings(tokens)))
        if personal:
            caches = self.learned, self.added, self.own_words
            personal.on_change += [each.cache_clear for each in caches]
        self._text_style = TextStyle(self.speller, self._is_known)
        self._menders = lru_cache(4)(
            lambda tag, *choices: Mender(self.speller(), variety.respellings(tag), *choices)
        )

    def speller(self) -> Speller:
        """The first call takes a moment. Any thread may make it."""
        with self._reading:
            self._speller = self._speller or Speller(self._models, self._language, self._keyboard)
            return self._speller

    def style(self, tokens: tuple[str, ...], writer: TypingStyle) -> str:
        """The style in which a writer is typing, if these are the last tokens of their text."""
        if writer.setting != AUTO:
            return writer.setting
        return self._text_style.of_recent(tokens, writer)

    def style_of_whole(self, tokens: Sequence[str]) -> str:
        return self._text_style.of_whole(tokens)

    def _is_known(self, word: str) -> bool:
        return any(method.model.file.find(word) for _, method in self._models)

    def _added(self) -> dict[str, str]:
        return self._personal.file.added() if self._personal else {}

    def _learned(self) -> dict[str, str]:
        """The personal model's common words that the models lack, with their spellings."""
        personal, found = self._personal, {}
        if personal and (vocabulary := personal.after("")):
            known = self.speller().vocabulary.numbers
            words = [each for each in vocabulary.best("", _LEARNED_WORDS) if each not in known]
            for word, count in zip(words, vocabulary.counts(words), strict=True):
                if count >= PLACES_NEEDED:
                    seen = personal.after(spellings_context(word))
                    found[word] = next(iter(seen.best("", 1) if seen else ()), word)
        return found

    def own_spellings(self, tokens: Sequence[str]) -> dict[str, str]:
        """The names and terms of a text and of the personal model. Some may be misspellings."""
        known = self.speller().vocabulary.numbers
        return used_in(tokens, known, self._language) | self.learned()

    def mender(
        self, style: str, tokens: Sequence[str], may_mend: MayMend, kept: Sequence[str] = ()
    ) -> Callable[[], Mender]:
        """Gather what the writer's thread alone may read. The result may be called on another.

        `kept` are words that the writer vouches for, beside those that they have added.
        """
        spellings = self.own_spellings(tokens)
        vouched = frozenset([*self.added(), *(lower(word, self._language) for word in kept)])
        counts = Counter(tokens)
        tag = self._variety.tag_of_text(lambda words: [counts[word] for word in words])

        def make() -> Mender:
            uses = {word: Use.of(word, spelling) for word, spelling in spellings.items()}
            wrong = misspellings(self.speller(), uses, style).keys() - vouched
            right = frozenset(each for each in spellings.items() if each[0] not in wrong)
            return self._menders(tag, style, OwnWords(right, vouched), may_mend)

        return make
