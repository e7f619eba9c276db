"""What a predictor returns."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple


@dataclass(frozen=True)
class Step:
    """What one order, or one pattern, says about a word."""

    name: str  # "3-gram", or a pattern such as "3X1"
    history: str
    seen: bool  # whether the model has met this history
    count: int | None  # of the history and the word; None in a stored model
    total: float | None  # what the count is divided by
    discount: float  # taken off the count first
    probability: float
    weight: float
    contribution: float  # probability × weight, or 0 if a longer history answered
    continuation: bool = False  # counts are of distinct preceding words, not occurrences
    passed: float | None = None  # the backoff weight, for methods that go on to a shorter history


@dataclass(frozen=True)
class Influence:
    """What adding one source of evidence did to a word's share of the blend."""

    source: str
    factor: float
    share: float


@dataclass(frozen=True)
class Explanation:
    method: str
    summary: str
    backs_off: bool  # the first step that knows the word answers; otherwise all are added
    steps: tuple[Step, ...]  # longest history first
    floor: float  # the share that any word gets, known or not
    total: float
    influences: tuple[Influence, ...] = ()
    context: tuple[int, ...] = field(default=(), repr=False)  # the history, as the model's ids

    @classmethod
    def in_words(cls, summary: str) -> "Explanation":
        """For a suggestion that no method ranked, and so has no arithmetic to show."""
        return cls("", summary, backs_off=False, steps=(), floor=0, total=1)

    @property
    def answered(self) -> Step | None:
        """The longest history after which the word was seen."""
        return next((step for step in self.steps if step.probability > 0), None)


class Kind(StrEnum):
    COMPLETION = "completion"  # adds to the typed letters
    CORRECTION = "correction"  # takes their place
    PHRASE = "phrase"  # a completion, and more words after it
    WORDS = "words"  # the same, but in a slot of its own
    SENTENCE = "sentence"  # an earlier one, in place of what is typed of the present one
    MEND = "mend"  # a better reading of a whole sentence
    READING = "reading"  # another word in place of a finished, doubtful one
    IDENTIFIER = "identifier"  # the rest of a name in code, or of a path, that the document has
    SNIPPET = "snippet"  # the writer's own text, in place of its name


class Change(NamedTuple):
    """One word of a text, and what should stand in its place."""

    start: int
    written: str
    proposed: str
    odds: float  # against the text as it is written, by the n-grams; 1 for a capital

    @property
    def end(self) -> int:
        return self.start + len(self.written)


class Ranked(NamedTuple):
    """A word as a method ranks it, before it is fitted to the typed letters."""

    text: str
    probability: float
    explain: Callable[[], Explanation]
    kind: Kind = Kind.COMPLETION
    confidence: float = 0  # the chance that it is the writer's word, where that is estimated
    parts: tuple[str, ...] = ()  # the tokens of a compound


@dataclass(frozen=True)
class Suggestion:
    """An edit before the cursor: remove `replaces` characters, then type `insert`.

    It may be of one word or many, and may reach back across line ends.
    """

    kind: Kind
    word: str  # the whole word or words, the typed letters included
    typed: str  # the text before the cursor that `word` stands for
    insert: str
    replaces: int  # 0 unless the typed letters change; a line end counts as one character
    probability: float
    confidence: float = field(repr=False)
    explain: Callable[[], Explanation] = field(repr=False, compare=False)
    after_cursor: int = field(default=0, repr=False)  # characters of `insert` that end up there
    # A mend or a reading may also replace characters after the cursor. Its changes are the words
    # that differ, with offsets from the start of `typed`.
    replaces_after: int = field(default=0, repr=False)
    changes: tuple[Change, ...] = field(default=(), repr=False)
    is_guess: bool = field(default=False, repr=False)  # only its frequency speaks for it
    # For several words or a sentence: how many more keys it saves, if right, than words one by one.
    extra_keys: float = field(default=0, repr=False)

    @cached_property
    def explanation(self) -> Explanation:
        return self.explain()

    @property
    def added(self) -> str:
        """What a completion or a phrase puts after the typed letters."""
        return self.insert[self.replaces :]

    @property
    def goes_on(self) -> bool:
        """Whether it keeps the typed letters, but for their case, and so can follow them."""
        is_opening = self.kind is Kind.SENTENCE and not self.replaces
        return is_opening or self.kind in (Kind.COMPLETION, Kind.WORDS, Kind.IDENTIFIER)

    @property
    def is_one_word(self) -> bool:
        return self.kind in (Kind.COMPLETION, Kind.CORRECTION, Kind.READING)

    def continued(self, rest: str) -> "Suggestion":
        return replace(self, kind=Kind.PHRASE, word=self.word + rest, insert=self.insert + rest)
