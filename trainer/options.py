"""The options of training, and the checks on them."""

import os
from dataclasses import dataclass, field

from ngram_tui.errors import NgramError

HIGHEST_ORDER = 10
LEAST_MEMORY = 500_000_000


@dataclass(frozen=True)
class TrainOptions:
    order: int = 5
    prune: tuple[int, ...] | None = None  # None lets the corpus's size decide
    unit: str = "words"
    punctuation: bool = True
    plain: bool = False
    all_patterns: bool = False  # also count the patterns of the multi-weighted method
    min_count: int = 1
    max_words: int | None = None
    dictionary: frozenset[str] | None = None
    blocked: frozenset[str] = frozenset()
    sample: float = 1.0
    seed: int = 0
    held_out: tuple[float, float] | None = None  # shares for tuning and testing
    language: str = ""  # a language code; by default it is detected from the text
    build: int = 0  # the version of a built-in model, so that an old one is built again
    memory: int = 2_000_000_000
    threads: int = field(default_factory=lambda: min(os.cpu_count() or 1, 8))

    def __post_init__(self) -> None:
        prune = list(self.prune or ())
        problems = {
            f"--order runs from 1 to {HIGHEST_ORDER}.": not 1 <= self.order <= HIGHEST_ORDER,
            f"--prune has more numbers than the order, {self.order}.": len(prune) > self.order,
            "--prune takes counts that never fall, such as 0,0,1.": [0, *prune]
            != sorted([0, *prune]),
            "--sample is a share above 0 and at most 1.": not 0 < self.sample <= 1,
            "--held-out takes two percentages that leave text to train on, such as 20,10.": (
                self.held_out is not None
                and not (min(self.held_out) >= 0 and sum(self.held_out) < 1)
            ),
            "--memory must be at least 500M.": self.memory < LEAST_MEMORY,
            "--block and --dictionary list words, which --characters does not count.": (
                self.unit == "characters" and (bool(self.blocked) or self.dictionary is not None)
            ),
            "--prune takes counts below a billion.": max([0, *prune]) >= 10**9,
            "--no-punctuation and --all-patterns are for models of words.": (
                self.unit != "words" and (self.all_patterns or not self.punctuation)
            ),
        }
        for message, applies in problems.items():
            if applies:
                raise NgramError(message)

    def blocks(self, token: str) -> bool:
        """Whether the token is a blocked word, or its possessive or plural."""
        if not self.blocked:
            return False
        from ngram_tui.text import forms  # This slow import would delay `--help`.

        return not self.blocked.isdisjoint(forms.bases(token))

    @property
    def blends(self) -> bool:
        """Whether the model gets the extra tables that the blend uses."""
        return self.unit == "words" and not self.plain and self.order > 1
