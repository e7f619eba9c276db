"""Plans the runs of the transformer, so that no token that it has read is read again."""

from collections.abc import Sequence
from typing import NamedTuple

Tokens = tuple[int, ...]

# A lane holds what the transformer made of one text. The short one serves while the long is read.
LONG, SHORT = range(2)
CAPACITIES = (1024, 256)
MOST_BRANCH_TOKENS, PRIMER_ROOM = 64, 16


class Run(NamedTuple):
    lane: int
    kept: int  # of the tokens that the lane holds
    tokens: list[int]
    parents: list[int]  # the place of each token's predecessor; -1 for the last kept token
    wanted: list[int]  # the places after which the next token's probabilities are wanted


class Lane:
    def __init__(self, number: int) -> None:
        self._number = number
        self._held: Tokens = ()

    def unread(self, context: Tokens) -> int:
        held = self._held
        shared = (
            at for at, pair in enumerate(zip(held, context, strict=False)) if pair[0] != pair[1]
        )
        return len(context) - next(shared, min(len(held), len(context)))

    def catch_up(self, context: Tokens, most: int) -> Run:
        """Read on in a context, by so many tokens at most."""
        return self.plan(context[: len(context) - self.unread(context) + most], ())

    def plan(self, context: Tokens, branches: Sequence[Tokens]) -> Run:
        """Read the rest of a context, and each branch after it. An empty one stands for its end."""
        kept = len(context) - max(self.unread(context), () in branches)
        self._held, tokens = context, list(context[kept:])
        parents = list(range(-1, len(tokens) - 1))
        places: dict[Tokens, int] = {(): len(tokens) - 1}
        for branch in branches:
            for length in range(1, len(branch) + 1):
                if branch[:length] not in places:
                    places[branch[:length]] = len(tokens)
                    tokens.append(branch[length - 1])
                    parents.append(places[branch[: length - 1]])
        return Run(self._number, kept, tokens, parents, [places[branch] for branch in branches])
