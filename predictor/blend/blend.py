"""The blend: the method that ranks the candidates of all sources together.

At each key the sources propose words, and each then describes every candidate by a few features.
A fitted network turns the features into shares. Writers share a blend, so it keeps only caches.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Self

import numpy as np

from ngram_tui.predictor.blend.compounds import Compounds
from ngram_tui.predictor.blend.layout import PRIOR, Layout
from ngram_tui.predictor.blend.models import BlendModels
from ngram_tui.predictor.blend.ranker import Evidence, Ranker
from ngram_tui.predictor.blend.ranking import Ranking
from ngram_tui.predictor.blend.source import TINY, Candidates, Context, Source
from ngram_tui.predictor.blend.sources import SOURCES
from ngram_tui.predictor.document.document import Document
from ngram_tui.predictor.document.tally import spellings_context
from ngram_tui.predictor.methods.base import Method
from ngram_tui.predictor.models.model import History, Model
from ngram_tui.predictor.opening.language_models import LanguageModels
from ngram_tui.predictor.query import Allowed, Query
from ngram_tui.predictor.suggestion import Explanation, Ranked
from ngram_tui.text.cursor import Cursor
from ngram_tui.text.language import ENGLISH
from ngram_tui.text.tokens import is_word

_SCORED_HISTORY = 200  # tokens before a word, which serve as its document when it is scored
_MARKS_LEFT_OUT = 0.1  # the odds that a writer leaves out a word's accents or its apostrophe


class Blend(Method):
    name = "blend"
    gist = "Every source, ranked by a fitted network"
    gives_probabilities = False
    summary = "Every source proposes words, and a fitted network ranks them."
    needs_counts = scores_every_token = sums_to_one = compared_by_order = False

    def __init__(self, models: BlendModels) -> None:
        self._models, self.ngrams = models, models.main
        self.layout = Layout(SOURCES)
        self.ranker, self.variety = Ranker(self.layout), models.variety
        self.corrector = models.corrector
        self.compounds = Compounds(models)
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

    def sources(self, before: tuple[str, ...]) -> list[Source]:
        """Those that are present, opened for the word that follows some tokens."""
        return self._sources(before)

    def _sources_at(self, before: tuple[str, ...]) -> list[Source]:
        context = Context(self._models, before)
        return [source for kind in self.layout.sources if (source := kind.at(context))]

    def propose(self, query: Query, allowed: Allowed) -> list[str]:
        """The candidates that begin with the typed letters. Call it before `gather`."""
        proposed: list[str] = []
        for source in self.sources(query.cursor.before):
            proposed += source.propose(query, proposed)
        return list(filter(allowed, dict.fromkeys(proposed)))

    def _accented(self, query: Query) -> list[str]:
        """The candidates that begin with the typed letters only once accents are added."""
        prefix = query.cursor.prefix
        found = [word.text for model in self._models.present for word in model.accented(prefix)]
        for source in self.sources(query.cursor.before):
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
        for source in self.sources(query.cursor.before):
            said = source.describe(candidates, table[layout.feature_rows[source.name]])
            if said is not None:
                facts[layout.fact_places[source.name]] = said
                consulted.append(source.name)
        table[PRIOR] = np.log(candidates.priors[-1] + TINY)
        return Evidence(candidates, table.T, np.array(facts, np.float32), consulted)

    def rank(self, query: Query, count: int, allowed: Allowed) -> list[Ranked]:
        odds = dict.fromkeys(self.propose(query, allowed), 1.0)
        if query.cursor.prefix:
            odds |= dict.fromkeys(filter(allowed, self._accented(query)), _MARKS_LEFT_OUT)
        elif not odds:
            return []
        return Ranking(self, query, allowed, odds).best(count)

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
            for source in self.sources(query.cursor.before):
                if spelling := source.spelling(text, query):
                    return spelling
        if not known:
            return text
        spelling = known[0].spelling(known[1], query.cursor)
        # A corpus may have "Mark" more often than "mark". So small letters that were typed give way
        # only to a capital that the starter has too. Other dictionaries than the English and German
        # ones list names such as "İstanbul" in small letters, so there the corpus is trusted.
        knows_names = query.language is ENGLISH or query.language.capitalises_nouns
        if starter and knows_names and spelling != text and query.cursor.typed.islower():
            is_small = general and starter.model.spelling(general, query.cursor) == text
            return text if is_small else spelling
        return spelling

    def _writers_spelling(self, text: str, query: Query) -> str | None:
        """The commonest spelling in the document, or else in what was learned."""
        for tally in (query.document, self._models.personal):
            if tally and (seen := tally.after(spellings_context(text))):
                return next(iter(seen.best("", 1)), None)
        return None

    def explain(self, evidence: Evidence, place: int) -> Explanation:
        """The main model's steps, and then what each source did to the word's share."""
        candidates, model = evidence.candidates, self.ngrams.model
        history = model.history(candidates.query.cursor.before, self.ngrams.history_length)
        own = self.ngrams.explain(history, model.file.id_of(candidates.texts[place]))
        return replace(own, influences=self.ranker.influences(evidence, place))
