"""From the transformer's tokens to whole words.

A word's probability is that of its tokens, times that of the word ending there. Each further token
costs a run, so the search follows only the few beginnings that could change the ranking. For the
rest, word frequencies stand in.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from string import ascii_lowercase
from typing import NamedTuple

from ngram_tui.predictor.neural.pieces import NextToken, Pieces
from ngram_tui.predictor.neural.runs import Tokens
from ngram_tui.text.casing import capitalised
from ngram_tui.text.language import ENGLISH
from ngram_tui.text.letters import LONGEST_WORD

Read = Callable[[Sequence[Tokens]], list[NextToken] | None]  # None if the answer is not there yet
# A word's usual spelling and its frequency; None if no model knows it.
LookUp = Callable[[str], tuple[str, float] | None]

_PROPOSED_FIRST, _PROPOSED_LATER = 14, 4  # pieces to try first in a word, and further on
_ROUNDS, _BRANCHES_A_ROUND, _LONGEST_BRANCH = 2, 3, 6
_WORTH_A_RUN = 0.2  # the share of the probability that must be in doubt, to read a branch
_OTHER_CASE = 0.03  # the weight of a spelling that the typed letters go against
_UNREAD_PIECE, _UNREAD_END = 0.4, 0.85  # supposed chances, where a branch has not been read
_RARE, _LEAST_WHOLENESS = 2e-8, 0.01
# A word that is rare, or takes several tokens, may only begin a name: "Lump" after "Kuala".
_UNCOMMON, _TRUST_IN_UNCOMMON = 2e-6, 0.5
_SURE_END = 0.5  # a word that no n-gram model knows is offered only if it so surely ends
_LONE_LETTERS = set(ascii_lowercase) - ENGLISH.one_letter_words  # such as the start of "f***"


class Estimate(NamedTuple):
    probability: float
    first_token: float
    tokens: int
    is_exact: bool
    spelling: str
    doubt: float  # how much of the probability a run could move
    branch: Tokens  # the tokens that such a run would read


def _is_text(word: str) -> bool:
    """A token can be part of a character, and then it decodes to U+FFFD."""
    return len(word) < LONGEST_WORD and "\ufffd" not in word


class WordSearch:
    """The search for one key. Its answers depend on the text alone, and not on earlier keys."""

    def __init__(
        self, pieces: Pieces, start: NextToken, lead: str, typed: str, look_up: LookUp
    ) -> None:
        """`lead` is the space before the word, if there is one."""
        self._pieces, self._lead, self._typed, self._look_up = pieces, lead, typed, look_up
        self._read: dict[Tokens, NextToken] = {}
        self._estimates: dict[str, Estimate] = {}
        self._beginnings: dict[Tokens, tuple[str, float]] = {}  # with their spelling and chance
        self.start = start
        self.fitting = self._open((), "", 1, start)

    def run(self, candidates: Sequence[str], read: Read) -> list[str]:
        """Read the branches that matter. Return the words that the transformer would add."""
        for _ in range(_ROUNDS):
            if not (branches := self._in_doubt([*candidates, *self._proposals()])):
                break
            if (answers := read(branches)) is None:
                break
            spelled = [self._pieces.text_of(branch).lstrip() for branch in branches]
            for branch, text, answer in zip(branches, spelled, answers, strict=True):
                self._open(branch, text, self._chance(branch), answer)
            revised = tuple(map(str.lower, spelled))  # in any of a word's spellings
            self._estimates = {
                word: each for word, each in self._estimates.items() if not word.startswith(revised)
            }
        return self._proposals()

    def _chance(self, branch: Tokens) -> float:
        chance = 1.0
        for length, token in enumerate(branch):
            chance *= self._read[branch[:length]].probabilities.item(token)
        return chance

    def _open(self, branch: Tokens, spelled: str, chance: float, answer: NextToken) -> float:
        """Take in what follows a branch. Return the chance of the pieces that fit the letters."""
        self._read[branch] = answer
        rest = self._typed.lower()[len(spelled) :] if branch else self._lead + self._typed.lower()
        found, total = self._pieces.likeliest(
            answer, rest, _PROPOSED_LATER if branch else _PROPOSED_FIRST
        )
        if not rest and spelled[:1].isalpha() and _is_text(spelled):
            self._beginnings[branch] = spelled, chance
        for token, text, probability in found:
            if (word := (spelled + text).lstrip())[0].isalpha() and _is_text(word):
                self._beginnings[(*branch, token)] = word, chance * probability * self._weight(word)
        return total

    def _weight(self, spelling: str) -> float:
        return (
            1
            if not self._typed or spelling[0].isupper() == self._typed[0].isupper()
            else _OTHER_CASE
        )

    def _proposals(self) -> list[str]:
        """To avoid fragments, a word must be known to the n-gram models, or be likely to end."""
        prefix = self._typed.lower()
        return [
            word
            for branch, (spelling, _) in self._beginnings.items()
            if (word := spelling.lower()).startswith(prefix) and self._is_whole(branch, word)
        ]

    def _is_whole(self, branch: Tokens, word: str) -> bool:
        if self._beginnings[branch][0] in _LONE_LETTERS:
            return False
        if branch in self._read:
            return self._read[branch].word_ends > (
                _LEAST_WHOLENESS if self._look_up(word) else _SURE_END
            )
        return self._look_up(word) is not None and self._wholeness(branch) > _LEAST_WHOLENESS

    def _wholeness(self, branch: Tokens) -> float:
        return self._pieces.wholeness.item(branch[0]) if len(branch) == 1 else _UNREAD_END

    def _in_doubt(self, words: Iterable[str]) -> list[Tokens]:
        doubts: dict[Tokens, float] = defaultdict(float)
        total = 0.0
        for each in map(self.estimate, dict.fromkeys(words)):
            doubts[each.branch] += each.doubt
            total += each.probability
        for branch, (spelling, chance) in self._beginnings.items():
            if branch not in self._read:
                known = self._look_up(spelling.lower())
                is_common = known and known[1] > _UNCOMMON and len(branch) == 1
                trust = 1 if is_common else _TRUST_IN_UNCOMMON * bool(known)
                doubt = chance * (1 - trust * self._wholeness(branch))
                total += max(doubt - doubts[branch], 0)
                doubts[branch] = max(doubts[branch], doubt)
        least = _WORTH_A_RUN * (total if self._typed else self.fitting)
        worth = [
            each for each in doubts if doubts[each] > least and 0 < len(each) <= _LONGEST_BRANCH
        ]
        return sorted(worth, key=doubts.__getitem__, reverse=True)[:_BRANCHES_A_ROUND]

    def estimate(self, word: str) -> Estimate:
        """The estimate for a lower-case word, summed over its spellings in any case."""
        if word not in self._estimates:
            usual, frequency = self._look_up(word) or (self._own_spelling(word), 0)
            spellings = {word: None, usual: None, capitalised(word): None}
            if len(self._typed) > 1 and self._typed.isupper():
                spellings[word.upper()] = None
            found = [self._estimate_one(spelling, frequency) for spelling in spellings]
            total = sum(each.probability for each in found)
            self._estimates[word] = Estimate(total, *max(found)[1:])
        return self._estimates[word]

    def _own_spelling(self, word: str) -> str:
        return next((text for text, _ in self._beginnings.values() if text.lower() == word), word)

    def _estimate_one(self, spelling: str, frequency: float) -> Estimate:
        tokens, read = self._pieces.of_run(self._lead + spelling), self._read
        chance = first = self.start.probabilities.item(tokens[0]) * self._weight(spelling)
        length = 1
        while answer := read.get(tokens[:length]):
            if length == len(tokens):
                return Estimate(chance * answer.word_ends, first, length, True, spelling, 0, ())
            chance *= answer.probabilities.item(tokens[length])
            length += 1
        if length == len(tokens):
            guess = max(self._wholeness(tokens), _LEAST_WHOLENESS)
            doubt = chance * guess * (1 - guess)
        else:
            if length == 1:
                guess = min(
                    (frequency + _RARE) / (self._pieces.begins.item(tokens[0]) + 10 * _RARE), 1
                )
            else:
                guess = _UNREAD_PIECE ** (len(tokens) - length)
            doubt = chance * guess
        return Estimate(chance * guess, first, len(tokens), False, spelling, doubt, tokens[:length])
