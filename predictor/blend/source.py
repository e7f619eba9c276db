"""What a source of the blend is given, and what it gives."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Protocol, Self

import numpy as np

from ngram_tui.arrays import Floats
from ngram_tui.predictor.blend.lexicon import Entry
from ngram_tui.predictor.blend.models import BlendModels
from ngram_tui.predictor.document.tally import contexts
from ngram_tui.predictor.query import Query

TINY = 1e-9  # added before a logarithm
_RECENT_WORDS = 100


class Context:
    """The words before the cursor, prepared once for all the letters of the next word."""

    def __init__(self, models: BlendModels, before: Sequence[str]) -> None:
        self.models, self.before = models, before
        self.folded = list(map(models.main.model.tokeniser.fold, before))
        self.recent = list(
            dict.fromkeys(reversed(self.folded))
        )  # distinct words, the nearest first
        self.tally_keys = contexts(before)
        self.recent_entries: list[Entry] = []
        self.trained_history: tuple[int, ...] = ()
        if trained := models.trained:
            self.recent_entries = list(map(models.lexicon.__getitem__, self.recent[:_RECENT_WORDS]))
            self.trained_history = trained.model.history(before, max(trained.history_length, 3))


@dataclass
class Candidates:
    """The words being ranked. The typed letters, if any, come last, since they may be a word."""

    texts: list[str]
    query: Query
    models: BlendModels

    def __post_init__(self) -> None:
        self.known = known = self.models.lexicon.columns(self.texts)
        share = self.models.trained_share
        self.frequencies = (
            share * known.trained_frequencies + (1 - share) * known.starter_frequencies
        )
        # The n-gram models' joint probability of each word. A row is added as each model speaks.
        self.priors: list[Floats] = [np.zeros(len(self.texts))]
        # A rough probability among all tokens, which each source may improve for the next.
        self.chances = self.priors[0]
        # The chance that the writer's word is a candidate at all, if some source can tell.
        self.covered: float | None = None

    def add_model(self, share: float, probabilities: Floats) -> None:
        self.chances = self.priors[-1] + share * probabilities
        self.priors.append(self.chances)


class Source(Protocol):
    """One kind of evidence about the next word.

    An instance serves all letters of one word, for any writer who has the same words before it. So
    whatever it works out for one key belongs in `query.notes`, and never on the instance.

    No feature should depend on how much of the word is typed, so that a suggestion stays on show
    while the writer types along with it.
    """

    name: ClassVar[str]
    features: ClassVar[tuple[str, ...]]  # the names of numbers that differ between candidates
    facts: ClassVar[tuple[str, ...]]  # the names of numbers that are the same for all of them
    # Set this if the source is often absent or late. Its own network revises the others' ranking.
    has_own_network: ClassVar[bool] = False

    @classmethod
    def at(cls, context: Context) -> Self | None:
        """Open the source for the next word. Return None if it is absent."""

    def propose(self, query: Query, proposed: Sequence[str]) -> list[str]:
        """Lower-case words that start with the typed letters. Earlier sources gave `proposed`."""
        return []

    def accented(self, prefix: str) -> list[str]:
        """Words of its own that start with the typed letters, once accents are added to them."""
        return []

    def describe(self, candidates: Candidates, rows: Floats) -> Sequence[float] | None:
        """Fill a zeroed row for each feature, and return the facts.

        None means that it has nothing to say at this key, perhaps because it is late.
        """

    def repeat_chance(self, text: str, query: Query) -> float:
        """How regularly the user's own text has this word after these very words, from 0 to 1."""
        return 0

    def spelling(self, text: str, query: Query) -> str | None:
        """How it would spell a word here, if it has a view."""
        return None


def regularity(count: int, total: float) -> float:
    """A cautious share: one is added to the total, so two in two is less sure than ten in ten."""
    return count / (total + 1)


def padded(values: list[float], size: int) -> list[float]:
    return (values + [0] * size)[:size]
