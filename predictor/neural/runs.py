"""Plans the runs of the transformer, so that no token that it has read is read again."""

from collections.abc import Sequence
from typing import NamedTuple

Tokens = tuple[int, ...]

# The long lane holds up to a few pages. While that is still being read, as after a jump to another
# place, the short lane answers from the last few words. The third lane holds a tree of the readings
# of a sentence that is being mended.
LONG, SHORT, TREE = range(3)
CAPACITIES = (1024, 256, 512)  # tokens
MOST_BRANCH_TOKENS, PRIMER_ROOM = 64, 16


class Run(NamedTuple):
    """One pass of the transformer over some new tokens, which may branch like a tree."""

    lane: int
    kept: int  # how many of the tokens that the lane holds come before the new ones
    tokens: list[int]
    # The place of each token's predecessor; -1 for the last kept token. If there are more of these
    # than of tokens, the first ones describe a tree that the lane holds after the kept tokens.
    parents: list[int]
    wanted: list[int]  # the places after which the next token's probabilities are wanted


class Lane:
    """Tracks which tokens are in one of the runtime's caches of keys and values."""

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
        """Plan to read at most so many more tokens of a context."""
        return self.plan(context[: len(context) - self.unread(context) + most], ())

    def plan(self, context: Tokens, branches: Sequence[Tokens]) -> Run:
        """Plan to read the rest of a context, and each branch after it.

        A branch is a few tokens that may come next. The empty branch asks what follows the context.
        """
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
