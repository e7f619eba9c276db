"""What a save does to the passages that were learned from a file."""

from collections import Counter

from ngram_tui.predictor.personal.passages import Passages, words_of
from ngram_tui.text.tokens import is_word


def revised(learned: Passages, before: Passages, now: Passages) -> Passages:
    """What is learned from a file after a save has changed it from `before` to `now`.

    Only the writer's changes count. A passage that they did not touch stays as it is, learned or
    not. So does one that was already missing from the file when it was opened: another program has
    replaced it, as git does with a commit message.
    """
    gone = before - now
    learned, unmatched = learned - gone, gone - learned
    if unmatched and (others := learned - before):
        learned = learned - others + _without_text(others, unmatched, before)
    return learned + (now - before)


def _bare_words(passage: str) -> str:
    return f" {' '.join(words_of(passage))} "


def _without_text(learned: Passages, gone: Passages, before: Passages) -> Passages:
    """Remove deleted text by its words, since it may have been learned with other line breaks."""
    earlier_words = _bare_words(" ".join(before))
    phrases = {_bare_words(text): copies for text, copies in gone.items()}
    all_gone = "\n".join(phrases)
    kept: Passages = Counter()
    for text, copies in learned.items():
        phrase, parts = _bare_words(text), [text]
        if phrase in all_gone:
            parts = []
        elif phrase in earlier_words:
            for each in [each for each in phrases if phrases[each] and each in phrase]:
                parts = [rest for part in parts for rest in _cut(part, each)]
                phrases[each] -= 1
        kept.update([*parts, *[text] * (copies - 1)])
    return kept


def _cut(passage: str, phrase: str) -> list[str]:
    """What stands before and after the phrase in a passage."""
    before, found, _ = _bare_words(passage).partition(phrase)
    if not found:
        return [passage]
    tokens = passage.split(" ")
    places = [*(place for place, token in enumerate(tokens) if is_word(token)), len(tokens)]
    first, size = len(before.split()), len(phrase.split())
    sides = tokens[: places[first]], tokens[places[first + size] :]
    return [" ".join(side) for side in sides if any(map(is_word, side))]
