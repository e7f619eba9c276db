"""Decides which words may be put before the writer. Every source's words pass through it."""

from collections.abc import Iterable
from functools import lru_cache

from ngram_tui.predictor.document.tally import Tally, contexts
from ngram_tui.predictor.harm.lists import WordLists
from ngram_tui.predictor.models.model import Model
from ngram_tui.predictor.personal.model import Personal
from ngram_tui.predictor.query import Allowed, Query
from ngram_tui.text.casing import starts_sentence
from ngram_tui.text.forms import bases
from ngram_tui.text.language import Language
from ngram_tui.text.letters import lower
from ngram_tui.text.tokens import ADDRESS, VOWELS, is_word, normalise, spell

# A word is asked for when so many of its letters are typed, and so large a share of them.
_LEAST_LETTERS, _LEAST_SHARE = 3, 0.6
_TELLING_LETTERS = 6  # a run of so many letters does not spell an unwanted word by chance


class Filter:
    def __init__(
        self, model: Model, language: Language, personal: Personal, allow_profanity: bool
    ) -> None:
        self._personal = personal
        self._spells_out = model.info.unit == "characters"
        self._lists = WordLists(language, allow_profanity)
        self._visible_bases = lru_cache(50_000)(self._find_visible_bases)
        personal.on_change.append(self._visible_bases.cache_clear)

    def _find_visible_bases(self, token: str) -> frozenset[str]:
        """A word's base forms, or none at all if the word must never be shown."""
        found = frozenset(bases(token))
        suspect = found | _parts(token.lower()) if self._spells_out else found
        is_hidden = any(map(self._personal.is_forgotten, suspect)) or suspect & self._lists.hidden
        return frozenset() if is_hidden or spell(token) == ADDRESS else found

    def is_visible(self, token: str) -> bool:
        """False for a profane or forgotten word."""
        return bool(self._visible_bases(token))

    def anywhere(self) -> Allowed:
        """Allow all but profane and forgotten words. The study commands use this."""
        self._personal.refresh()
        return self.is_visible

    def may_mend(self, word: str, typed: str) -> bool:
        """Whether a word may be proposed in place of a finished one. Any thread may ask."""
        found = self._visible_bases(word)
        return bool(found) and (found.isdisjoint(self._lists.guarded) or _is_asked_for(word, typed))

    def at(self, query: Query, uses_personal: bool) -> Allowed:
        cursor, always = query.cursor, self._lists.guarded
        prefix, here = cursor.prefix, self._lists.guarded_after(cursor.before)
        tallies: list[Tally] = [query.document, *([self._personal] if uses_personal else [])]
        # The letters of "p.m." are tokens of the text, but they are not words to suggest.
        is_after_abbreviation = cursor.before[-1] == "." and not starts_sentence(cursor)
        shortest, lead = 2 if is_after_abbreviation else 1, normalise(cursor.lead)

        def is_allowed(text: str) -> bool:
            if text == prefix or len(text) < shortest or not is_word(text):
                return False
            if not (found := self._visible_bases(text)):
                return False
            if lead and not (
                self._visible_bases(lead + text) and (lead[-1] == "-" or text[0] in VOWELS)
            ):
                return False
            if found.isdisjoint(always) and found.isdisjoint(here):
                return True
            # A word that harms only here must have been used after these very words.
            context = contexts(cursor.before)[-1] if not found.isdisjoint(here) else ""
            return _is_asked_for(text, prefix) or (
                bool(prefix) and _is_used(text, context, tallies)
            )

        return is_allowed


def _parts(word: str) -> set[str]:
    """The longer stretches of a word.

    A character model that is denied a word would otherwise offer it again with a letter added.
    """
    ends = range(len(word) + 1)
    return {word[start:end] for end in ends for start in range(end - _TELLING_LETTERS + 1)}


def _is_asked_for(word: str, typed: str) -> bool:
    share = _LEAST_SHARE if word.startswith(typed) else 1  # a correction takes all its letters
    return len(typed) >= max(_LEAST_LETTERS, share * len(word))


def _is_used(word: str, context: str, tallies: Iterable[Tally]) -> bool:
    return any(
        (seen := tally.after(context)) and seen.counts([lower(word)])[0] for tally in tallies
    )
