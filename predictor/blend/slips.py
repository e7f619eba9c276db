"""The words that the typed letters may be meant to begin, if the writer has slipped."""

import math
from collections.abc import Container, Iterator, Mapping, Sequence
from functools import lru_cache

import numpy as np

from ngram_tui.arrays import Floats
from ngram_tui.predictor.blend.models import BlendModels
from ngram_tui.predictor.blend.source import Candidates
from ngram_tui.predictor.document.tally import Tally, spellings_context
from ngram_tui.predictor.query import Allowed, Query
from ngram_tui.predictor.spelling.alphabet import LONGEST
from ngram_tui.predictor.spelling.lattice import name_trust
from ngram_tui.predictor.spelling.own_words import Use
from ngram_tui.predictor.spelling.speller import OWN_FREQUENCY
from ngram_tui.predictor.spelling.typing_style import CAREFUL, SHORTHAND
from ngram_tui.storage.model.followers import as_ids
from ngram_tui.text.tokens import is_mid_sentence

# A careful typist's letters are searched for slips only if all their completions are this unlikely.
_UNLIKELY, _FEWEST_LETTERS = 1e-5, 3
_WORTH_A_PLACE = 0.01  # of the completions' chance
_HELP = 5.0  # in natural logarithms: how much the context can be expected to favour a word
# A correction that is shown in vain costs little, so a new word counts for only this much.
_NEW_WORD = 0.02
_SUDDEN_SHORTHAND = 1e-3  # the odds that a writer who does not use shorthand does so for one word
_LEAST_SHARE = 1e-30
_COMMONEST, _EXPECTED, _MOST = 60, 150, 14


class Slips:
    def __init__(self, models: BlendModels) -> None:
        self._models, self._corrector = models, models.corrector
        self._ngrams = max(models.weighted, key=lambda each: each[0])[1]
        self._expected = lru_cache(8)(self._expected_after)
        self._own = lru_cache(8)(lambda before, _: frozenset(self._corrector.own_spellings(before)))

    def worth_seeking(self, completions: Candidates) -> bool:
        query = completions.query
        if not 0 < len(query.cursor.prefix) <= LONGEST:
            return False
        return query.style != CAREFUL or (
            len(query.cursor.prefix) >= _FEWEST_LETTERS and completions.chances.sum() < _UNLIKELY
        )

    def to_beat(self, query: Query) -> float:
        """The chance that the letters rightly begin a word which no model knows."""
        cursor = query.cursor
        is_name = cursor.typed[0].isupper() and is_mid_sentence(cursor.before[-1])
        [log] = self._corrector.speller().new_words.log_frequencies([cursor.prefix], is_whole=False)
        return _NEW_WORD * math.exp(log + name_trust(query.language) * is_name)

    def odds(self, completions: Candidates, allowed: Allowed) -> dict[str, float]:
        """Likely words that do not begin with the letters, each with the odds of its slip."""
        query = completions.query
        least = max(_WORTH_A_PLACE * completions.chances.sum(), self.to_beat(query))
        found = self._odds_in(query.style, query, least, allowed)
        if found or query.style == SHORTHAND or len(completions.texts) > 1:
            return found
        found = self._odds_in(SHORTHAND, query, least / _SUDDEN_SHORTHAND, allowed)
        return {text: _SUDDEN_SHORTHAND * odds for text, odds in found.items()}

    def _odds_in(
        self, style: str, query: Query, least: float, allowed: Allowed
    ) -> dict[str, float]:
        """Only of words whose chance, with their slip's, is above the least."""
        speller = self._corrector.speller()
        cursor, channel = query.cursor, speller.channel(style)
        row = speller.alphabet.rows([cursor.prefix])[:, :-1]
        [faultless] = channel.log_faultless(row)
        floor = np.array([math.log(least) + faultless - _HELP])
        found: dict[str, float] = {}
        own = self._own(cursor.before, id(self._corrector.learned()))
        for vocabulary in speller.vocabularies(own):
            _, words, scores = vocabulary.matches(channel, row, floor)
            best = (-scores - vocabulary.log_frequencies[words]).argsort()[:_COMMONEST]
            expected = [vocabulary.numbers.get(word, -1) for word in self._expected(cursor.before)]
            best = np.union1d(best, np.flatnonzero(np.isin(words, expected, kind="table")))
            texts = [vocabulary.words[word] for word in words[best].tolist()]
            found |= zip(texts, np.exp(scores[best] - faultless).tolist(), strict=True)
        texts = [text for text in found if not text.startswith(cursor.prefix)]
        chances = {
            text: found[text] * max(chance, OWN_FREQUENCY * (text in own))
            for text, chance in zip(texts, self._chances(cursor.before, texts), strict=True)
        }
        ranked = sorted(chances, key=chances.__getitem__, reverse=True)[:_MOST]
        return {text: found[text] for text in ranked if chances[text] > least and allowed(text)}

    def balanced(
        self,
        shares: Floats,
        candidates: Candidates,
        odds: Mapping[str, float],
        slips: Container[str],
    ) -> Floats:
        """Divide the whole between completions and corrections, by the chance of each group.

        The network was fitted on completions alone. It ranks within a group, but cannot tell how
        much likelier a common word is than a very rare one.
        """
        is_slip = np.array([text in slips for text in candidates.texts])
        chances = candidates.chances * [*odds.values(), 1]
        chances[-1] += self.to_beat(candidates.query)
        shares = shares + _LEAST_SHARE
        for group in (is_slip, ~is_slip):
            if group.any():
                shares[group] *= chances[group].sum() / shares[group].sum()
        return shares / shares.sum()

    def run_together(self, query: Query, allowed: Allowed) -> Iterator[tuple[str, str, float]]:
        """A finished word and one that is begun, with no space between; and their chance."""
        speller, cursor, file = self._corrector.speller(), query.cursor, self._ngrams.model.file
        for head, tail, odds in speller.parted(cursor.prefix, speller.channel(query.style).style):
            if (among := file.starting_with(tail)) and allowed(head):
                [chance] = self._chances(cursor.before, [head])
                history = self._ngrams.model.history([*cursor.before, head], 2)
                for id, after in self._ngrams.mixture(history).best(
                    among, 1, lambda id: allowed(file.word(id).text)
                ):
                    yield head, file.word(id).text, math.exp(odds) * chance * after

    def misspellings(self, texts: Sequence[str], query: Query) -> dict[str, str]:
        """The candidates that are likely misspellings, each with the word that is meant."""
        general = (self._models.starter or self._models.main).model.file
        if not (unlisted := [text for text in texts if not general.find(text)]):
            return {}
        added = self._corrector.added()
        uses = {text: self._use(text, query) for text in unlisted if text not in added}
        return self._corrector.speller().misspellings(uses, query.style)

    def _use(self, text: str, query: Query) -> Use:
        use = Use.NEVER
        tallies: list[Tally | None] = [query.document, self._models.personal]
        for tally in filter(None, tallies):
            if (seen := tally.after(spellings_context(text))) and (spellings := seen.best("", 1)):
                return Use.of(text, spellings[0])
            if (words := tally.after("")) and words.counts([text])[0]:
                use = Use.AS_WORD
        return use

    def _chances(self, before: Sequence[str], texts: Sequence[str]) -> list[float]:
        model = self._ngrams.model
        words = list(map(model.file.find, texts))
        mixture = self._ngrams.mixture(model.history(before, self._ngrams.history_length))
        scores = mixture.scores(as_ids(word.id if word else 0 for word in words))
        return (scores * list(map(bool, words))).tolist()

    def _expected_after(self, before: tuple[str, ...]) -> list[str]:
        """Words that the context favours, however rare they are elsewhere."""
        model = self._ngrams.model
        mixture = self._ngrams.mixture(model.history(before, self._ngrams.history_length))
        return model.file.texts(mixture.propose(model.file.starting_with(""), _EXPECTED))
