"""Mends whole sentences: the best reading of each, and the other readings of its doubtful words."""

import math
from collections import ChainMap
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import chain

from ngram_tui.predictor.neural.tree import TokenTree
from ngram_tui.predictor.spelling.changes import Doubt, Mended
from ngram_tui.predictor.spelling.context_model import ContextModel
from ngram_tui.predictor.spelling.decoder import Decoded, decode
from ngram_tui.predictor.spelling.doubts import Rivals, rivals_in
from ngram_tui.predictor.spelling.lattice import MayMend, Reading, Readings
from ngram_tui.predictor.spelling.own_words import OwnWords
from ngram_tui.predictor.spelling.rereading import reread
from ngram_tui.predictor.spelling.sentences import Sentence
from ngram_tui.predictor.spelling.speller import Speller
from ngram_tui.predictor.spelling.writing_out import written
from ngram_tui.predictor.suggestion import Change
from ngram_tui.progress import Report, silent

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
        return list(map(partial(self._mended, text), paths, rivals_in(paths, model)))

    def _written(self, path: Decoded, last: int, reading: Reading, adds_capitals: bool) -> str:
        language = self._speller.language
        return written(path.sentence, last, reading, self._spellings, language, adds_capitals)

    def _mended(self, text: str, path: Decoded, scores: Rivals) -> Mended:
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
