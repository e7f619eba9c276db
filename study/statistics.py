"""Analyses the corpus that a model was trained on, from the counts in the model."""

from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass

import numpy as np
import Stemmer

from ngram_tui.arrays import Ints
from ngram_tui.errors import MethodError, NgramError
from ngram_tui.predictor.methods.base import NgramMethod
from ngram_tui.predictor.models.model import Model
from ngram_tui.predictor.personal.model import Personal
from ngram_tui.progress import Report, silent
from ngram_tui.storage.files import locations
from ngram_tui.storage.model.file import SourceFigures
from ngram_tui.storage.model.info import TALLIED_COUNTS
from ngram_tui.storage.model.patterns import Pattern
from ngram_tui.text.language import ENGLISH

COVERED = (50, 90, 95)
_CURVE_POINTS = 60


@dataclass(frozen=True)
class OrderStatistics:
    order: int
    total: int
    distinct: int
    singletons: int
    rows: int  # stored, after pruning
    bytes: int
    commonest: list[tuple[str, int]]
    removed_by_pruning: dict[int, int]  # distinct n-grams at or below each threshold


@dataclass(frozen=True)
class Statistics:
    """The analysis of a corpus. Shares are given as percentages."""

    sources: list[SourceFigures]
    words_to_cover: dict[int, int]
    stems_to_cover: dict[int, int]
    coverage_at_min_count: dict[int, float]
    orders: list[OrderStatistics]
    curve: list[tuple[int, int, float]]  # a rank, its count, and the text covered up to it


def _words_to_cover(counts: Ints) -> dict[int, int]:
    """For each share of the text, count how many of the commonest words make it up."""
    covered = np.cumsum(np.sort(counts)[::-1])
    return {
        share: int(np.searchsorted(covered, counts.sum() * share / 100)) + 1 for share in COVERED
    }


def _stemmer_of(model: Model) -> str:
    """Name the stemmer to use. English stands in for a missing one, as it alters few words."""
    name = model.language.name.lower()
    return name if name in Stemmer.algorithms() else ENGLISH.name.lower()


def _stem_counts(words: list[str], counts: Ints, language: str) -> Ints:
    if language not in Stemmer.algorithms():
        listed = ", ".join(Stemmer.algorithms())
        raise NgramError(f"--language {language}: no stemmer for it. Choose from {listed}.")
    stems: Counter[str] = Counter()
    for stem, count in zip(
        Stemmer.Stemmer(language, 0).stemWords(words), counts.tolist(), strict=True
    ):
        stems[stem] += count
    return np.array([*stems.values()], np.int64)


def _order_statistics(model: Model, order: int, personal: Personal) -> OrderStatistics:
    info, name = model.info, Pattern.ngram(order).name
    tally = info.counts_of_counts[order - 1][0]
    return OrderStatistics(
        order,
        info.totals[order - 1],
        sum(tally),
        tally[1],
        info.rows[name],
        info.bytes[name],
        [row for row in model.file.commonest(order, 10) if not personal.is_forgotten(row[0])],
        {threshold: sum(tally[: threshold + 1]) for threshold in range(1, TALLIED_COUNTS + 1)},
    )


def analyse(model: Model, language: str | None = None, report: Report = silent) -> Statistics:
    if model.info.stored:
        raise MethodError(f"{model.file.path}: the analysis {NgramMethod.obstacle(model)}")
    report("Counting words", None)
    ids, counts = model.file.all_followers(Pattern(()))[:2]
    ids, counts = ids[ids >= model.info.first_word], counts[ids >= model.info.first_word]
    stems = _stem_counts(model.file.texts(ids.tolist()), counts, language or _stemmer_of(model))
    ranked, total = np.sort(counts)[::-1], max(int(counts.sum()), 1)
    covered = (100 * np.cumsum(ranked) / total).round(2)
    ranks: Iterable[int] = (
        np.unique(np.geomspace(1, len(ranked), _CURVE_POINTS).round().astype(int))
        if len(ranked)
        else []
    )
    orders = []
    with closing(Personal(locations.personal_model())) as personal:
        personal.refresh()
        for order in range(1, model.info.order + 1):
            report("Reading n-grams", (order - 1) / model.info.order)
            orders.append(_order_statistics(model, order, personal))
    return Statistics(
        model.file.sources(),
        _words_to_cover(counts),
        _words_to_cover(stems),
        {
            least: round(100 * int(counts[counts >= least].sum()) / total, 2)
            for least in range(2, 6)
        },
        orders,
        [(int(rank), int(ranked[rank - 1]), float(covered[rank - 1])) for rank in ranks],
    )
