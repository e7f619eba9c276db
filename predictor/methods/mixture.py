"""The distribution after one history, as weighted terms, and the search for its best words.

Every classic method reduces to this, so scoring, search and explanation are written once.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ngram_tui.arrays import Floats, Ints
from ngram_tui.predictor.suggestion import Step
from ngram_tui.storage.model.followers import Followers, as_ids
from ngram_tui.storage.model.schema import LOG_OFFSET, LOG_SCALE
from ngram_tui.storage.model.shortlists import HISTOGRAM_SIZE

# What to take off a count of 0, 1, ... 5, and of anything higher.
NO_DISCOUNTS: Floats = np.zeros(HISTOGRAM_SIZE - 1)
_SMALL_COUNTS_AND_ANY = np.array([*range(1, HISTOGRAM_SIZE), 2**62])
_ROUNDING = 1 - 1e-12


def stored_probability(levels: Ints) -> Floats:
    return np.exp((levels - LOG_OFFSET * LOG_SCALE) * (math.log(10) / LOG_SCALE)) * (levels > 0)


def _amounts(values: Ints, discounts: Floats | None, rows: Ints | int = 0) -> Floats:
    """Counts less their discounts, each from its row of the table; or stored probabilities."""
    if discounts is None:
        return stored_probability(values)
    cells = rows * len(NO_DISCOUNTS) + np.minimum(values, len(NO_DISCOUNTS) - 1)
    return values - discounts.take(cells, mode="clip")  # a damaged file can hold any value


def _combined(parts: Floats, values: Ints, floor: Floats | float, backs_off: bool) -> Floats:
    """Combine the terms into scores. `parts` has a row for each, longest history first."""
    if not backs_off:
        return parts.sum(axis=0) + floor
    scores: Floats = np.full(values.shape[1], floor, float)
    for part, is_seen in zip(parts[::-1], values[::-1] > 0, strict=True):
        np.putmask(scores, is_seen, part)
    return scores


def with_term(
    rest: Floats | float,
    values: Ints,
    scales: Floats | float,
    discounts: Floats | None = NO_DISCOUNTS,
    backs_off: bool = False,
) -> Floats:
    """Add one term to the scores of many words, each of which has its own history."""
    return _combined((scales * _amounts(values, discounts))[None], values[None], rest, backs_off)


@lru_cache(64)
def _contenders(
    seen: tuple[tuple[Followers, int], ...],
    filler: Followers | None,
    tie_breaker: Followers | None,
    among: range,
    limit: int,
) -> tuple[Ints, Ints, bool]:
    """The best words of each context, a row of values for each, and whether any were left out.

    Words are in the order that settles ties. After theirs come the values that a word which was
    left out might have. None of this depends on the method, so methods in a benchmark share it.
    """
    found = [followers.best(column, among, limit) for followers, column in seen]
    cut_offs = np.array([each.cut_off for each in found], np.int64)
    if filler:
        found.append(filler.best(0, among, limit))
    ids = as_ids(sorted({id for each in found for id in each.ids.tolist()}))
    if tie_breaker:
        ids = ids.take((-tie_breaker.values(ids)).argsort(kind="stable"))
    values = np.empty((len(seen), len(ids) + len(_SMALL_COUNTS_AND_ANY)), np.int64)
    for row, (followers, column) in zip(values, seen, strict=True):
        row[: len(ids)] = followers.values(ids, column)
    # A higher count can have a larger discount, so the small counts are all tried.
    values[:, len(ids) :] = np.minimum(cut_offs[:, None], _SMALL_COUNTS_AND_ANY)
    return ids, values, any(each.cut_off for each in found)


forget_searches = _contenders.cache_clear


class Term(NamedTuple):
    name: str
    context: tuple[int | None, ...]  # oldest first; None where any word matches
    followers: Followers | None  # None if the context was never seen
    weight: float
    total: float = 1
    column: int = 0
    discounts: Floats | None = NO_DISCOUNTS  # None for stored probabilities
    passed: float | None = None  # the share of the weight that reaches the next term


@dataclass
class Mixture:
    terms: list[Term]  # longest history first
    floor: float = 0
    backs_off: bool = False
    tie_breaker: Followers | None = None  # word counts, for methods that use a single order

    def __post_init__(self) -> None:
        self._seen = tuple([(term.followers, term.column) for term in self.terms if term.followers])
        # The seen terms' parameters side by side, so that all are applied in one step.
        seen = [term for term in self.terms if term.followers]
        self._places = np.arange(len(seen))[:, None]
        self._scales = np.array([term.weight / term.total for term in seen])
        tables = [term.discounts for term in seen if term.discounts is not None]
        self._discounts = np.array(tables) if tables else None

    def _parts(self, places: Ints, values: Ints) -> Floats:
        """What values add to a score, each at its place among the seen terms."""
        return self._scales.take(places) * _amounts(values, self._discounts, places)

    def look_up(self, ids: Ints, last: Ints | None = None) -> Ints:
        """A row of values for each seen term. The caller may give the last row, if it has it."""
        wanted = self._seen if last is None else self._seen[:-1]
        rows = [followers.values(ids, column) for followers, column in wanted]
        return np.array(rows if last is None else [*rows, last], np.int64).reshape(
            len(self._seen), len(ids)
        )

    def combine(self, values: Ints) -> Floats:
        return _combined(self._parts(self._places, values), values, self.floor, self.backs_off)

    def scores(self, ids: Ints) -> Floats:
        return self.combine(self.look_up(ids))

    def score(self, id: int) -> float:
        return float(self.scores(as_ids([id]))[0])

    def propose(self, among: range, limit: int) -> list[int]:
        """Likely words in a range of ids, judged only by each term's own best."""
        if not (among and self._seen):
            return []
        ids, values, _ = zip(
            *[each.best(column, among, limit) for each, column in self._seen], strict=True
        )
        if sum(map(len, ids)) <= limit:
            return list(dict.fromkeys(np.concatenate(ids).tolist()))
        parts = self._parts(self._places.repeat(list(map(len, ids))), np.concatenate(values))
        estimates: dict[int, float] = {}
        for id, part in zip(np.concatenate(ids).tolist(), parts.tolist(), strict=True):
            estimates[id] = estimates.get(id, 0) + part
        return sorted(estimates, key=estimates.__getitem__, reverse=True)[:limit]

    def _ranking(self, among: range, limit: int) -> tuple[list[int], list[float], float | None]:
        """Each term's best words, their scores, and the most that any other word could score."""
        filler = self.tie_breaker if self.floor else None
        ids, values, is_cut = _contenders(self._seen, filler, self.tie_breaker, among, limit)
        parts, size, bound = self._parts(self._places, values), len(ids), None
        scores = _combined(parts, values, self.floor, self.backs_off)[:size]
        if is_cut:
            ceilings = [max(row) for row in parts[:, size:].tolist()]
            bound = max([self.floor, *ceilings]) if self.backs_off else self.floor + sum(ceilings)
        order = (-scores).argsort(kind="stable")
        return ids.take(order).tolist(), scores.take(order).tolist(), bound

    def best(
        self, among: range, count: int, allowed: Callable[[int], bool]
    ) -> list[tuple[int, float]]:
        """Exactly the `count` best allowed words, by the threshold algorithm (Fagin et al. 2001).

        Each term names its best words. No other word can score more than the terms' cut-offs
        combined, so the search widens only until enough words reach that.
        """
        limit = 2 * count + 8
        while among and count:
            ids, scores, bound = self._ranking(among, limit)
            picked = []
            for id, score in zip(ids, scores, strict=True):
                if score > 0 and allowed(id):
                    picked.append((id, score))
                    if len(picked) == count:
                        break
            if bound is None or (len(picked) == count and picked[-1][1] >= bound * _ROUNDING):
                return picked
            limit *= 4
        return []

    def steps(
        self, id: int, words_of: Callable[[Sequence[int | None]], str]
    ) -> tuple[tuple[Step, ...], float]:
        """Each term's part in a word's score, and the floor's."""
        values = self.look_up(as_ids([id]))
        found = zip(
            values.ravel().tolist(), self._parts(self._places, values).ravel().tolist(), strict=True
        )
        steps, answered = [], False
        for term in self.terms:
            value, part = next(found) if term.followers else (0, 0.0)
            discount = (
                None if term.discounts is None else float(term.discounts.take(value, mode="clip"))
            )
            steps.append(
                Step(
                    term.name,
                    words_of(term.context),
                    seen=term.followers is not None,
                    count=None if discount is None else value,
                    total=None if discount is None else term.total * bool(term.followers),
                    discount=discount or 0,
                    probability=part / term.weight if part else 0,
                    weight=term.weight,
                    contribution=0 if answered else part,
                    continuation=term.column == 1,
                    passed=term.passed,
                )
            )
            answered = answered or (self.backs_off and value > 0)
        return tuple(steps), 0 if answered else self.floor
