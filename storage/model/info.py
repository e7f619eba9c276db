"""What a model file says about itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Self

from ngram_tui.storage.model.keys import KeyCodec
from ngram_tui.storage.model.patterns import Pattern

# The markers have the first ids. Other tokens that are never suggested follow, and then the words.
END_ID, START_ID, UNKNOWN_ID = range(3)
MARKERS = END, START, UNKNOWN = "</s>", "<s>", "<unk>"

# Counts of counts go this far, enough to show what each pruning threshold would remove.
TALLIED_COUNTS = 10


@dataclass
class ModelInfo:
    order: int
    vocabulary: int  # ids in use, the markers included
    first_word: int  # the first id that may be suggested
    unit: str = "words"  # or "characters", or "raw"
    punctuation: bool = True
    fold_case: bool = True
    stored: bool = False  # probabilities and backoff weights instead of counts
    starter: bool = False
    build: int = 0  # a built-in model is made again when the program has a higher build number
    language: str = ""  # a code such as "en"; files of version 0.1.0 have none
    plain: bool = True
    words: int = 0  # running words counted
    sentences: int = 0  # those that a starter was given, beside its word frequencies
    # In the English starter: each American word's British spelling, commonest first, and the
    # British ones that are American words too, as "analyses" is.
    british: dict[str, str] = field(default_factory=dict)
    also_american: list[str] = field(default_factory=list)
    prune: list[int] = field(default_factory=list)
    patterns: list[str] = field(default_factory=list)
    rows: dict[str, int] = field(default_factory=dict)
    bytes: dict[str, int] = field(default_factory=dict)
    # For each order and column: how many n-grams had count 0, 1, ... or more, before pruning.
    counts_of_counts: list[list[list[int]]] = field(default_factory=list)
    totals: list[int] = field(default_factory=list)  # n-grams of each order, before pruning
    # These two are fitted on the tuning slice, and are empty if the model has none.
    interpolation_weights: list[list[float]] = field(default_factory=list)
    voter_weights: dict[str, float] = field(default_factory=dict)

    @classmethod
    def from_stored(cls, stored: Mapping[str, Any]) -> Self:
        """Ignore unknown names, since a later release may record more."""
        return cls(**{each.name: stored[each.name] for each in fields(cls) if each.name in stored})

    @property
    def keys(self) -> KeyCodec:
        return KeyCodec(self.vocabulary.bit_length())

    def columns(self, pattern: Pattern) -> tuple[str, ...]:
        """What a pattern's table holds about each follower of a context."""
        if self.stored:
            return ("level",)
        if pattern.is_ngram and pattern.order < self.order:
            return ("count", "continuation")
        return ("count",)

    def context_columns(self, pattern: Pattern) -> tuple[str, ...]:
        if self.stored:
            return ("backoff",)
        return tuple(f"{column}_total" for column in self.columns(pattern))
