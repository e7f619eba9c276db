"""The distribution after one history, as weighted levels, and the search for its best words.

Every classic method reduces to this, so scoring, search and explanation are written once.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ngram_tui.arrays import Floats, Ints
from ngram_tui.predictor.suggestion import Step
from ngram_tui.storage.followers import Followers
from ngram_tui.storage.schema import LOG_OFFSET, LOG_SCALE
from ngram_tui.storage.shortlists import LEDGER_SIZE

# What to take off a count of 0, 1, ... 5, and of anything higher.
NO_DISCOUNTS: Floats = np.zeros(LEDGER_SIZE - 1)
_ROUNDING = 1 - 1e-12


def discounted(counts: Ints, discounts: Floats) -> Floats:
    return counts - discounts.take(counts, mode="clip")


def stored_probability(levels: Ints) -> Floats:
    return 10 ** (levels / LOG_SCALE - LOG_OFFSET) * (levels > 0)


class Level(NamedTuple):
    name: str
    context: tuple[int | None, ...]  # oldest first; None where any word matches
    followers: Followers | None  # None if the context was never seen
    weight: float
    total: float = 1
    column: int = 0
    discounts: Floats | None = NO_DISCOUNTS  # None for stored probabilities

    def probabilities(self, values: Ints) -> Floats:
        if self.discounts is None:
            return stored_probability(values)
        return discounted(values, self.discounts) / self.total

    def ceiling(self, value: int) -> float:
        """The highest probability of any word whose value is at most this."""
        if not value:
            return 0
        # A higher count can have a larger discount, so the small counts are all tried.
        values = np.array([*range(1, min(value, LEDGER_SIZE)), value])
        return float(self.probabilities(values).max())


@dataclass
class Mixture:
    levels: list[Level]  # longest history first
    floor: float = 0
    backs_off: bool = False
    tie_breaker: Followers | None = None  # word counts, for methods that use a single order

    def __post_init__(self) -> None:
        self._seen = [(level, level.followers) for level in self.levels if level.followers]

    def look_up(self, ids: Ints) -> list[Ints]:
        """For each seen level, its columns' values for these words."""
        return [followers.values(ids) for _, followers in self._seen]

    def scores(self, ids: Ints, looked_up: list[Ints] | None = None) -> Floats:
        scores = np.full(len(ids), self.floor, float)
        found = zip(self._seen, looked_up or self.look_up(ids), strict=True)
        for (level, _), columns in reversed(list(found)):
            values = columns[level.column]
            own = level.weight * level.probabilities(values)
            scores = np.where(values > 0, own, scores) if self.backs_off else scores + own
        return scores

    def score(self, id: int) -> float:
        return float(self.scores(np.array([id]))[0])

    def propose(self, among: range, limit: int) -> list[int]:
        """Likely words in a range of ids, judged only by each level's own best."""
        estimates: dict[int, float] = {}
        for level, followers in self._seen if among else ():
            ids, values, _ = followers.best(level.column, among, limit)
            if len(ids):
                shares = level.weight * level.probabilities(values)
                for id, share in zip(ids.tolist(), shares.tolist(), strict=True):
                    estimates[id] = estimates.get(id, 0) + share
        return sorted(estimates, key=estimates.__getitem__, reverse=True)[:limit]

    def best(
        self, among: range, count: int, allowed: Callable[[int], bool]
    ) -> list[tuple[int, float]]:
        """Exactly the `count` best allowed words, by the threshold algorithm (Fagin et al. 2001).

        Each level names its best words. No other word can score more than the levels' cut-offs
        combined, so the search widens only until enough words reach that.
        """
        limit = 2 * count + 8
        while among and count:
            found = [followers.best(level.column, among, limit) for level, followers in self._seen]
            ceilings = [
                level.weight * level.ceiling(cut_off)
                for (level, _), (_, _, cut_off) in zip(self._seen, found, strict=True)
            ]
            bound = max([self.floor, *ceilings]) if self.backs_off else self.floor + sum(ceilings)
            if self.tie_breaker and self.floor:
                found.append(self.tie_breaker.best(0, among, limit))
            ids = np.array(sorted({id for ids, _, _ in found for id in ids.tolist()}), np.int64)
            scores = self.scores(ids)
            ties = [-self.tie_breaker.values(ids)[0]] if self.tie_breaker else []
            order = np.lexsort([*ties, -scores])
            picked = []
            for id, score in zip(ids[order].tolist(), scores[order].tolist(), strict=True):
                if score > 0 and allowed(id):
                    picked.append((id, score))
                    if len(picked) == count:
                        break
            is_settled = len(picked) == count and picked[-1][1] >= bound * _ROUNDING
            if is_settled or not any(cut_off for _, _, cut_off in found):
                return picked
            limit *= 4
        return []

    def steps(
        self, id: int, words_of: Callable[[Sequence[int | None]], str]
    ) -> tuple[tuple[Step, ...], float]:
        """Each level's part in a word's score, and the floor's."""
        steps, answered = [], False
        for level in self.levels:
            value = np.zeros(1, np.int64)
            if level.followers:
                value = level.followers.values(np.array([id]))[level.column]
            probability = float(level.probabilities(value)[0])
            counts = level.discounts is not None
            steps.append(
                Step(
                    level.name,
                    words_of(level.context),
                    seen=level.followers is not None,
                    count=int(value[0]) if counts else None,
                    total=(level.total if level.followers else 0) if counts else None,
                    discount=0
                    if level.discounts is None
                    else float(level.discounts.take(value[0], mode="clip")),
                    probability=probability,
                    weight=level.weight,
                    contribution=0 if answered else probability * level.weight,
                    continuation=level.column == 1,
                )
            )
            answered = answered or (self.backs_off and bool(value[0]))
        return tuple(steps), 0 if answered else self.floor
