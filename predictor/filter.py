"""Decides which words may be put before the writer, whatever source they come from."""

from functools import lru_cache

from ngram_tui.predictor.personal.model import Personal
from ngram_tui.predictor.profanity import profanity
from ngram_tui.predictor.query import Allowed
from ngram_tui.text.tokens import ADDRESS, is_word, spell


class Filter:
    def __init__(self, personal: Personal, allow_profanity: bool) -> None:
        self._personal, self._allows_profanity = personal, allow_profanity
        self._is_allowed = lru_cache(50_000)(self._judge)
        personal.on_change = self._is_allowed.cache_clear

    def allow_profanity(self, is_allowed: bool) -> None:
        self._allows_profanity = is_allowed
        self._is_allowed.cache_clear()

    def current(self) -> Allowed:
        """With what any process has forgotten up to now."""
        self._personal.refresh()
        return self._is_allowed

    def _judge(self, text: str) -> bool:
        folded = text.lower()
        return (
            is_word(text)
            and (self._allows_profanity or folded not in profanity())
            and not self._personal.is_forgotten(folded)
            and spell(text) != ADDRESS
        )
