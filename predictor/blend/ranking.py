"""The blend's ranking at one key: completions and corrections in one list.

Each candidate's share is the network's, times the odds of the slip that it would take.
"""

from functools import partial
from typing import Protocol

from ngram_tui.arrays import Floats
from ngram_tui.predictor.blend.compounds import Compounds
from ngram_tui.predictor.blend.following import fitted_to, following_word
from ngram_tui.predictor.blend.misspellings import misspellings_among
from ngram_tui.predictor.blend.ranker import Evidence, Ranker
from ngram_tui.predictor.blend.slips import Slips, slips_in
from ngram_tui.predictor.blend.source import Candidates, Source
from ngram_tui.predictor.query import Allowed, Query
from ngram_tui.predictor.spelling.variety import Variety
from ngram_tui.predictor.suggestion import Explanation, Kind, Ranked
from ngram_tui.text.letters import bare
from ngram_tui.text.tokens import is_elided

_LEADING_SHARE = 0.3  # a word with less is not sure enough to begin a phrase by repetition alone
_LEAST_SHARE_OF_TWO = 0.05  # for words that may have been run together to be offered
# After 1, 2, 3 and more letters: the chance of a word that starts with them but is no candidate.
_UNLISTED = (3e-3, 3e-4, 3e-5, 1e-5)


class Judge(Protocol):
    """What a ranking needs of the blend."""

    ranker: Ranker
    compounds: Compounds
    variety: Variety

    def sources(self, before: tuple[str, ...]) -> list[Source]: ...

    def gather(self, texts: list[str], query: Query) -> Evidence: ...

    def explain(self, evidence: Evidence, place: int) -> Explanation: ...


class Ranking:
    def __init__(
        self, judge: Judge, query: Query, allowed: Allowed, odds: dict[str, float]
    ) -> None:
        """`odds` has the completions, each with the odds of the typed letters if it is meant."""
        self._judge, self._query, self._allowed, self._odds = judge, query, allowed, odds
        self._shares: Floats
        self._weigh()
        self._completions = self._evidence.candidates
        self._models = self._completions.models

    def best(self, count: int) -> list[Ranked]:
        query, models, prefix = self._query, self._models, self._query.cursor.prefix
        misspelled = misspellings_among(self._unlisted(count + 1), query, models)
        slips = slips_in(self._completions, misspelled, self._allowed)
        if misspelled or (slips and slips.odds):
            self._add_corrections(slips, misspelled)
        self._judge.variety.move_shares(self._shares, self._texts, query, self._allowed)
        if following := following_word(query, models.main):
            self._shares = fitted_to(following, self._texts, self._shares, query, models.main)
        both = self._run_together(slips) if slips else None
        if both:
            self._shares *= 1 - both.probability
        ranked = self._ranked(count + 1)
        typed = [self._word(len(self._odds))] if prefix else []
        # The best word, or the typed one, may be only the first part of what the writer means.
        for first in ranked[:1] + typed:
            ranked = self._judge.compounds.with_one_from(first, ranked, query, self._allowed)
        if both:
            ranked = sorted([both, *ranked], key=lambda word: -word.probability)
        if misspelled:  # the words that have moved up are not yet checked
            misspelled = misspellings_among([word.text for word in ranked], query, models)
            ranked = [word for word in ranked if word.text not in misspelled]
        return (_with_sure_ghost(ranked, typed[0]) if typed else ranked)[:count]

    def _unlisted(self, count: int) -> list[str]:
        """Those of the leading words that the starter lacks, and so may be misspellings."""
        is_listed, offered = self._completions.known.starter_values.tolist(), len(self._odds)
        places = [] if all(is_listed[:offered]) else self._best_places(count)
        # The typed letters have a chance of their own if they were written or learned before.
        if offered < len(is_listed) and self._completions.chances.item(offered):
            places.append(offered)
        return [self._texts[place] for place in places if not is_listed[place]]

    def _weigh(self) -> None:
        self._odds = self._judge.variety.with_pairs(self._odds, self._query, self._allowed)
        self._evidence = self._judge.gather(list(self._odds), self._query)
        self._texts = self._evidence.candidates.texts
        self._shares = self._judge.ranker.shares(*self._evidence[1:])
        if min(self._odds.values(), default=1) < 1:
            self._shares[: len(self._odds)] *= list(self._odds.values())
            self._shares /= self._shares.sum()

    def _add_corrections(self, slips: Slips | None, misspelled: dict[str, str]) -> None:
        meant = (word for word in misspelled.values() if " " not in word and self._allowed(word))
        odds = dict.fromkeys(meant, 0.0) | self._odds
        found = slips.odds if slips else {}
        self._odds = odds | {text: max(each, odds.get(text, 0)) for text, each in found.items()}
        self._weigh()
        if slips and found:
            self._shares = slips.balanced(self._shares, self._evidence.candidates, self._odds)
        # Whoever is typing a misspelling wants the right word, so that takes its share.
        for wrong, right in misspelled.items():
            place = self._texts.index(wrong)
            if right in self._odds:
                self._shares[self._texts.index(right)] += self._shares[place]
            self._shares[place] = self._evidence.candidates.chances[place] = 0

    def _run_together(self, slips: Slips) -> Ranked | None:
        """Two words have no share of their own, so their chance is set against all the others'."""
        chance, head, tail = max(slips.run_together(), default=(0, "", ""))
        rest = float(self._evidence.candidates.chances @ [*self._odds.values(), 1]) + slips.new_word
        if chance < _LEAST_SHARE_OF_TWO * (chance + rest) or not chance:
            return None
        explain = partial(self._explain_alone, head)
        share = chance / (chance + rest)
        parts = (head, tail) if is_elided(head) else (head, " ", tail)
        return Ranked("".join(parts), share, explain, Kind.CORRECTION, parts=parts)

    def _explain_alone(self, text: str) -> Explanation:
        return self._judge.explain(self._judge.gather([text], self._query), 0)

    def _best_places(self, count: int) -> list[int]:
        return (-self._shares[: len(self._odds)]).argsort(kind="stable")[:count].tolist()

    def _ranked(self, count: int) -> list[Ranked]:
        """The best candidates, each with the chance that it is meant."""
        covered, best = _covered(self._completions), self._best_places(count)
        return [
            self._word(place, max(share * covered, self._repeat_chance(place, share)))
            for place, share in zip(best, self._shares[best].tolist(), strict=True)
            if share
        ]

    def _word(self, place: int, confidence: float = 0) -> Ranked:
        text, share = self._texts[place], self._shares.item(place)
        explain = partial(self._judge.explain, self._evidence, place)
        if _completes(text, self._query.cursor.prefix):
            return Ranked(text, share, explain, confidence=confidence)
        return Ranked(text, share, explain, Kind.CORRECTION)

    def _repeat_chance(self, place: int, share: float) -> float:
        """How regularly the writer uses a leading word here. Its share would understate that."""
        if share < _LEADING_SHARE:
            return 0
        sources = self._judge.sources(self._query.cursor.before)
        return max(source.repeat_chance(self._texts[place], self._query) for source in sources)


def _covered(completions: Candidates) -> float:
    """The chance that the word which is meant is among the candidates."""
    if completions.covered is not None:
        return completions.covered
    mass, typed = float(completions.chances.sum()), len(completions.query.cursor.prefix)
    unlisted = _UNLISTED[min(typed, len(_UNLISTED)) - 1]
    return mass / (mass + unlisted) if typed else min(mass, 1)


def _completes(text: str, prefix: str) -> bool:
    """Whether a word only adds to the typed letters, be it further letters or accents."""
    return text.startswith(prefix) or (
        "'" not in text[: len(prefix) + 1] and bare(text).startswith(bare(prefix))
    )


def _with_sure_ghost(ranked: list[Ranked], typed: Ranked) -> list[Ranked]:
    """A correction comes first only if it is likelier than the word that is already there."""
    if not ranked or ranked[0].kind is Kind.COMPLETION or ranked[0].probability > typed.probability:
        return ranked
    first = next((word for word in ranked if word.kind is Kind.COMPLETION), None)
    return [first, *(word for word in ranked if word is not first)] if first else []
