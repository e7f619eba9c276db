"""The blend: the method that ranks the candidates of all sources together.

At each key the sources propose words, and each then describes every candidate by a few features.
A fitted network turns the features into shares. Writers share a blend, so it keeps only caches.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Self

import numpy as np

from ngram_tui.arrays import Floats
from ngram_tui.predictor.blend.compounds import Compounds
from ngram_tui.predictor.blend.following import fitted_to, following_word
from ngram_tui.predictor.blend.layout import PRIOR, Layout
from ngram_tui.predictor.blend.models import BlendModels
from ngram_tui.predictor.blend.ranker import Evidence, Ranker
from ngram_tui.predictor.blend.slips import Slips
from ngram_tui.predictor.blend.source import TINY, Candidates, Context, Source
from ngram_tui.predictor.blend.sources import SOURCES
from ngram_tui.predictor.document.document import Document
from ngram_tui.predictor.document.tally import spellings_context
from ngram_tui.predictor.methods.base import Method
from ngram_tui.predictor.models.model import History, Model
from ngram_tui.predictor.opening.language_models import LanguageModels
from ngram_tui.predictor.query import Allowed, Query
from ngram_tui.predictor.suggestion import Explanation, Kind, Ranked
from ngram_tui.text.cursor import Cursor
from ngram_tui.text.letters import bare
from ngram_tui.text.tokens import is_word

_SCORED_HISTORY = 200  # tokens before a word, which serve as its document when it is scored
_LEADING_SHARE = 0.3  # a word with less is not sure enough to begin a phrase by repetition alone
_MARKS_LEFT_OUT = 0.1  # the odds that a writer leaves out a word's accents or its apostrophe
_LEAST_SHARE_OF_TWO = 0.05  # for words that may have been run together to be offered
# After 1, 2, 3 and more letters: the chance of a word that starts with them but is no candidate.
_UNLISTED = (3e-3, 3e-4, 3e-5, 1e-5)


def _completes(text: str, prefix: str) -> bool:
    """Whether a word only adds to the typed letters, be it further letters or accents."""
    return text.startswith(prefix) or (
        "'" not in text[: len(prefix) + 1] and bare(text).startswith(bare(prefix))
    )


def _scaled(words: list[Ranked], factor: float) -> list[Ranked]:
    return [word._replace(probability=factor * word.probability) for word in words]


def _with_sure_ghost(ranked: list[Ranked], typed: Ranked) -> list[Ranked]:
    """A correction comes first only if it is likelier than the word that is already there."""
    if not ranked or ranked[0].kind is Kind.COMPLETION or ranked[0].probability > typed.probability:
        return ranked
    first = next((word for word in ranked if word.kind is Kind.COMPLETION), None)
    return [first, *(word for word in ranked if word is not first)] if first else []


class Blend(Method):
    name = "blend"
    gist = "Every source, ranked by a fitted network"
    gives_probabilities = False
    summary = "Every source proposes words, and a fitted network ranks them."
    needs_counts = scores_every_token = sums_to_one = compared_by_order = False

    def __init__(self, models: BlendModels) -> None:
        self._models, self.ngrams = models, models.main
        self.layout = Layout(SOURCES)
        self.ranker = Ranker(self.layout)
        self.corrector, self._slips = models.corrector, Slips(models)
        self._compounds = Compounds(models)
        self._sources = lru_cache(8)(self._sources_at)

    @classmethod
    def open(cls, models: LanguageModels, order: int | None) -> Self:
        return cls(BlendModels(models, order))

    @property
    def label(self) -> str:
        return f"{self.name}+neural" if self.uses_transformer else self.name

    @property
    def could_be_neural(self) -> bool:
        return self._models.is_english and not self._models.transformer

    @property
    def uses_transformer(self) -> bool:
        return bool(self._models.transformer and not self._models.transformer.is_closed)

    @property
    def models(self) -> list[Model]:
        return self._models.present

    def read_ahead(self, query: Query, inserts: Sequence[str]) -> None:
        if self._models.transformer:
            self._models.transformer.read_ahead(query, inserts)

    @classmethod
    def obstacle(cls, model: Model) -> str | None:
        if model.info.unit == "words" and model.info.fold_case:
            return None
        return "needs a model of words that ignores case. Train without --raw or --characters."

    @classmethod
    def suits(cls, model: Model) -> bool:
        return model.info.starter or not model.info.plain

    def bytes_read(self) -> int:
        return self.ngrams.model.file.path.stat().st_size

    def _sources_at(self, before: tuple[str, ...]) -> list[Source]:
        context = Context(self._models, before)
        return [source for kind in self.layout.sources if (source := kind.at(context))]

    def propose(self, query: Query, allowed: Allowed) -> list[str]:
        """The candidates that begin with the typed letters. Call it before `gather`."""
        proposed: list[str] = []
        for source in self._sources(query.cursor.before):
            proposed += source.propose(query, proposed)
        return list(filter(allowed, dict.fromkeys(proposed)))

    def _accented(self, query: Query) -> list[str]:
        """The candidates that begin with the typed letters only once accents are added."""
        prefix = query.cursor.prefix
        found = [word.text for model in self._models.present for word in model.accented(prefix)]
        for source in self._sources(query.cursor.before):
            found += source.accented(prefix)
        return [text for text in dict.fromkeys(found) if not text.startswith(prefix)]

    def gather(self, texts: list[str], query: Query) -> Evidence:
        """Have every source describe some words.

        The typed letters are added as the last candidate. They are never offered, but they may be a
        finished word, so they compete for a share.
        """
        layout, prefix = self.layout, query.cursor.prefix
        candidates = Candidates([*texts, prefix] if prefix else texts, query, self._models)
        table = np.zeros((len(layout.features), len(candidates.texts)), np.float32)
        facts, consulted = [0.0] * len(layout.facts), []
        for source in self._sources(query.cursor.before):
            said = source.describe(candidates, table[layout.feature_rows[source.name]])
            if said is not None:
                facts[layout.fact_places[source.name]] = said
                consulted.append(source.name)
        table[PRIOR] = np.log(candidates.priors[-1] + TINY)
        return Evidence(candidates, table.T, np.array(facts, np.float32), consulted)

    def rank(self, query: Query, count: int, allowed: Allowed) -> list[Ranked]:
        """Completions and corrections compete in one list, each with the odds of its slip."""
        odds, prefix = dict.fromkeys(self.propose(query, allowed), 1.0), query.cursor.prefix
        if not (odds or prefix):
            return []
        if prefix:
            odds |= dict.fromkeys(filter(allowed, self._accented(query)), _MARKS_LEFT_OUT)
        evidence, shares = self._weighed(odds, query)
        completions, listed = evidence.candidates, list(odds)
        best = [listed[place] for place in (-shares[: len(odds)]).argsort()[: count + 1].tolist()]
        misspelled = self._slips.misspellings(best, query)
        has_slips = self._slips.worth_seeking(completions)
        slips = self._slips.odds(completions, allowed) if has_slips else {}
        if slips or misspelled:
            odds = dict.fromkeys(filter(allowed, misspelled.values()), 0.0) | odds
            odds |= {text: max(each, odds.get(text, 0)) for text, each in slips.items()}
            evidence, shares = self._weighed(odds, query)
            listed = list(odds)
            if slips:
                shares = self._slips.balanced(shares, evidence.candidates, odds, slips)
            # Whoever is typing a misspelling wants the right word, so that takes its share.
            for wrong, right in misspelled.items():
                if right in odds:
                    shares[listed.index(right)] += shares[listed.index(wrong)]
                shares[listed.index(wrong)] = 0
        if following := following_word(query, self.ngrams):
            shares = fitted_to(following, evidence.candidates.texts, shares, query, self.ngrams)
            shares[[text == following for text in evidence.candidates.texts]] = 0
        ranked = self._ranked(evidence, shares, len(odds), count + 1, self._covered(completions))
        # The best word, or the typed one, may be only the first part of what the writer means.
        typed = [self._word(evidence, shares, len(odds))] if prefix else []
        for first in ranked[:1] + typed:
            ranked = self._compounds.with_one_from(first, ranked, query, allowed)
        if has_slips and (both := self._run_together(evidence, list(odds.values()), allowed)):
            ranked, typed = (_scaled(each, 1 - both.probability) for each in (ranked, typed))
            ranked = sorted([both, *ranked], key=lambda word: -word.probability)
        if misspelled:  # those that have moved up are not yet checked
            misspelled = self._slips.misspellings([word.text for word in ranked], query)
        ranked = [word for word in ranked if word.text not in misspelled]
        return _with_sure_ghost(ranked, typed[0])[:count] if typed else ranked[:count]

    def _weighed(self, odds: dict[str, float], query: Query) -> tuple[Evidence, Floats]:
        evidence = self.gather(list(odds), query)
        shares = self.ranker.shares(*evidence[1:])
        if min(odds.values(), default=1) < 1:
            shares[: len(odds)] *= list(odds.values())
            shares /= shares.sum()
        return evidence, shares

    def _run_together(
        self, evidence: Evidence, odds: list[float], allowed: Allowed
    ) -> Ranked | None:
        """Two words have no share of their own, so their chance is set against all the others'."""
        candidates = evidence.candidates
        pairs = self._slips.run_together(candidates.query, allowed)
        if not (best := max(pairs, key=lambda pair: pair[2], default=None)):
            return None
        head, tail, chance = best
        rest = float(candidates.chances @ [*odds, 1]) + self._slips.to_beat(candidates.query)
        if (share := chance / (chance + rest)) < _LEAST_SHARE_OF_TWO:
            return None
        model = self.ngrams.model
        history = model.history(candidates.query.cursor.before, self.ngrams.history_length)
        explain = partial(self.ngrams.explain, history, model.file.id_of(head))
        return Ranked(f"{head} {tail}", share, explain, Kind.CORRECTION, parts=(head, " ", tail))

    def score(self, tokens: Sequence[str], place: int, history: History, id: int) -> float:
        """A word's share among the candidates and itself. Other tokens are left to the n-grams."""
        if not is_word(word := tokens[place]):
            return super().score(tokens, place, history, id)
        before = tuple(tokens[max(place - _SCORED_HISTORY, 0) : place])
        document = Document(" ".join(filter(is_word, before)) + " ")
        language = self.ngrams.model.language
        query = Query(Cursor(before, "", "", language), language, document, document.end, 0)
        texts = list(dict.fromkeys([word, *self.propose(query, is_word)]))
        return float(self.ranker.shares(*self.gather(texts, query)[1:])[0])

    def _word(
        self, evidence: Evidence, shares: Floats, place: int, confidence: float = 0
    ) -> Ranked:
        explain = partial(self._explain, evidence, place)
        text, prefix = evidence.candidates.texts[place], evidence.candidates.query.cursor.prefix
        if not _completes(text, prefix):
            return Ranked(text, shares.item(place), explain, Kind.CORRECTION)
        return Ranked(text, shares.item(place), explain, confidence=confidence)

    def _covered(self, completions: Candidates) -> float:
        """The chance that the word which is meant is among the candidates."""
        if completions.covered is not None:
            return completions.covered
        mass, typed = float(completions.chances.sum()), len(completions.query.cursor.prefix)
        unlisted = _UNLISTED[min(typed, len(_UNLISTED)) - 1]
        return mass / (mass + unlisted) if typed else min(mass, 1)

    def _ranked(
        self, evidence: Evidence, shares: Floats, offered: int, count: int, covered: float
    ) -> list[Ranked]:
        """The best of the first `offered` candidates, each with the chance that it is meant."""
        best = (-shares[:offered]).argsort(kind="stable")[:count]
        return [
            self._word(
                evidence,
                shares,
                place,
                max(share * covered, self._repeat_chance(evidence.candidates, place, share)),
            )
            for place, share in zip(best.tolist(), shares[best].tolist(), strict=True)
            if share
        ]

    def _repeat_chance(self, candidates: Candidates, place: int, share: float) -> float:
        """How regularly the writer uses a leading word here. Its share would understate that."""
        if share < _LEADING_SHARE:
            return 0
        query, text = candidates.query, candidates.texts[place]
        return max(
            source.repeat_chance(text, query) for source in self._sources(query.cursor.before)
        )

    def spelling(self, text: str, query: Query) -> str:
        """The writer's own spelling, unless it is an everyday word that the models know better."""
        known = self._models.lexicon[text].known
        is_everyday = known and known[0].is_common(known[1])
        own = None if is_everyday else self._writers_spelling(text, query)
        if own and own != text:
            return own
        # The transformer can tell "Bill" from "bill" by the context. But it would only guess at a
        # word that the starter lacks, so there the writer's own text, or corpus, decides.
        starter = self._models.starter
        general = starter.model.file.find(text) if starter else known and known[1]
        is_settled = query.cursor.typed if general else own or known
        if not is_settled:
            for source in self._sources(query.cursor.before):
                if spelling := source.spelling(text, query):
                    return spelling
        if not known:
            return text
        spelling = known[0].spelling(known[1], query.cursor)
        # A corpus may have "Mark" more often than "mark". So small letters that were typed give way
        # only to a capital that the starter has too.
        if starter and spelling != text and query.cursor.typed.islower():
            return text if general and general.spelling == text else spelling
        return spelling

    def _writers_spelling(self, text: str, query: Query) -> str | None:
        """The commonest spelling in the document, or else in what was learned."""
        for tally in (query.document, self._models.personal):
            if tally and (seen := tally.after(spellings_context(text))):
                return next(iter(seen.best("", 1)), None)
        return None

    def _explain(self, evidence: Evidence, place: int) -> Explanation:
        """The main model's steps, and then what each source did to the word's share."""
        candidates, model = evidence.candidates, self.ngrams.model
        history = model.history(candidates.query.cursor.before, self.ngrams.history_length)
        own = self.ngrams.explain(history, model.file.id_of(candidates.texts[place]))
        return replace(own, influences=self.ranker.influences(evidence, place))
