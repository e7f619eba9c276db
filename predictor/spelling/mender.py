"""Mends whole sentences: the best reading of each, and the other readings of its doubtful words."""

import math
from collections import ChainMap
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import chain, islice

from ngram_tui.predictor.neural.tree import TokenTree
from ngram_tui.predictor.spelling.changes import Doubt, Mended
from ngram_tui.predictor.spelling.context_model import HISTORY, ContextModel
from ngram_tui.predictor.spelling.decoder import CONTEXT_WEIGHT, Decoded, decode
from ngram_tui.predictor.spelling.lattice import MayMend, Reading, Readings
from ngram_tui.predictor.spelling.own_words import OwnWords
from ngram_tui.predictor.spelling.rereading import reread
from ngram_tui.predictor.spelling.sentences import Sentence
from ngram_tui.predictor.spelling.speller import Speller
from ngram_tui.predictor.spelling.writing_out import written
from ngram_tui.predictor.suggestion import Change
from ngram_tui.progress import Report, silent

_FOLLOWING = 2  # tokens after a word that are asked whether it fits
_MOST_ALTERNATIVES = 8


class Mender:
    """It works in one style and with one writer's own words. Use it from one thread at a time."""

    def __init__(
        self,
        speller: Speller,
        respellings: Mapping[str, str],
        style: str,
        own: OwnWords,
        may_mend: MayMend,
    ) -> None:
        """`respellings` give a mended word the writer's British or American spelling."""
        self._speller, self._own = speller, own
        self._readings = Readings(speller, style, own, may_mend)
        self._spellings = ChainMap(dict(own.spellings), dict(respellings), speller.spellings)

    def mend(
        self,
        text: str,
        sentences: Sequence[Sentence],
        tree: TokenTree | None = None,
        report: Report = silent,
    ) -> list[Mended]:
        """Mend some sentences of a text. With a tree, the transformer rereads doubtful ones."""
        if not sentences:
            return []
        lattices = self._readings.lattices(sentences)
        words = [word for each in chain(*chain(*lattices)) for word in each.words]
        model = ContextModel(self._speller, words, self._own.words)
        paths = list(map(Decoded, sentences, lattices, decode(model, lattices)))
        if tree and tree.pieces:
            write = partial(self._written, adds_capitals=True)
            for at, path in enumerate(reread(text, paths, model, self._speller, tree, write)):
                report("Rereading doubtful sentences", path.sentence.tokens[-1].end / len(text))
                paths[at] = path
        return self._explained(text, paths, model)

    def _written(self, path: Decoded, last: int, reading: Reading, adds_capitals: bool) -> str:
        language = self._speller.language
        return written(path.sentence, last, reading, self._spellings, language, adds_capitals)

    def _explained(self, text: str, paths: list[Decoded], model: ContextModel) -> list[Mended]:
        """Weigh every reading of each doubtful word, between the words that won on both sides."""
        rivals = [
            {
                at: _rivals(path, last, each)
                for at, last, each in path.steps()
                if self._is_doubtful(path, last, each, model)
            }
            for path in paths
        ]
        runs = [
            _between(path.readings, at, each.words)
            for path, doubtful in zip(paths, rivals, strict=True)
            for at, readings in doubtful.items()
            for each in readings
        ]
        fits = iter((CONTEXT_WEIGHT * model.log_probabilities(runs)).tolist())
        return [
            self._mended(
                text,
                path,
                {
                    at: {
                        each: each.log_odds + fit
                        for each, fit in zip(readings, islice(fits, len(readings)), strict=True)
                    }
                    for at, readings in doubtful.items()
                },
            )
            for path, doubtful in zip(paths, rivals, strict=True)
        ]

    def _is_doubtful(self, path: Decoded, last: int, reading: Reading, model: ContextModel) -> bool:
        if reading.is_change or model.knows(reading.words[0]):
            return reading.is_change
        token = path.sentence.tokens[last]
        return token.is_open and not token.typed[0].isupper()  # or else it may be a name

    def _mended(self, text: str, path: Decoded, scores: dict[int, dict[Reading, float]]) -> Mended:
        mended, tokens = Mended(path.sentence, [], []), path.sentence.tokens
        for at, last, reading in path.steps():
            start = tokens[last + 1 - reading.span].start
            typed, odds = text[start : tokens[last].end], 1.0
            if rivals := scores.get(at):
                itself, *others = rivals
                odds = math.exp(rivals[reading] - rivals[itself])
                others.sort(key=lambda each: (each != reading, -rivals[each]))
                best = (
                    self._written(path, last, each, True) for each in others[:_MOST_ALTERNATIVES]
                )
                mended.doubts.append(Doubt(start, typed, tuple(best)))
            proposed = self._written(path, last, reading, path.sentence.is_finished)
            if proposed != typed:
                mended.changes.append(Change(start, typed, proposed, odds))
        return mended


def _rivals(path: Decoded, last: int, reading: Reading) -> list[Reading]:
    """The readings of the same typed words as one reading. The first is what was typed."""
    if reading.span == 1:
        return [each for each in path.lattice[last] if each.span == 1]
    halves = path.lattice[last - 1][0].words + path.lattice[last][0].words
    return [Reading(halves, 0, reading.span, is_change=False), reading]


def _between(readings: list[Reading], at: int, words: tuple[str, ...]) -> list[str]:
    before, after = readings[max(at - HISTORY, 0) : at], readings[at + 1 :][:_FOLLOWING]
    return [*chain(*(each.words for each in before), words, *(each.words for each in after))]
