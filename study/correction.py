"""Context-sensitive spelling correction by the noisy channel (Mays, Damerau and Mercer 1991)."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ngram_tui.arrays import Floats, Ints
from ngram_tui.errors import MethodError
from ngram_tui.predictor import slips
from ngram_tui.predictor.methods.base import NgramMethod
from ngram_tui.progress import Report, silent
from ngram_tui.storage.model.info import START, START_ID, UNKNOWN_ID
from ngram_tui.study.sentences import require_probabilities
from ngram_tui.study.typist import places
from ngram_tui.text.casing import capitalised
from ngram_tui.text.tokens import normalise, split

_KNOWN_WORDS, _RIVALS = 40_000, 8
_LONG_WORD = 5  # letters, from which a word may hold two slips
_UNKNOWN_MEANT = 1e-9  # the chance of one particular word that the model lacks
_FOLLOWING = 2  # tokens after a word that are asked whether it fits


class Correction(NamedTuple):
    start: int
    written: str
    proposed: str
    odds: float  # against the word as written


def applied(text: str, corrections: list[Correction]) -> str:
    parts, done = [], 0
    for start, written, proposed, _ in corrections:
        parts += [text[done:start], proposed]
        done = start + len(written)
    return "".join([*parts, text[done:]])


class Corrector:
    def __init__(self, method: NgramMethod, allowed: Callable[[str], bool]) -> None:
        require_probabilities(method)
        self._method, self._allowed, file = method, allowed, method.model.file
        if file.info.unit != "words":
            raise MethodError(
                f"{file.path}: correction needs words. Train without --raw or --characters."
            )
        self._ids = np.sort(file.unigrams.best(0, file.starting_with(""), _KNOWN_WORDS).ids)
        self._near = lru_cache(50_000)(self._find_near)
        self._texts = file.texts(self._ids.tolist())

    def corrections(self, text: str, report: Report = silent) -> Iterator[Correction]:
        for done, place in enumerate(places([text])):
            if done % 100 == 99:
                report("Checking", place.end / len(text))
            before = text[max(place.start - 200, 0) : place.start].rpartition("\n")[2]
            after = text[place.end : place.end + 100].partition("\n")[0]
            if found := self._best(place.word, [START, *split(before)], split(after)):
                spelling, odds = found
                if place.word.isupper() and len(place.word) > 1:
                    spelling = spelling.upper()
                spelling = capitalised(spelling) if place.word[0].isupper() else spelling
                yield Correction(place.start, text[place.start : place.end], spelling, odds)

    def _find_near(self, word: str) -> tuple[Ints, Floats]:
        """The ids of the words that this one may be a slip for, and the odds of each slip."""
        most = 1 if len(word) < _LONG_WORD else 2
        near = [
            (place, edits)
            for place, edits in slips.near(word, self._texts, most)
            if edits and self._allowed(self._texts[place])
        ]
        odds = np.array([slips.BY_EDITS[edits] * slips.UNNOTICED for _, edits in near])
        return self._ids[[place for place, _ in near]], odds

    def _best(self, written: str, before: list[str], after: list[str]) -> tuple[str, float] | None:
        method, model = self._method, self._method.model
        word = model.tokeniser.fold(normalise(written))
        ids, odds = self._near(word)
        if not len(ids):
            return None
        history, own = model.history(before, method.history_length), model.file.id_of(word)
        following = list(map(model.file.id_of, model.tokeniser.stream(after)[:_FOLLOWING]))

        def fit(id: int, chance: float, to_beat: float) -> float:
            """With the following tokens. Each only lowers it, so a loser is dropped early."""
            context = (*history, id)
            for token in following:
                if token not in (START_ID, UNKNOWN_ID) and chance > to_beat:
                    chance *= method.mixture(context).score(token)
                context += (token,)
            return chance

        mixture = method.mixture(history)
        as_written = fit(own, _UNKNOWN_MEANT if own == UNKNOWN_ID else mixture.score(own), 0)
        chances, best = mixture.scores(ids) * odds, (as_written, own)
        for rival in np.argsort(-chances)[:_RIVALS].tolist():
            best = max(best, (fit(int(ids[rival]), chances[rival], best[0]), int(ids[rival])))
        if best[0] <= as_written:
            return None
        return model.file.word(best[1]).spelling, float(best[0] / max(as_written, 1e-300))
