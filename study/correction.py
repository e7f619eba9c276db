"""Context-sensitive spelling correction by the noisy channel (Mays, Damerau and Mercer 1991)."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from ngram_tui.arrays import Floats, Ints
from ngram_tui.errors import MethodError
from ngram_tui.predictor.methods.base import NgramMethod
from ngram_tui.predictor.models.events import Events
from ngram_tui.progress import Report, silent
from ngram_tui.storage.model.info import START_ID, UNKNOWN_ID
from ngram_tui.study.rivals import Rivals
from ngram_tui.study.sentences import require_probabilities
from ngram_tui.study.written_words import Written, read_words
from ngram_tui.text.casing import capitalised
from ngram_tui.text.language import Language
from ngram_tui.text.letters import upper

_FOLLOWING = 2  # tokens after a word that are asked whether it fits
_NAME_MEANT = 1000  # how much more a word is trusted for its capitals
# So much is checked at once: up to a line's end, or failing that a blank.
_PART = re.compile(r".{1,200000}(?:\n|\Z)|.{1,200000}\s|.{1,200000}", re.DOTALL)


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
        self._method, file = method, method.model.file
        if file.info.unit != "words":
            raise MethodError(
                f"{file.path}: correction needs words. Train without --raw or --characters."
            )
        self._rivals = Rivals(method.model, allowed)

    def corrections(self, text: str, report: Report = silent) -> Iterator[Correction]:
        model = self._method.model
        for part in _PART.finditer(text):
            for word, id, odds in self._check(part[0]):
                spelling = _written_as(word.text, model.file.word(id).spelling, model.language)
                yield Correction(part.start() + word.start, word.text, spelling, odds)
            if part.end() < len(text):
                report("Checking", part.end() / len(text))

    def _check(self, text: str) -> Iterator[tuple[Written, int, float]]:
        """Each word that a rival beats, with that rival's id and odds."""
        model = self._method.model
        tokens, words = read_words(text, model.tokeniser)
        rivals = self._rivals.of({tokens[word.place] for word in words})
        if not (words := [word for word in words if tokens[word.place] in rivals]):
            return
        events = Events(model, [tokens])
        # Each word has a run of readings: as it is written, and then as each rival.
        readings = [
            (number, word.place, *reading)
            for number, word in enumerate(words)
            for reading in [(events.stream[word.place], _trust(word)), *rivals[tokens[word.place]]]
        ]
        owners, places, ids, odds = map(np.array, zip(*readings, strict=True))
        own = owners.searchsorted(np.arange(len(words)))
        chances = self._method.scores(events.before(places, self._method.history_length), ids)
        is_unknown = ids[own] == UNKNOWN_ID
        unknown = [tokens[at] for at in places[own[is_unknown]]]
        chances[own[is_unknown]] = self._rivals.chances_if_unknown(unknown)
        chances *= odds * self._fit_with_following(events, places, ids)
        best = np.lexsort([-chances, owners])[own]
        leads = np.zeros(len(tokens) + 1)
        leads[places[own]] = chances[best] / np.maximum(chances[own], 1e-300)
        for number in np.flatnonzero(best != own):
            # A slip makes its neighbours look odd too.
            before, lead, after = leads[words[number].place - 1 :][:3].tolist()
            if is_unknown[number] or lead >= max(before, after):
                yield words[number], int(ids[best[number]]), lead

    def _fit_with_following(self, events: Events, places: Ints, ids: Ints) -> Floats:
        """The chance of the tokens after some places, were these ids to stand there."""
        chances, goes_on = np.ones(len(ids)), np.ones(len(ids), bool)
        for step in range(1, _FOLLOWING + 1):
            following = events.stream.take(places + step, mode="wrap")  # round to a start marker
            goes_on &= following != START_ID
            asked = goes_on & (following != UNKNOWN_ID)
            before = events.before(places[asked] + step, self._method.history_length)
            before[step - 1 : step] = ids[asked]
            chances[asked] *= self._method.scores(before, following[asked])
        return chances


def _trust(word: Written) -> float:
    return _NAME_MEANT if word.is_name else 1


def _written_as(written: str, spelling: str, language: Language) -> str:
    if written.isupper() and len(written) > 1:
        return upper(spelling, language)
    return capitalised(spelling, language) if written[0].isupper() else spelling
