"""Mends whole sentences: the best reading of each, and the other readings of its doubtful words."""

import math
from collections import ChainMap
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate, chain, islice
from typing import NamedTuple

from ngram_tui.errors import NeuralError
from ngram_tui.predictor.neural.transformer import BEFORE_ALL
from ngram_tui.predictor.neural.tree import TokenTree
from ngram_tui.predictor.spelling.changes import Change, Doubt, Mended
from ngram_tui.predictor.spelling.context_model import HISTORY, ContextModel
from ngram_tui.predictor.spelling.decoder import CONTEXT_WEIGHT, decode
from ngram_tui.predictor.spelling.lattice import Lattice, MayMend, Reading, Readings, is_name
from ngram_tui.predictor.spelling.own_words import OwnWords
from ngram_tui.predictor.spelling.rereading import Rereading
from ngram_tui.predictor.spelling.sentences import Sentence
from ngram_tui.predictor.spelling.speller import Speller
from ngram_tui.predictor.spelling.writing_out import written
from ngram_tui.progress import Report, silent
from ngram_tui.text.tokens import normalise

# The transformer rereads a sentence if some change comes within so many natural logarithms of
# winning by the n-grams.
_NEAR = 3.0
_LONGEST_CONTEXT = 400  # characters that the transformer reads before a sentence
_FOLLOWING = 2  # tokens after a word that are asked whether it fits
_MOST_ALTERNATIVES = 8


class _Path(NamedTuple):
    sentence: Sentence
    lattice: Lattice
    readings: list[Reading]

    def steps(self) -> Iterator[tuple[int, int, Reading]]:
        """Each reading's place in the path, the place of its last token, and the reading."""
        ends = accumulate(each.span for each in self.readings)
        return ((at, end - 1, self.readings[at]) for at, end in enumerate(ends))


class Mender:
    """It works in one style and with one writer's own words. Use it from one thread at a time."""

    def __init__(self, speller: Speller, style: str, own: OwnWords, may_mend: MayMend) -> None:
        self._speller, self._own = speller, own
        self._readings = Readings(speller, style, own, may_mend)
        self._spellings = ChainMap(dict(own.spellings), speller.spellings)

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
        paths = list(map(_Path, sentences, lattices, decode(model, lattices)))
        if tree and tree.pieces:
            self._reread(text, paths, model, tree, report)
        return self._explained(text, paths, model)

    def _reread(
        self, text: str, paths: list[_Path], model: ContextModel, tree: TokenTree, report: Report
    ) -> None:
        nearly = decode(model, [path.lattice for path in paths], bonus=_NEAR)
        done = len(text[: paths[0].sentence.tokens[0].start].rstrip())
        before = _context(text[:done])
        for number, path in enumerate(paths):
            arcs = self._arcs(text, path, done)
            if any(each.is_change for each in nearly[number]) and (pieces := tree.pieces):
                report("Rereading doubtful sentences", done / len(text))
                texts = [each for readings in arcs for each in readings.values()]
                logs = self._speller.log_frequencies([each.words[0] for each in chain(*arcs)])
                start = tree.after(pieces.encode(BEFORE_ALL + normalise(before)))
                prune = Rereading(tree, pieces, start, list(zip(texts, logs.tolist(), strict=True)))
                with suppress(NeuralError):  # the n-grams' reading stands
                    [readings] = decode(model, [path.lattice], prune)
                    paths[number] = path = path._replace(readings=readings)
            before = _context(before + "".join(arcs[last][each] for _, last, each in path.steps()))
            done = path.sentence.tokens[-1].end

    def _arcs(self, text: str, path: _Path, done: int) -> list[dict[Reading, str]]:
        """Each reading as the transformer should see it, with the blank that comes before it."""
        tokens = path.sentence.tokens
        ends = [done, *(token.end for token in tokens)]
        gaps = [text[end : token.start] for end, token in zip(ends, tokens, strict=False)]
        gaps = ["\n" if "\n" in gap and not at else " " * bool(gap) for at, gap in enumerate(gaps)]
        return [
            {
                each: normalise(gaps[last + 1 - each.span] + self._written(path, last, each, True))
                for each in readings
            }
            for last, readings in enumerate(path.lattice)
        ]

    def _written(self, path: _Path, last: int, reading: Reading, adds_capitals: bool) -> str:
        language = self._speller.language
        return written(path.sentence, last, reading, self._spellings, language, adds_capitals)

    def _explained(self, text: str, paths: list[_Path], model: ContextModel) -> list[Mended]:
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

    def _is_doubtful(self, path: _Path, last: int, reading: Reading, model: ContextModel) -> bool:
        if reading.is_change or model.knows(reading.words[0]):
            return reading.is_change
        tokens = path.sentence.tokens
        return tokens[last].is_open and not is_name(
            tokens[last - 1] if last else None, tokens[last]
        )

    def _mended(self, text: str, path: _Path, scores: dict[int, dict[Reading, float]]) -> Mended:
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


def _rivals(path: _Path, last: int, reading: Reading) -> list[Reading]:
    """The readings of the same typed words as one reading. The first is what was typed."""
    if reading.span == 1:
        return [each for each in path.lattice[last] if each.span == 1]
    halves = path.lattice[last - 1][0].words + path.lattice[last][0].words
    return [Reading(halves, 0, reading.span, is_change=False), reading]


def _between(readings: list[Reading], at: int, words: tuple[str, ...]) -> list[str]:
    before, after = readings[max(at - HISTORY, 0) : at], readings[at + 1 :][:_FOLLOWING]
    return [*chain(*(each.words for each in before), words, *(each.words for each in after))]


def _context(text: str) -> str:
    """The end of a text. Its start moves in long steps, since each move means reading it again."""
    step = _LONGEST_CONTEXT // 2
    start = max(len(text) - step, 0) // step * step
    return text[start:].partition(" ")[2] if start else text
