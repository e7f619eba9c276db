"""Everything about the place of one word that holds for all of its letters."""

import math
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from ngram_tui.arrays import Floats
from ngram_tui.predictor.blend.evidence import (
    TINY,
    Candidates,
    ClassEvidence,
    NgramEvidence,
    SkipEvidence,
    TallyEvidence,
    TopicEvidence,
)
from ngram_tui.predictor.blend.patterns import CLASS_PATTERNS
from ngram_tui.predictor.casing import follows_capital, starts_sentence
from ngram_tui.predictor.cursor import Cursor
from ngram_tui.predictor.document import Document
from ngram_tui.predictor.methods.base import Method
from ngram_tui.predictor.personal import PLACES_NEEDED, Personal
from ngram_tui.predictor.tokens import is_word

_SIZES = {
    "trained model": NgramEvidence.SIZE,
    "starter": NgramEvidence.SIZE + 2,
    "skip patterns": SkipEvidence.SIZE,
    "word classes": ClassEvidence.SIZE,
    "topic": TopicEvidence.SIZE,
    "your writing": TallyEvidence.SIZE,
    "this document": TallyEvidence.SIZE + 3,
    "capitals": 7,
}
FEATURES = sum(_SIZES.values())
ROWS = {
    source: slice(end - size, end)
    for (source, size), end in zip(_SIZES.items(), accumulate(_SIZES.values()), strict=True)
}

_EVEN_WORDS = 100_000  # a corpus of this size counts as much as the starter
_PROPOSED, _PROPOSED_BY_STARTER, _PROPOSED_BY_TALLY, _PROPOSED_RECENT = 20, 8, 4, 4
_JUDGED_WORDS = 30


class Described(NamedTuple):
    texts: list[str]
    features: Floats  # a row for each candidate
    chances: Floats  # a rough probability of each, among all tokens
    sources: list[str]  # those that had a say


class Situation:
    def __init__(
        self,
        before: Sequence[str],
        trained: Method | None,
        starter: Method | None,
        personal: Personal | None,
    ) -> None:
        self.before, self._personal = before, personal
        self.trained = NgramEvidence(trained, before) if trained else None
        self.starter = NgramEvidence(starter, before) if starter else None
        recent = [token.lower() for token in reversed(before)]
        self._distance = dict(zip(reversed(recent), range(len(recent), 0, -1), strict=True))
        self._recent = list(dict.fromkeys(recent))
        self._traits = None
        if self.trained and self.trained.model.file.has(CLASS_PATTERNS[0]):
            model, history = self.trained.model, self.trained.history
            self._traits = (
                SkipEvidence(model, history),
                ClassEvidence(model, history),
                TopicEvidence(model, recent),
            )
        self._trained_share = 1.0 if trained else 0.0
        self._resemblance = 0.0
        if trained and starter:
            words = trained.model.info.words
            self._trained_share = min(words / (words + _EVEN_WORDS), 0.8)
            self._resemblance = self._resembles_corpus(trained, starter)
        self._place = [starts_sentence(before), follows_capital(before)]

    def _resembles_corpus(self, trained: Method, starter: Method) -> float:
        """The log odds that recent words come from the trained model rather than the starter."""
        odds, words = 0.0, list(filter(is_word, self._recent[:_JUDGED_WORDS]))
        for sign, model in (1, trained.model), (-1, starter.model):
            for word in map(model.file.find, words):
                odds += sign * math.log((model.frequency(word) if word else 0) + 3e-5)
        return odds / (len(words) + 3)

    def propose(self, prefix: str, document: Document) -> list[str]:
        texts = self.trained.propose(prefix, _PROPOSED) if self.trained else []
        if self.starter:
            limit = _PROPOSED_BY_STARTER if self._trained_share > 0.7 else _PROPOSED
            is_disfluent = self.starter.model.is_disfluent
            proposed = self.starter.propose(prefix, limit)
            texts += [text for text in proposed if not is_disfluent(text, self.before)]
        texts += TallyEvidence(document, self.before).propose(prefix, _PROPOSED_BY_TALLY)
        if prefix:
            texts += [text for text in self._recent if text.startswith(prefix)][:_PROPOSED_RECENT]
        if self._personal and (vocabulary := self._personal.after("")):
            learned = TallyEvidence(self._personal, self.before).propose(prefix, _PROPOSED_BY_TALLY)
            counts = zip(learned, vocabulary.counts(learned), strict=True)
            texts += [text for text, count in counts if count >= PLACES_NEEDED]
        return texts

    def describe(
        self, texts: list[str], cursor: Cursor, document: Document, is_name: Callable[[str], bool]
    ) -> Described:
        """The features of some candidates. The word being typed, if any, must be the last."""
        table = np.zeros((FEATURES, len(texts)), np.float32)
        sources = []

        def rows(source: str) -> Floats:
            sources.append(source)
            return table[ROWS[source]]

        share = self._trained_share
        chances, frequencies = np.zeros(len(texts)), np.zeros(len(texts))
        if self.trained:
            known = Candidates.of(self.trained.model, texts)
            chances, own_frequencies = self.trained.describe(known, rows("trained model"))
            chances, frequencies = share * chances, share * own_frequencies
        if self.starter:
            english = Candidates.of(self.starter.model, texts)
            found = self.starter.describe(english, rows("starter")[2:])
            chances, frequencies = (
                chances + (1 - share) * found[0],
                frequencies + (1 - share) * found[1],
            )
        table[ROWS["starter"].start] = np.log(chances + TINY)
        table[ROWS["starter"].start + 1] = self._resemblance
        if self._traits:
            skips, classes, topic = self._traits
            skips.describe(known, own_frequencies, rows("skip patterns"))
            classes.describe(known, rows("word classes"))
            topic.describe(known, rows("topic"))

        if self._personal and self._personal.after(""):
            learned = TallyEvidence(self._personal, self.before)
            counts = learned.counts(texts)
            counts *= counts[0] >= PLACES_NEEDED
            chances = learned.describe(counts, None, chances, frequencies, rows("your writing"))
        written, own = TallyEvidence(document, self.before), rows("this document")
        typed = len(texts) - 1 if cursor.prefix else None
        chances = written.describe(written.counts(texts), typed, chances, frequencies, own[3:])
        distances = np.array([self._distance.get(text, math.inf) for text in texts])
        own[0], own[1], own[2] = distances == 1, 2 / np.sqrt(distances), distances < math.inf

        capitals = rows("capitals")
        capitals[0] = list(map(is_name, texts))
        capitals[1] = np.log([len(text) for text in texts])
        first = cursor.typed[:1]
        capitals[2:] = np.array([first.isupper(), first.islower(), cursor.glued, *self._place])[
            :, None
        ]
        return Described(texts, table.T, chances, sources)
