"""Ranks the candidates of all sources together."""

from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from ngram_tui.predictor.blend.lexicon import Lexicon
from ngram_tui.predictor.blend.network import Network, shipped_network
from ngram_tui.predictor.blend.situation import JOINT, ROWS, Described, Situation
from ngram_tui.predictor.blend.typos import Typos, bare
from ngram_tui.predictor.document import Document
from ngram_tui.predictor.methods.base import Method
from ngram_tui.predictor.methods.stored import Stored
from ngram_tui.predictor.model import Model
from ngram_tui.predictor.personal.model import Personal
from ngram_tui.predictor.rankers import Allowed
from ngram_tui.predictor.suggestion import Explanation, Influence, Ranked
from ngram_tui.predictor.tally import spellings_context
from ngram_tui.text.cursor import Cursor

_FAR_LIKELIER = 10
# By letters typed: the chance of a word that starts with them and is no candidate.
_UNLISTED = (3e-3, 3e-4, 3e-5, 1e-5)


class Blend:
    name = "blend"

    def __init__(self, main: Method, starter: Model | None, personal: Personal | None) -> None:
        self._main, self._personal = main, personal
        is_stored = main.model.info.stored
        trained = None if is_stored else main
        general = main if is_stored else Stored(starter) if starter else None
        self._typos = Typos([method.model for method in (trained, general) if method])
        self._lexicon = Lexicon(trained, general)
        self._situation = lru_cache(8)(
            lambda before: Situation(before, trained, general, personal, self._lexicon)
        )
        self.network: Network | None = None  # in place of the shipped one, for experiments

    @classmethod
    def obstacle(cls, model: Model) -> str | None:
        if model.info.unit == "words" and model.info.fold_case:
            return None
        return "needs a model of words that ignores case. Train without --raw or --characters."

    def describe(self, texts: list[str], cursor: Cursor, document: Document) -> Described:
        # The typed letters may be a finished word, so they compete, though they are never offered.
        texts = [*texts, cursor.prefix] if cursor.prefix else texts
        return self._situation(cursor.before).describe(texts, cursor, document)

    def candidates(self, cursor: Cursor, document: Document, allowed: Allowed) -> list[str]:
        proposed = self._situation(cursor.before).propose(cursor.prefix, document)
        return [text for text in dict.fromkeys(proposed) if allowed(text)]

    def rank(
        self, cursor: Cursor, document: Document, count: int, allowed: Allowed
    ) -> list[Ranked]:
        texts = self.candidates(cursor, document, allowed)
        if not (texts or cursor.prefix):
            return []
        described = self.describe(texts, cursor, document)
        ranked = self._ranked(described, len(texts), cursor, count)
        chances = described.chances.tolist()
        near = self._typos.near(cursor.prefix, max(chances[: len(texts)], default=0), chances[-1])
        if slips := {text: odds for text, odds in near.items() if allowed(text)}:
            ranked = self._with_corrections(ranked, slips, described, cursor, document)
        return ranked[:count]

    def _ranked(
        self, described: Described, offered: int, cursor: Cursor, count: int
    ) -> list[Ranked]:
        shares = (self.network or shipped_network()).shares(described.features, described.facts)
        mass = float(described.chances.sum())
        unlisted = _UNLISTED[min(len(cursor.prefix), len(_UNLISTED)) - 1]
        covered = mass / (mass + unlisted) if cursor.prefix else min(mass, 1)
        best = (-shares[:offered]).argsort(kind="stable")[:count]
        return [
            Ranked(
                described.texts[place],
                share,
                partial(self._explain, described, place, cursor),
                confidence=share * covered,
            )
            for place, share in zip(best.tolist(), shares[best].tolist(), strict=True)
        ]

    def _with_corrections(
        self,
        ranked: list[Ranked],
        slips: dict[str, float],
        described: Described,
        cursor: Cursor,
        document: Document,
    ) -> list[Ranked]:
        """Words that fit much better, given a slip, follow the first completion."""
        meant = self.describe(list(slips), cursor, document)
        chances = dict(zip(slips, meant.chances.tolist(), strict=False))
        to_beat = float(described.chances.max())
        corrections = [
            word._replace(corrects=True, confidence=0)
            for word in self._ranked(meant, len(slips), cursor, len(slips))
            if chances[word.text] * slips[word.text] > to_beat
        ]
        corrections.sort(key=lambda word: -word.probability * slips[word.text])
        # A completion that is most likely a misspelling itself does not get the ghost.
        completed = described.chances[:-1].max(initial=0)
        is_outdone = any(
            chances[word.text] * min(slips[word.text], 1) > _FAR_LIKELIER * completed
            for word in corrections
        )
        kept = 0 if is_outdone else 1
        return [*ranked[:kept], *corrections[:3], *ranked[kept:]]

    def spelling(self, text: str, cursor: Cursor, document: Document) -> str:
        """As the writer spells it, unless it is an everyday word that the models know better."""
        if cursor.typed.islower() and not text.isascii() and bare(text) == cursor.prefix:
            return text  # a correction that only adds accents
        known = self._lexicon[text].known
        if not (known and known[0].is_common(known[1])):
            for source in (document, self._personal):
                seen = source.after(spellings_context(text)) if source else None
                if seen and (spellings := seen.best("", 1)) and spellings[0] != text:
                    return spellings[0]
                if seen:
                    break
        return known[0].spelling(known[1], cursor) if known else text

    def _explain(self, described: Described, place: int, cursor: Cursor) -> Explanation:
        """The main model's steps, then the word's share as the sources are heard one by one.

        A source that is not yet heard says the same of every candidate.
        """
        features, sources = described.features, described.sources
        stages = np.tile(features.mean(axis=0), (len(sources), len(features), 1))
        for stage, source in enumerate(sources):
            stages[stage:, :, ROWS[source]] = features[:, ROWS[source]]
        # The models' joint probability is there from the start, starter or not.
        stages[:, :, JOINT] = features[:, JOINT]
        if sources[:2] == ["trained model", "starter"]:
            stages[0, :, JOINT] = features[:, ROWS["trained model"].start]
        shares = (
            (self.network or shipped_network()).shares(stages, described.facts)[:, place].tolist()
        )
        influences = [
            Influence(source, share / max(earlier, 1e-30), share)
            for source, share, earlier in zip(sources, shares, [shares[0], *shares], strict=False)
        ]
        model = self._main.model
        history = model.history(cursor.before, self._main.history_length)
        own = self._main.explain(history, model.file.id_of(described.texts[place]))
        return replace(own, influences=tuple(influences))
