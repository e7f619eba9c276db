"""The readings of each typed word: what it may have been meant as, and the odds of that slip."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, pairwise, starmap
from typing import NamedTuple

import numpy as np

from ngram_tui.predictor.spelling.own_words import OwnWords
from ngram_tui.predictor.spelling.sentences import Sentence, Token
from ngram_tui.predictor.spelling.speller import Speller
from ngram_tui.text.language import Language
from ngram_tui.text.tokens import is_mid_sentence

_MOST_READINGS, _REMEMBERED = 30, 20_000
_KNOWN_WITHOUT_CONTEXT = 0.05  # word frequencies alone can hardly show that a real word is a slip
_OFTEN = 0.01  # in a style that adds spaces so often, the halves of a word may hold slips too
# These are natural logarithms, chosen on tuning text.
_HELP = 8.0  # how much a context can be expected to favour a reading
_NAME, _NAME_OR_NOUN = 7.0, 1.0
_LEAST = -34.0

MayMend = Callable[[str, str], bool]  # whether a word may be proposed for some typed letters


class Reading(NamedTuple):
    words: tuple[str, ...]  # one, or two that were run together
    log_odds: float = 0  # of the typed letters if this was meant, against typing them on purpose
    span: int = 1  # the number of typed words, which is 2 for the halves of one
    is_change: bool = True


# For each token of a sentence, the readings that end with it. The first is the token as typed.
Lattice = list[list[Reading]]


class Readings:
    """Finds the readings of typed words in one style of typing, and remembers them."""

    def __init__(self, speller: Speller, style: str, own: OwnWords, may_mend: MayMend) -> None:
        self._speller, self._channel, self._may_mend = speller, speller.channel(style), may_mend
        self._vocabularies = speller.vocabularies(own.words)
        self._kept = own.kept
        self._known: dict[str, list[Reading]] = {}

    def lattices(self, sentences: Sequence[Sentence]) -> list[Lattice]:
        typed = {token.folded for each in sentences for token in each.tokens if token.is_open}
        if self._channel.style.added_space >= _OFTEN and self._speller.has_context:
            pairs = chain.from_iterable(pairwise(each.tokens) for each in sentences)
            typed.update(filter(None, starmap(_joined, pairs)))
        if len(self._known) > _REMEMBERED:
            self._known = {}
        if new := sorted(typed.difference(self._known)):
            self._known |= zip(new, self._of_words(new), strict=True)
        return [
            list(map(self._in_place, [None, *sentence.tokens], sentence.tokens))
            for sentence in sentences
        ]

    def _in_place(self, previous: Token | None, token: Token) -> list[Reading]:
        if not token.is_open or token.folded in self._kept:
            return [Reading((token.folded,), is_change=False)]
        itself, *others = found = self._known[token.folded]
        is_named = is_name(previous, token)
        is_unknown = itself.words[0] not in self._speller.vocabulary.numbers
        if is_named or (is_unknown and token.typed[0].isupper()):
            return [itself, *self._of_name(token, others, is_named)]
        whole = _joined(previous, token) if self._speller.has_context else ""
        return [*found, *self._wholes(whole)] if whole else found

    def _of_name(self, token: Token, others: list[Reading], is_sure: bool) -> Iterator[Reading]:
        """A word that begins a sentence may be no name, but should not become another name."""
        speller = self._speller
        # Even in shorthand a name is typed in full, so that is no reason to doubt it.
        [faultless] = self._channel.log_faultless(speller.alphabet.rows([token.folded]))
        for each in others:
            trust = name_trust(speller.language) * (is_sure or each.words[0] in speller.spellings)
            yield each._replace(log_odds=each.log_odds + faultless - trust)

    def _wholes(self, typed: str) -> list[Reading]:
        """The words that two typed ones may be the halves of."""
        odds = math.log(self._channel.style.added_space)
        if typed in self._speller.vocabulary.numbers and self._may_mend(typed, typed):
            return [Reading((typed,), odds, 2)]
        others = self._known[typed][1:] if self._channel.style.added_space >= _OFTEN else []
        return [Reading(words, odds + slip, 2) for words, slip, *_ in others[:2] if len(words) == 1]

    def _of_words(self, typed: list[str]) -> Iterator[list[Reading]]:
        speller = self._speller
        usual, rows = list(map(speller.usual_form, typed)), speller.alphabet.rows(typed)
        faultless, own = self._channel.log_faultless(rows), speller.log_frequencies(usual)
        style, numbers = self._channel.style, speller.vocabulary.numbers
        of_known, of_unknown = style.doubt_of_known, style.doubt_of_unknown
        if not speller.has_context:
            of_known, of_unknown = _KNOWN_WITHOUT_CONTEXT, style.doubt_without_context
        faultless -= np.log([of_known if word in numbers else of_unknown for word in usual])
        floors = np.maximum(own + faultless - _HELP, _LEAST)
        # Each is a reading's log frequency, its words, and the log odds of its slip.
        found = [list(self._of_whole_word(word)) for word in typed]
        for vocabulary in self._vocabularies:
            places, meant, scores = vocabulary.matches(self._channel, rows, floors)
            columns = places, vocabulary.log_frequencies[meant], meant, scores - faultless[places]
            for place, log, word, odds in zip(*(each.tolist() for each in columns), strict=True):
                found[place].append((log, (vocabulary.words[word],), odds))
        for word, itself, others, log in zip(typed, usual, found, own.tolist(), strict=True):
            others.sort(key=lambda each: -each[0] - each[2])
            least = max([log, *(each[0] + each[2] for each in others[:1])]) - _HELP
            readings = {each.words: each for each in [Reading((itself,), is_change=False)]}
            for log, words, odds in others[:_MOST_READINGS]:
                is_wanted = log + odds > least and words != (word,)
                if is_wanted and all(self._may_mend(each, word) for each in words):
                    readings.setdefault(words, Reading(words, odds))
            yield list(readings.values())

    def _of_whole_word(self, word: str) -> Iterator[tuple[float, tuple[str, ...], float]]:
        """The slips that no alignment of letters finds: a homophone, and a lost space."""
        vocabulary, style = self._speller.vocabulary, self._channel.style
        numbers, logs = vocabulary.numbers, vocabulary.log_frequencies
        # "u" for "you" is an abbreviation, and no mistake.
        for other in vocabulary.homophones.get(word, ()) if len(word) > 1 else ():
            yield logs.item(numbers[other]), (other,), math.log(style.homophone)
        for head, tail, odds in self._speller.parted(word, style):
            if tail in numbers:
                log = logs.item(numbers[head]) + logs.item(numbers[tail])
                yield log + _HELP / 2, (head, tail), odds


def _joined(first: Token | None, second: Token) -> str:
    """Two words with only a space between them, as one. It is empty for any other tokens."""
    if first and first.is_open and second.is_open and first.end + 1 == second.start:
        return first.folded + second.folded
    return ""


def name_trust(language: Language) -> float:
    """How much a capital in mid-sentence speaks for a word as it was typed, in natural logs."""
    return _NAME_OR_NOUN if language.capitalises_nouns else _NAME


def is_name(previous: Token | None, token: Token) -> bool:
    """Whether a word has a capital that its place does not call for.

    A full stop inside a sentence is that of an abbreviation, such as "Dr.".
    """
    is_inside = previous is not None and (
        is_mid_sentence(previous.folded) or previous.folded == "."
    )
    return token.typed != token.typed.lower() and (is_inside or token.typed[1:2].isupper())
