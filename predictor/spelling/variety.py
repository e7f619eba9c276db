"""Chooses between British and American spellings: by the language's tag, or by the writer's use."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache
from itertools import islice

from ngram_tui.arrays import Floats
from ngram_tui.predictor.models.model import Model
from ngram_tui.predictor.personal.model import Personal
from ngram_tui.predictor.query import Allowed, Query
from ngram_tui.text.casing import follows_capital, starts_sentence
from ngram_tui.text.language import AMERICAN, BRITISH

CountWords = Callable[[Sequence[str]], list[int]]

_SIGNS = 120  # the commonest pairs, whose use shows how a text spells the others
_NO_SIGNS = frozenset("grey theatre theatres cancelled cancelling travelled travelling".split())
_NOTE = "variety"


def _tag_of(british_lead: int) -> str:
    return BRITISH if british_lead > 0 else AMERICAN if british_lead else ""


class Variety:
    def __init__(self, starter: Model | None, tag: str, personal: Personal | None) -> None:
        """The English starter lists the pairs. With any other, nothing is respelled."""
        self._tag, self._personal = tag, personal
        self._british = starter.info.british if starter else {}
        also_american = frozenset(starter.info.also_american if starter else ())
        self._american = {gb: us for us, gb in self._british.items() if gb not in also_american}
        self._others = self._american | self._british
        self._signs = list(islice((gb for gb in self._american if gb not in _NO_SIGNS), _SIGNS))
        self._american_signs = [self._american[gb] for gb in self._signs]
        self._learned = lru_cache(1024)(self._learned_tag)
        if personal:
            personal.on_change.append(self._learned.cache_clear)

    def as_american(self, tokens: Sequence[str]) -> Sequence[str]:
        """The starter knows what follows "favorite", but not what follows "favourite"."""
        return [self._american.get(token, token) for token in tokens]

    def _by_pair(self, count: CountWords, american: str) -> str:
        """The tag that a text shows by its spelling of one word."""
        british = self._british[american]
        uses = count([british, american])
        return _tag_of(uses[0] * (british in self._american) - uses[1])

    def _by_signs(self, count: CountWords) -> str:
        return _tag_of(sum(count(self._signs)) - sum(count(self._american_signs)))

    def _learned_tag(self, american: str) -> str:
        if not (words := self._personal.after("") if self._personal else None):
            return ""
        return (american and self._by_pair(words.counts, american)) or self._by_signs(words.counts)

    def _preferred(self, american: str, query: Query) -> str:
        """The document counts before what was learned, and the word itself before others."""
        if self._tag or not (words := query.document.after("")):
            return self._tag or self._learned(american)
        if _NOTE not in query.notes:
            query.notes[_NOTE] = self._by_signs(words.counts)
        return (
            self._by_pair(words.counts, american) or query.notes[_NOTE] or self._learned(american)
        )

    def tag_of_text(self, count: CountWords) -> str:
        return self._tag or self._by_signs(count) or self._learned("")

    def respellings(self, tag: str) -> Mapping[str, str]:
        return {BRITISH: self._british, AMERICAN: self._american}.get(tag, {})

    def _moves(self, texts: Collection[str], query: Query, allowed: Allowed) -> dict[str, str]:
        """Map each spelling that should give way to the one that takes its share.

        Typed letters that fit only one of a pair are never corrected to the other.
        """
        cursor = query.cursor
        if not (paired := sorted(self._others.keys() & texts)):
            return {}
        is_capital = cursor.typed.istitle() if cursor.typed else follows_capital(cursor)
        if is_capital and not starts_sentence(cursor):  # as in Pearl Harbor
            return {}
        found = {}
        for text in paired:
            pair = text, self._others[text]
            american, british = pair if text in self._british else pair[::-1]
            tag = self._preferred(american, query)
            fitting = [each for each in pair if each.startswith(cursor.prefix)]
            wanted = {BRITISH: british, AMERICAN: self._american.get(british)}.get(tag)
            if len(fitting) == 1:
                is_at_odds = fitting[0] != wanted and not all(each in texts for each in pair)
                wanted = None if is_at_odds else fitting[0]
            if wanted and (wanted == cursor.prefix or allowed(wanted)):
                found[british if wanted == american else american] = wanted
        return found

    def with_pairs(
        self, odds: dict[str, float], query: Query, allowed: Allowed
    ) -> dict[str, float]:
        """Add the other spelling of each word whose share will move, with the same odds."""
        for pair in self._moves(odds, query, allowed).items():
            best = max(odds.get(each, 0) for each in pair)
            odds = odds | {each: best for each in pair if each != query.cursor.prefix}
        return odds

    def move_shares(self, shares: Floats, texts: list[str], query: Query, allowed: Allowed) -> None:
        for given, taken in self._moves(texts, query, allowed).items():
            if given in texts and taken in texts:
                shares[texts.index(taken)] += shares[texts.index(given)]
                shares[texts.index(given)] = 0
