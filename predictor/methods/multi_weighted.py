"""Twenty weighted voters (John Barnes, 2016)."""

import numpy as np

from ngram_tui.arrays import Floats, Ints
from ngram_tui.predictor.methods.base import NgramMethod
from ngram_tui.predictor.methods.mixture import Mixture, Term, with_term
from ngram_tui.predictor.models.model import LONGEST_HISTORY, History, Model
from ngram_tui.storage.model.contexts import ABSENT, Histories, Matches
from ngram_tui.storage.model.patterns import WORD, Pattern
from ngram_tui.text.marks import SENTENCE_ENDS

_PATTERNS = {
    name: Pattern.parse(name)
    for row in (
        "54321 X4321 XX321 XXX21 XXXX1",
        "5432X X432X XX32X XXX2X 543XX X43XX XX3XX",
        "543X1 54X21 54XX1 5X321 5X3X1 5XX21",
    )
    for name in row.split()
}
CONTEXT, GUESS = "context", "guess"
VOTERS = [*_PATTERNS, CONTEXT, GUESS]
_PLACES = [Pattern((offset,)) for offset in range(1, 6)]
NEEDED_PATTERNS = [*_PATTERNS.values(), *_PLACES]

_GUESS_WEIGHT = 1e-6
_STOP_WORDS, _CONTEXT_WORDS = 100, 5
_PHRASE_ENDS = SENTENCE_ENDS | set(":()[]")


class MultiWeighted(NgramMethod):
    name = "multi-weighted"
    gist = "Twenty patterns of the last five words vote"
    gives_probabilities = False
    summary = "Patterns over the last five words vote, each with its weight. _ matches any word."
    sums_to_one = compared_by_order = False
    is_vote = True

    def __init__(self, model: Model, order: int | None = None) -> None:
        super().__init__(model, order)
        self.order = min(order or 6, 6)
        self.history_length = LONGEST_HISTORY
        even = dict.fromkeys(VOTERS, 1 / len(VOTERS))
        self._weights = (model.info.voter_weights or even) | {GUESS: _GUESS_WEIGHT}
        words = model.file.starting_with("")
        self._stop_words = set(model.file.unigrams.best(0, words, _STOP_WORDS).ids.tolist())

    @classmethod
    def obstacle(cls, model: Model) -> str | None:
        if all(map(model.file.has, NEEDED_PATTERNS)):
            return None
        return super().obstacle(model) or "needs its patterns. Train with --all-patterns."

    def _reads(self, pattern: Pattern) -> bool:
        return pattern.unit == WORD and pattern.reach < self.order

    def _mixture(self, history: History) -> Mixture:
        file, terms = self.model.file, []
        for name, pattern in _PATTERNS.items():
            if pattern.reach <= min(len(history), self.order - 1):
                places = range(pattern.reach, 0, -1)
                context = tuple(history[-at] if at in pattern.offsets else None for at in places)
                followers = file.after(pattern, history)
                total = followers.totals[0] + 1 if followers else 1
                terms.append(Term(name, context, followers, self._weights[name], total))
        near = [
            ((id, *[None] * (place.reach - 1)), followers)
            for id in self._context_words(history)
            for place in _PLACES[: self.order - 1]
            if (followers := file.followers(place, (id,)))
        ]
        total = sum(followers.totals[0] for _, followers in near) + 1
        terms += [Term(CONTEXT, *found, self._weights[CONTEXT], total) for found in near]
        terms.append(Term(GUESS, (), file.unigrams, _GUESS_WEIGHT, file.unigrams.totals[0] + 1))
        return Mixture(terms)

    def _scores(self, histories: Histories, ids: Ints) -> Floats:
        voters = {
            name: [histories.after(pattern)]
            for name, pattern in _PATTERNS.items()
            if pattern.reach < self.order
        }
        voters |= {CONTEXT: self._near(histories), GUESS: [histories.after(Pattern(()))]}
        scores: Floats = np.zeros(len(ids))
        for name, matches in voters.items():
            total = sum(found.each(found.contexts.totals[0], 0) for found in matches) + 1
            for found in matches:
                scores = with_term(scores, found.values(ids), self._weights[name] / total)
        return scores

    def _near(self, histories: Histories) -> list[Matches]:
        """The context of each history's first, second ... context word, at each place."""
        words = np.full((len(histories.lengths), _CONTEXT_WORDS), ABSENT)
        for row, found in zip(words, map(self._context_words, histories.each()), strict=True):
            row[: len(found)] = found
        everywhere = Histories(self.model.file.bulk, np.tile(words.T.ravel(), (len(_PLACES), 1)))
        return [
            Matches(contexts, some)
            for contexts, places in map(everywhere.after, _PLACES[: self.order - 1])
            for some in np.split(places, _CONTEXT_WORDS)
        ]

    def _context_words(self, history: History) -> list[int]:
        """The nearest words of the phrase that are not among the commonest."""
        found: list[int] = []
        for id in reversed(history):
            if self.model.file.word(id).text in _PHRASE_ENDS:
                break
            if id >= self.model.info.first_word and id not in self._stop_words and id not in found:
                found.append(id)
        return found[:_CONTEXT_WORDS]

    def votes(self, history: History, id: int) -> list[float]:
        """Each voter's unweighted vote for a word."""
        votes = dict.fromkeys(VOTERS, 0.0)
        for term in self.mixture(history).terms:
            if term.followers:
                votes[term.name] += term.followers.value(id) / term.total
        return list(votes.values())
