"""The words that the typed letters may be meant to begin, if the writer has slipped."""

import math
from collections.abc import Container, Iterator, Mapping, Sequence
from functools import cached_property

import numpy as np

from ngram_tui.arrays import Floats
from ngram_tui.predictor.blend.source import Candidates
from ngram_tui.predictor.methods.mixture import Mixture
from ngram_tui.predictor.query import Allowed
from ngram_tui.predictor.spelling.alphabet import LONGEST
from ngram_tui.predictor.spelling.lattice import name_trust
from ngram_tui.predictor.spelling.speller import OWN_FREQUENCY
from ngram_tui.predictor.spelling.typing_style import CAREFUL, SHORTHAND
from ngram_tui.storage.model.followers import as_ids
from ngram_tui.text.tokens import is_mid_sentence

# A careful typist's letters are searched for slips only if all their completions are this unlikely.
_UNLIKELY, _FEWEST_LETTERS = 1e-5, 3
# A correction must have this much of the completions' chance, and of the chance of a new word.
_WORTH_A_PLACE = 0.02
_SUDDEN_SHORTHAND = 1e-3  # the odds that a writer who does not use shorthand does so for one word
_HELP = 5.0  # in natural logarithms: how much the context can be expected to favour a word
# Of the words that match, the commonest and those that the context expects are scored in it.
_COMMONEST, _EXPECTED, _MOST = 60, 150, 14
_LEAST_SHARE = 1e-30


def _chance_of_right(completions: Candidates, misspelled: Container[str]) -> float:
    if not misspelled:
        return float(completions.chances.sum())
    return float(completions.chances @ [text not in misspelled for text in completions.texts])


def slips_in(
    completions: Candidates, misspelled: Container[str], allowed: Allowed
) -> "Slips | None":
    """None if the typed letters are not worth a search."""
    query, typed = completions.query, len(completions.query.cursor.prefix)
    if not (_FEWEST_LETTERS if query.style == CAREFUL else 1) <= typed <= LONGEST:
        return None
    chance = _chance_of_right(completions, misspelled)
    return (
        Slips(completions, chance, allowed)
        if query.style != CAREFUL or chance < _UNLIKELY
        else None
    )


class Slips:
    """The search for one key."""

    def __init__(self, completions: Candidates, chance: float, allowed: Allowed) -> None:
        """`chance` is that of the typed letters being right."""
        self._query, self._cursor = completions.query, completions.query.cursor
        self._corrector, self._allowed = completions.models.corrector, allowed
        self._speller, self._ngrams = self._corrector.speller(), completions.models.weightiest
        self._has_completions = bool(completions.frequencies[:-1].any())
        is_name = self._cursor.typed[0].isupper() and is_mid_sentence(self._cursor.before[-1])
        [log] = self._speller.new_words.log_frequencies([self._cursor.prefix], is_whole=False)
        # The chance that the letters rightly begin a word that no model knows, as far as it counts.
        self.new_word = _WORTH_A_PLACE * math.exp(log + is_name * name_trust(self._query.language))
        self._least = max(_WORTH_A_PLACE * chance, self.new_word)

    @cached_property
    def odds(self) -> dict[str, float]:
        """Likely words that do not begin with the letters, each with the odds of its slip."""
        found = self._odds_in(self._query.style, 1)
        if found or self._has_completions or self._query.style == SHORTHAND:
            return found
        return self._odds_in(SHORTHAND, _SUDDEN_SHORTHAND)

    def _odds_in(self, style: str, odds_of_style: float) -> dict[str, float]:
        speller, prefix = self._speller, self._cursor.prefix
        channel, own = speller.channel(style), self._corrector.own_words(self._cursor.before)
        unit = channel.log_faultless(speller.alphabet.rows([prefix]))[0] - math.log(odds_of_style)
        found: dict[str, float] = {}
        for vocabulary in speller.vocabularies(own):
            floor = math.log(self._least) + unit - _HELP
            _, words, scores = vocabulary.beginnings(channel, prefix, floor)
            best = (-scores - vocabulary.log_frequencies[words]).argsort()[:_COMMONEST]
            if len(words) > len(best):
                expected = [vocabulary.numbers.get(word, -1) for word in self._expected()]
                best = np.union1d(best, np.flatnonzero(np.isin(words, expected, kind="table")))
            texts = [vocabulary.words[word] for word in words[best].tolist()]
            found |= zip(texts, np.exp(scores[best] - unit).tolist(), strict=True)
        texts = [text for text in found if not text.startswith(prefix)]
        chances = {
            text: found[text] * max(chance, OWN_FREQUENCY * (text in own))
            for text, chance in zip(texts, self._chances(texts), strict=True)
        }
        ranked = sorted(chances, key=chances.__getitem__, reverse=True)[:_MOST]
        return {
            text: found[text]
            for text in ranked
            if chances[text] > self._least and self._allowed(text)
        }

    def balanced(self, shares: Floats, candidates: Candidates, odds: Mapping[str, float]) -> Floats:
        """Divide the whole among corrections, the typed word and completions, by their chances.

        The network was fitted on completions alone, and cannot tell how much likelier a common word
        is than a very rare one. So among corrections, too, it has only half the say.
        """
        is_slip = np.array([text in self.odds for text in candidates.texts])
        chances, shares = candidates.chances * [*odds.values(), 1], shares + _LEAST_SHARE
        chances[-1] += self.new_word
        shares[is_slip] = np.sqrt(shares * chances)[is_slip] + _LEAST_SHARE
        is_typed = np.arange(len(shares)) == len(odds)
        for group in filter(np.any, (is_slip, is_typed, ~(is_slip | is_typed))):
            shares[group] *= chances[group].sum() / shares[group].sum()
        return shares / shares.sum()

    def run_together(self) -> Iterator[tuple[float, str, str]]:
        """The chance of each finished word and begun one that lack a space, and the two words."""
        if self._has_completions and self._query.style == CAREFUL:
            return
        speller, file = self._speller, self._ngrams.model.file
        style = speller.channel(self._query.style).style
        for head, tail, log_odds in speller.parted(self._cursor.prefix, style):
            if (among := file.starting_with(tail)) and self._allowed(head):
                first = math.exp(log_odds) * self._chances([head])[0]
                if first > self._least:
                    best = self._mixture(head).best(among, 1, self._is_allowed)
                    yield from ((first * chance, head, file.word(id).text) for id, chance in best)

    def _is_allowed(self, id: int) -> bool:
        return self._allowed(self._ngrams.model.file.word(id).text)

    def _mixture(self, *further: str) -> Mixture:
        before, ngrams = [*self._cursor.before, *further], self._ngrams
        return ngrams.mixture(ngrams.model.history(before, ngrams.history_length))

    def _chances(self, texts: Sequence[str]) -> list[float]:
        if not texts:
            return []
        words = list(map(self._ngrams.model.file.find, texts))
        scores = self._mixture().scores(as_ids(word.id if word else 0 for word in words))
        return (scores * list(map(bool, words))).tolist()

    def _expected(self) -> list[str]:
        """Words that the context favours, however rare they are elsewhere."""
        file = self._ngrams.model.file
        return [
            file.word(id).text for id in self._mixture().propose(file.starting_with(""), _EXPECTED)
        ]
