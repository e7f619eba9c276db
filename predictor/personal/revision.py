"""What a save does to the passages that were learned from a file."""

from collections import Counter

from ngram_tui.predictor.personal.passages import Passages, words_of
from ngram_tui.text.tokens import is_word


def revised(held: Passages, before: Passages, now: Passages) -> Passages:
    """Only what the writer changed counts.

    What they did not touch stays as it is, learned or not. So does what the file no longer said
    when it was opened: another program has replaced it, as git does a commit message.
    """
    gone = before - now
    held, unheld = held - gone, gone - held
    if unheld and (others := held - before):
        held = held - others + _without_text(others, unheld, before)
    return held + (now - before)


def _phrase(passage: str) -> str:
    return f" {' '.join(words_of(passage))} "


def _without_text(held: Passages, gone: Passages, before: Passages) -> Passages:
    """The same text may have been learned with other paragraph ends. Find it by its words."""
    said = _phrase(" ".join(before))
    phrases = {_phrase(text): copies for text, copies in gone.items()}
    all_gone = "\n".join(phrases)
    kept: Passages = Counter()
    for text, copies in held.items():
        phrase, parts = _phrase(text), [text]
        if phrase in all_gone:
            parts = []
        elif phrase in said:
            for each in [each for each in phrases if phrases[each] and each in phrase]:
                parts = [rest for part in parts for rest in _cut(part, each)]
                phrases[each] -= 1
        kept.update([*parts, *[text] * (copies - 1)])
    return kept


def _cut(passage: str, phrase: str) -> list[str]:
    """What stands before and after the phrase in a passage."""
    before, found, _ = _phrase(passage).partition(phrase)
    if not found:
        return [passage]
    tokens = passage.split(" ")
    places = [*(place for place, token in enumerate(tokens) if is_word(token)), len(tokens)]
    first, size = len(before.split()), len(phrase.split())
    sides = tokens[: places[first]], tokens[places[first + size] :]
    return [" ".join(side) for side in sides if any(map(is_word, side))]
