"""Everything about the place of one word that holds for all of its letters."""

from collections.abc import Sequence
from itertools import accumulate, repeat
from typing import NamedTuple

import numpy as np

from ngram_tui.arrays import Floats
from ngram_tui.predictor.blend.evidence import (
    TINY,
    ClassEvidence,
    NgramEvidence,
    SkipEvidence,
    TallyEvidence,
    TopicEvidence,
)
from ngram_tui.predictor.blend.lexicon import Lexicon
from ngram_tui.predictor.blend.patterns import CLASS_PATTERNS
from ngram_tui.predictor.document import Document
from ngram_tui.predictor.methods.base import Method
from ngram_tui.predictor.personal.model import PLACES_NEEDED, Personal
from ngram_tui.predictor.tally import contexts
from ngram_tui.text.casing import follows_capital, starts_sentence
from ngram_tui.text.cursor import REACH, Cursor

# Each source's features that differ by candidate, and its facts, which do not.
_SIZES = {
    "trained model": (NgramEvidence.SIZE, NgramEvidence.FACTS),
    "starter": (NgramEvidence.SIZE + 1, NgramEvidence.FACTS + 1),
    "skip patterns": (SkipEvidence.SIZE, SkipEvidence.FACTS),
    "word classes": (ClassEvidence.SIZE, ClassEvidence.FACTS),
    "topic": (TopicEvidence.SIZE, TopicEvidence.FACTS),
    "your writing": (TallyEvidence.SIZE, TallyEvidence.FACTS),
    "this document": (TallyEvidence.SIZE + 3, TallyEvidence.FACTS),
    "capitals": (2, 5),
}


def _slices(sizes: list[int]) -> dict[str, slice]:
    ends = accumulate(sizes)
    return {
        name: slice(end - size, end) for name, size, end in zip(_SIZES, sizes, ends, strict=True)
    }


ROWS, FACT_PLACES = (_slices([sizes[kind] for sizes in _SIZES.values()]) for kind in (0, 1))
FEATURES, FACTS = ROWS["capitals"].stop, FACT_PLACES["capitals"].stop
JOINT = ROWS["starter"].stop - 1  # the row of the two models' log probability together

_EVEN_WORDS = 100_000  # a corpus of this size counts as much as the starter
_PROPOSED, _PROPOSED_BY_STARTER, _PROPOSED_BY_TALLY, _PROPOSED_RECENT = 18, 6, 4, 4
_PROPOSED_FOR_LETTERS = 12
_JUDGED_WORDS, _TOPIC_WORDS = 30, 100


_NEARNESS = [distance**-0.5 for distance in range(2 * REACH, 0, -1)]


class Described(NamedTuple):
    texts: list[str]
    features: Floats  # a row for each candidate
    facts: Floats
    chances: Floats  # a rough probability of each, among all tokens
    sources: list[str]  # those that had a say


class Situation:
    def __init__(
        self,
        before: Sequence[str],
        trained: Method | None,
        starter: Method | None,
        personal: Personal | None,
        lexicon: Lexicon,
    ) -> None:
        self._before, self._personal, self._lexicon = before, personal, lexicon
        self._contexts = contexts(before)
        self._trained = NgramEvidence(trained, before) if trained else None
        self._starter = NgramEvidence(starter, before) if starter else None
        folded = list(map(str.lower, before))
        self._nearness = dict(zip(folded, _NEARNESS[-len(folded) :], strict=True))
        self._recent = list(dict.fromkeys(reversed(folded)))
        entries = list(map(lexicon.__getitem__, self._recent[:_TOPIC_WORDS])) if trained else []

        facts: dict[str, list[float]] = {}
        self._traits = None
        if self._trained:
            facts["trained model"] = self._trained.facts
            model, history = self._trained.model, self._trained.history
            if model.file.has(CLASS_PATTERNS[0]):
                self._traits = (
                    SkipEvidence(model, history),
                    ClassEvidence(model, history),
                    TopicEvidence(entries),
                )
                facts["skip patterns"], facts["word classes"], facts["topic"] = (
                    each.facts for each in self._traits
                )
        self._trained_share = 1.0 if trained else 0.0
        if self._starter:
            # Tells the network whether the text at hand resembles the corpus or general English.
            odds = [
                entry.odds
                for entry in entries[:_JUDGED_WORDS]
                if entry.known and entry.known[1].text.isalpha()
            ]
            facts["starter"] = [*self._starter.facts, sum(odds) / (len(odds) + 3)]
            words = trained.model.info.words if trained else 0
            self._trained_share = (
                min(max(words / (words + _EVEN_WORDS), 0.02), 0.8) if trained else 0
            )
        self._facts = np.zeros(FACTS, np.float32)
        for source, values in facts.items():
            self._facts[FACT_PLACES[source]] = values
        self._sources = [source for source in _SIZES if source in facts]
        self._place = [starts_sentence(before), follows_capital(before)]

    def propose(self, prefix: str, document: Document) -> list[str]:
        most = _PROPOSED_FOR_LETTERS if prefix else _PROPOSED
        texts = self._trained.propose(prefix, most) if self._trained else []
        if self._starter:
            limit = _PROPOSED_BY_STARTER if self._trained_share > 0.7 else most
            unwanted = self._starter.model.disfluent(self._before)
            texts += [text for text in self._starter.propose(prefix, limit) if text not in unwanted]
        for context in self._contexts:
            if written := document.after(context):
                texts += written.best(prefix, _PROPOSED_BY_TALLY)
        if prefix:
            texts += [text for text in self._recent if text.startswith(prefix)][:_PROPOSED_RECENT]
        if self._personal and (vocabulary := self._personal.after("")):
            learned = [
                text
                for seen in filter(None, map(self._personal.after, self._contexts))
                for text in seen.best(prefix, _PROPOSED_BY_TALLY)
            ]
            counts = zip(learned, vocabulary.counts(learned), strict=True)
            texts += [text for text, count in counts if count >= PLACES_NEEDED]
        return texts

    def describe(self, texts: list[str], cursor: Cursor, document: Document) -> Described:
        """The features of some candidates. The word being typed, if any, must be the last."""
        table, facts = np.zeros((FEATURES, len(texts)), np.float32), self._facts.copy()
        known, share, sources = (
            self._lexicon.columns(texts),
            self._trained_share,
            self._sources.copy(),
        )
        frequencies = share * known.trained_frequencies + (1 - share) * known.starter_frequencies
        chances: Floats = np.zeros(len(texts))
        if self._trained:
            rows = table[ROWS["trained model"]]
            chances += share * self._trained.describe(
                known.trained_ids, known.trained_values, known.trained_frequencies, rows
            )
        if self._starter:
            rows = table[ROWS["starter"]]
            chances += (1 - share) * self._starter.describe(
                known.starter_ids, known.starter_values, known.starter_frequencies, rows
            )
        table[JOINT] = np.log(chances + TINY)
        if self._traits:
            skips, classes, topic = self._traits
            skips.describe(
                known.trained_ids, known.trained_frequencies, table[ROWS["skip patterns"]]
            )
            classes.describe(known.classes, table[ROWS["word classes"]])
            topic.describe(known.topics, known.has_topic, table[ROWS["topic"]])

        tallies = {"this document": (TallyEvidence(document, self._contexts, cursor.prefix), 1)}
        if self._personal and self._personal.after(""):
            tallies = {
                "your writing": (TallyEvidence(self._personal, self._contexts), PLACES_NEEDED)
            } | tallies
        for source, (evidence, least) in tallies.items():
            chances = evidence.describe(texts, least, chances, frequencies, table[ROWS[source]])
            facts[FACT_PLACES[source]] = evidence.facts
        nearness = table[ROWS["this document"]][-3:]
        nearness[0] = list(map(self._nearness.get, texts, repeat(0)))
        nearness[1], nearness[2] = nearness[0] == 1, nearness[0] > 0

        table[ROWS["capitals"]] = known.is_name, known.log_length
        first = cursor.typed[:1]
        facts[FACT_PLACES["capitals"]] = (
            first.isupper(),
            first.islower(),
            cursor.glued,
            *self._place,
        )
        return Described(texts, table.T, facts, chances, [*sources, *tallies, "capitals"])
