"""What a run left out, so that nothing is dropped in silence."""

from collections import Counter, defaultdict

_MOST_NAMED = 20


class Skipped:
    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self._names: defaultdict[str, list[str]] = defaultdict(list)

    def add(self, kind: str, name: str) -> None:
        self.counts[kind] += 1
        if len(self._names[kind]) < _MOST_NAMED:
            self._names[kind].append(name)

    def lines(self) -> list[str]:
        return [
            f"Skipped, {kind}: {', '.join(names)}"
            + (f" and {more:,} more" if (more := self.counts[kind] - len(names)) else "")
            for kind, names in self._names.items()
        ]
