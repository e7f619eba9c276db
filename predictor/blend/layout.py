"""Where each source's features and facts stand in the network's input."""

from collections.abc import Sequence
from itertools import accumulate

from ngram_tui.predictor.blend.source import Source

# The blend's own two features come last.
FIRST_RANKING, PRIOR = -2, -1
_OWN = ["first ranking: log share", "n-gram models: joint log probability"]


def _slices(names: Sequence[str], sizes: Sequence[int]) -> dict[str, slice]:
    ends = accumulate(sizes)
    return {
        name: slice(end - size, end) for name, size, end in zip(names, sizes, ends, strict=True)
    }


class Layout:
    def __init__(self, sources: Sequence[type[Source]]) -> None:
        self.sources = sources
        self.features = [f"{each.name}: {name}" for each in sources for name in each.features]
        self.features += _OWN
        self.facts = [f"{each.name}: {name}" for each in sources for name in each.facts]
        names = [each.name for each in sources]
        self.feature_rows = _slices(names, [len(each.features) for each in sources])
        self.fact_places = _slices(names, [len(each.facts) for each in sources])
