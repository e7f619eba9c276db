"""Shares the slots between words and longer suggestions, by the keys each is expected to save."""

from collections.abc import Iterable

from ngram_tui.predictor.suggestion import Kind, Suggestion

# With suggestions, a writer presses about this many keys for each character of new text.
KEYS_A_CHARACTER = 0.45
# Every slot has to be read, so a longer suggestion must be expected to save at least so many keys.
LEAST_SAVING = 0.01


def saving(suggestion: Suggestion) -> float:
    """The keys that a suggestion is expected to save by being on show now.

    A word that is left out will nearly always be on show a letter later, so it saves one key.
    """
    if suggestion.kind in (Kind.WORDS, Kind.SENTENCE):
        return suggestion.confidence * suggestion.extra_keys
    if suggestion.kind is Kind.COMPLETION:
        return suggestion.confidence or suggestion.probability
    return 1  # snippets and corrections are there for other reasons, and keep their slots


def price(found: list[Suggestion], slots: int) -> float:
    """What a further suggestion must be expected to save, to get a slot."""
    if len(found) < slots:
        return LEAST_SAVING
    return max(min(map(saving, found[1:slots]), default=float("inf")), LEAST_SAVING)


def with_longer(
    found: list[Suggestion], longer: Iterable[Suggestion], slots: int
) -> list[Suggestion]:
    """The first slot is never given up, so that the accept key takes one word as it always does."""
    found = found[:slots]
    for each in sorted(longer, key=saving, reverse=True):
        if saving(each) <= price(found, slots):
            break
        if all(each.word != other.word for other in found):
            if len(found) == slots:
                found.remove(min(reversed(found[1:]), key=saving))
            worse = (at for at in range(1, len(found)) if saving(found[at]) < saving(each))
            found.insert(next(worse, len(found)), each)
    return found
