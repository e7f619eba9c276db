"""How likely a slip of the fingers is, for corrections while typing."""

from collections.abc import Sequence

# The odds of the typed letters if the word was meant, against typing it right.
BY_EDITS = {1: 0.02, 2: 1e-3}
SWAPPED = SOUNDS_ALIKE = 0.3
SOUNDS_NEAR = 0.005  # but for its vowels
WRONG_INITIAL = 0.002
UNMARKED = 1000.0  # only accents or an apostrophe are missing: always worth offering


def near(typed: str, words: Sequence[str], most_edits: int) -> list[tuple[int, int]]:
    """The place of each word within so many edits, and their number. A swap is one edit."""
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extract

    found = extract(typed, words, scorer=OSA.distance, score_cutoff=most_edits, limit=None)
    return [(place, int(edits)) for _, edits, place in found]
