"""Runs a benchmark: types a text into several methods, and works out their figures.

The methods take turns on a few words at a time, so that a screen can show figures early.
"""

import math
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import groupby, islice

import numpy as np

from ngram_tui.errors import MethodError, SourceError
from ngram_tui.predictor import Predictor
from ngram_tui.predictor.methods.mixture import forget_searches
from ngram_tui.predictor.models.events import Events, batches
from ngram_tui.predictor.registry import method_named, served_by
from ngram_tui.storage.model.info import END_ID, UNKNOWN_ID
from ngram_tui.study.sentences import sentence_scores
from ngram_tui.study.typing_processes import typing_ahead
from ngram_tui.study.typist import Place, TypedWord, places, type_word
from ngram_tui.text.marks import SENTENCE_ENDS
from ngram_tui.text.tokens import normalise

RANKS = (1, 2, 3, 5)
_FIRST_TURN, _LONGEST_TURN = 4, 32  # words that a method types before the next one does
_TIMED_EVERY = 16  # Methods that share a typist type one word in so many alone, to be timed.
_WORDS_WORTH_A_PROCESS = 4000
_MOST_PROCESSES = 2  # More would only wait for the blend, which runs in the main process.


@dataclass(frozen=True)
class Figures:
    """The results of one trial. Shares are given as percentages."""

    model: str
    method: str
    order: int
    words: int
    top1: float
    top2: float
    top3: float
    top5: float
    intervals: dict[int, tuple[float, float]]
    saved1: float
    saved3: float
    coverage: float
    unknown: float
    perplexity: float | None
    perplexity_quartiles: list[float] | None
    p50_ms: float
    p99_ms: float
    bytes: int

    def margin(self, rank: int) -> float:
        low, high = self.intervals[rank]
        return (high - low) / 2


def wilson_interval(hits: int, tries: int) -> tuple[float, float]:
    """The 95% confidence interval of a share, in percent."""
    z = 1.96
    centre = (hits + z * z / 2) / (tries + z * z)
    spread = z * math.sqrt(hits * (tries - hits) / tries + z * z / 4) / (tries + z * z)
    return round(100 * max(centre - spread, 0), 2), round(100 * (centre + spread), 2)


class Trial:
    """Collects the results of one method of one model at one order."""

    def __init__(self, predictor: Predictor) -> None:
        self.predictor, method = predictor, predictor.method
        self.label = str(predictor.model.file.path), method.label, method.ngrams.order
        self.typed: list[TypedWord] = []
        self._keys = self._unknown = 0
        self._ranks: list[int | None] = []
        self._sentences: list[tuple[float, int]] = []
        self._unscored: list[str] = []  # Paragraphs wait here, since a batch is quicker to score.

    def advance(
        self,
        words: Iterable[tuple[Place, TypedWord]],
        paragraphs: Sequence[str],
        count_ends: bool,
    ) -> None:
        predictor = self.predictor
        model = predictor.model
        for place, typed in words:
            self.typed.append(typed)
            self._keys += place.keys
            if model.info.unit != "characters":
                self._unknown += not model.file.find(model.tokeniser.fold(normalise(place.word)))
            if not count_ends:
                self._ranks.append(typed.rank)
        if predictor.method.sums_to_one:
            self._unscored += paragraphs
        for paragraph in paragraphs:
            if count_ends:
                self._ranks += self._ranks_with_ends(paragraph)

    def _ranks_with_ends(self, paragraph: str) -> Iterator[int | None]:
        """Rank each token as published results do, counting sentence ends and unknown words."""
        model, method = self.predictor.model, self.predictor.method.ngrams
        ends = {END_ID, UNKNOWN_ID, *map(model.file.id_of, SENTENCE_ENDS)}

        def counts(id: int) -> bool:
            return id >= model.info.first_word or id in ends

        for history, id in model.events(paragraph):
            if counts(id):
                best = method.mixture(history).best(
                    range(model.info.vocabulary), max(RANKS), counts
                )
                yield next((rank for rank, found in enumerate(best, 1) if found[0] == id), None)

    def figures(self) -> Figures:
        def percent(part: float, whole: int) -> float:
            return round(100 * part / max(whole, 1), 6)  # Tables round it further.

        typed, tries = self.typed, max(len(self._ranks), 1)
        hits = {top: sum(rank is not None and rank <= top for rank in self._ranks) for top in RANKS}
        seconds = [each for word in typed for each in word.seconds]
        p50, p99 = (1000 * np.percentile(seconds or [0], (50, 99))).round(3).tolist()
        method = self.predictor.method.ngrams
        for batch in batches(self._unscored):
            self._sentences += sentence_scores(method, Events.of(method.model, batch))
        self._unscored.clear()
        perplexity = quartiles = None
        if self._sentences:
            logs, sizes = np.array(self._sentences).T
            perplexity = round(float(10 ** (-logs.sum() / sizes.sum())), 2)
            quartiles = np.percentile(10 ** (-logs / sizes), (25, 50, 75)).round(2).tolist()
        return Figures(
            *self.label,
            len(typed),
            percent(hits[1], tries),
            percent(hits[2], tries),
            percent(hits[3], tries),
            percent(hits[5], tries),
            {top: wilson_interval(hits[top], tries) for top in RANKS},
            percent(sum(word.saved1 for word in typed), self._keys),
            percent(sum(word.saved3 for word in typed), self._keys),
            percent(sum(bool(word.offered) for word in typed), len(typed)),
            percent(self._unknown, len(typed)),
            perplexity,
            quartiles,
            p50,
            p99,
            self.predictor.method.bytes_read(),
        )


def _variants(predictor: Predictor, method: str, order: int | None) -> list[Trial]:
    """A method that uses the transformer is tried without it too."""
    chosen = predictor.with_method(method, order)
    if not chosen.method.uses_transformer:
        return [Trial(chosen)]
    return [Trial(chosen), Trial(chosen.with_options(neural=False))]


def trials(
    predictor: Predictor,
    method: str | None = None,
    order: int | None = None,
    count_ends: bool = False,
) -> list[Trial]:
    """Make a trial of the given method, or else of every method at the given order or at each."""
    if method:
        if count_ends and not method_named(method).scores_every_token:
            raise MethodError(f"--count-ends: {method} ranks words only. Choose another --method.")
        return _variants(predictor, method, order)
    each_order = range(predictor.model.info.order, 0, -1)
    return [
        trial
        for kind in served_by(predictor.model)
        if kind.scores_every_token or not count_ends
        for each in (each_order if kind.compared_by_order and not order else [order])
        for trial in _variants(predictor, kind.name, each)
    ]


def test_slice(predictor: Predictor) -> list[str]:
    file = predictor.model.file
    if paragraphs := file.held_out("test"):
        return paragraphs
    raise SourceError(
        f"{file.path}: has no test slice. Choose a text to score, or train with --held-out 10,10."
    )


class Benchmark:
    def __init__(
        self,
        trials: list[Trial],
        name: str,
        documents: Sequence[str],
        limit: int,
        count_ends: bool = False,
    ) -> None:
        self.trials, self._count_ends = trials, count_ends
        self.places = list(places(documents, limit))
        if not self.places:
            raise SourceError(f"{name}: no words to predict. Choose another text.")

    def _paragraphs(self, start: int, stop: int) -> list[str]:
        """Return the paragraphs whose first word is among the places from `start` to `stop`."""
        found = []
        for index in range(start, min(stop, len(self.places))):
            place, before = self.places[index], self.places[index - 1]
            is_same = index and before.document is place.document and before.start < place.start
            if not is_same or "\n" in place.document[before.end : place.start]:
                begins = place.document.rfind("\n", 0, place.start) + 1
                found.append(place.document[begins : begins + 20_000].partition("\n")[0])
        return found

    def _groups(self) -> list[list[Trial]]:
        """Group the n-gram methods of each model, which can share a typist. Others stay alone."""

        def shared(trial: Trial) -> object:
            method = trial.predictor.method
            return trial.predictor.model if method is method.ngrams else trial

        return [list(group) for _, group in groupby(self.trials, shared)]

    def _typed(self, group: list[Trial], running: ExitStack) -> Iterator[list[TypedWord]]:
        """Yield, for each place, the result of each trial in the group."""
        predictors = [trial.predictor for trial in group]
        if len(group) == 1:
            return ([type_word(predictors[0], place)] for place in self.places)
        untimed = [place for at, place in enumerate(self.places) if at % _TIMED_EVERY]
        processes = min(_spare_cores(), len(untimed) * len(group) // _WORDS_WORTH_A_PROCESS)
        shared = running.enter_context(typing_ahead(predictors, untimed, processes))
        return (
            next(shared) if at % _TIMED_EVERY else [_timed(each, place) for each in predictors]
            for at, place in enumerate(self.places)
        )

    def run(self) -> Iterator[float]:
        """Yield the share that is done whenever all trials have reached the same word."""
        with ExitStack() as running:
            groups = [(group, self._typed(group, running)) for group in self._groups()]
            start, turn = 0, _FIRST_TURN
            while words := self.places[start : start + turn]:
                paragraphs = self._paragraphs(start, start + turn)
                for group, rows in groups:
                    columns = zip(*islice(rows, len(words)), strict=True)
                    for trial, typed in zip(group, columns, strict=True):
                        trial.advance(zip(words, typed, strict=True), paragraphs, self._count_ends)
                yield (start + len(words)) / len(self.places)
                start, turn = start + turn, min(2 * turn, _LONGEST_TURN)


def _timed(predictor: Predictor, place: Place) -> TypedWord:
    forget_searches()  # Otherwise this method would reuse the last one's search, and seem faster.
    return type_word(predictor, place)


def _spare_cores() -> int:
    """Count the cores for child processes, leaving one free for the keys that are timed."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(cores - 1, _MOST_PROCESSES)
