"""What a model file says about itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Self

from ngram_tui.storage.model.keys import KeyCodec
from ngram_tui.storage.model.patterns import Pattern

# Ids run: the markers, then other tokens that are never suggested, then words alphabetically.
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
    build: int = 0  # of a built-in model, which is made again when its recipe has a higher one
    language: str = ""  # a code; older files have none
    plain: bool = True
    words: int = 0  # running words counted
    prune: list[int] = field(default_factory=list)
    patterns: list[str] = field(default_factory=list)
    rows: dict[str, int] = field(default_factory=dict)
    bytes: dict[str, int] = field(default_factory=dict)
    # By order and column, before pruning: how many n-grams have count 0, 1, ... and any higher.
    counts_of_counts: list[list[list[int]]] = field(default_factory=list)
    totals: list[int] = field(default_factory=list)  # n-grams of each order, before pruning
    # Fitted on the tuning slice; empty without one.
    interpolation_weights: list[list[float]] = field(default_factory=list)
    voter_weights: dict[str, float] = field(default_factory=dict)

    @classmethod
    def known_of(cls, stored: Mapping[str, Any]) -> Self:
        """A later release may record more, which is no damage."""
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
