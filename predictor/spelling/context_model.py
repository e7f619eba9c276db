"""How likely tokens are after their histories, by all of a speller's n-gram models together."""

from collections.abc import Collection, Iterable, Sequence
from itertools import chain, compress

import numpy as np

from ngram_tui.arrays import Floats, Ints
from ngram_tui.predictor.spelling.misspellings import misspellings
from ngram_tui.predictor.spelling.own_words import Use
from ngram_tui.predictor.spelling.speller import OWN_FREQUENCY, Speller
from ngram_tui.storage.model.contexts import ABSENT
from ngram_tui.storage.model.info import END_ID, START, START_ID, UNKNOWN_ID
from ngram_tui.text.tokens import is_punctuation, is_word

HISTORY = 2  # tokens
_SKIPPED = -2  # the id of a punctuation mark, in a model that has none
_LEAST = 1e-8  # the starter lists some dictionary words as rarer than they are


class ContextModel:
    """It scores many tokens at once. Their histories are an array by model, distance and token."""

    def __init__(self, speller: Speller, tokens: Iterable[str], own: Collection[str] = ()) -> None:
        """`tokens` are all that it will be asked about, and `own` the writer's own words."""
        self._models, listed = speller.models, list(dict.fromkeys([START, *tokens]))
        self.numbers = {token: number for number, token in enumerate(listed)}
        self._ids = np.array([each.model.file.bulk.ids_of(listed) for _, each in self._models])
        # A corpus has its writers' misspellings, which must count as unknown words.
        is_doubtful = (self._ids[0] != UNKNOWN_ID) & (self._ids[-1] == UNKNOWN_ID)
        doubtful = filter(is_word, compress(listed, is_doubtful))
        misspelled = misspellings(speller, dict.fromkeys(doubtful, Use.NEVER))
        self._ids[:, [self.numbers[word] for word in misspelled]] = UNKNOWN_ID
        is_own = np.array([token in own for token in listed])
        self._is_known = (self._ids != UNKNOWN_ID).any(axis=0) | is_own
        for ids, (_, method) in zip(self._ids, self._models, strict=True):
            if not method.model.info.punctuation:
                ids[list(map(is_punctuation, listed))] = _SKIPPED
                ids[[token in speller.language.sentence_ends for token in listed]] = END_ID
        # What a token gets in any context, beside what the models give it.
        self._floors = np.full(len(listed), _LEAST)
        is_new = ~self._is_known & list(map(is_word, listed))
        new_logs = speller.new_words.log_frequencies(list(compress(listed, is_new)))
        self._floors[is_new] = np.exp(new_logs, dtype=float)
        self._floors[is_own] = OWN_FREQUENCY

    def knows(self, token: str) -> bool:
        return bool(self._is_known[self.numbers[token]])

    def starts(self, count: int) -> Ints:
        histories = np.full((len(self._models), HISTORY, count), ABSENT)
        histories[:, 0] = START_ID
        return histories

    def advance(self, histories: Ints, tokens: Ints) -> Floats:
        """The log probability of each token. The histories are changed to end with them."""
        chances = self._floors[tokens]
        for history, known, (share, method) in zip(histories, self._ids, self._models, strict=True):
            ids, length = known[tokens], min(method.history_length, HISTORY)
            if len(asked := np.flatnonzero((ids != _SKIPPED) & (ids != UNKNOWN_ID))):
                before = np.full((method.history_length, len(asked)), ABSENT)
                before[:length] = history[:length, asked]
                chances[asked] += share * method.scores(before, ids[asked])
            moved = ids != _SKIPPED
            history[1:, moved], history[0, moved] = history[:-1, moved], ids[moved]
            history[length:] = ABSENT
        return np.log(chances)

    def log_probabilities(self, runs: Sequence[Sequence[str]]) -> Floats:
        """Of runs of tokens, each read as if it began a sentence."""
        lengths = np.array(list(map(len, runs)), int)
        tokens = np.array([self.numbers[token] for token in chain.from_iterable(runs)], int)
        histories, totals = self.starts(len(runs)), np.zeros(len(runs))
        for step in range(lengths.max(initial=0)):
            going = np.flatnonzero(lengths > step)
            part = histories[..., going]
            totals[going] += self.advance(part, tokens[(lengths.cumsum() - lengths)[going] + step])
            histories[..., going] = part
        return totals
