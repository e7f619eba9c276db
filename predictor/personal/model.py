"""The writer's own counts, as suggestions read them."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path

from ngram_tui.predictor.document.tally import Counts, FollowerCounts
from ngram_tui.storage.personal.file import PersonalFile
from ngram_tui.storage.personal.schema import FORMAT_VERSION
from ngram_tui.text.forms import bases, legacy_spellings
from ngram_tui.text.letters import lower, prefix_speller
from ngram_tui.text.tokens import is_word, normalise, split

PLACES_NEEDED = 2  # a word typed once may be a slip or a secret
ADDED_COUNT = 4  # an added word counts as if it had been written so often
LONGEST_SNIPPET_NAME = 40
_HELD_IN_MEMORY = 100  # a context with more followers than this is read from the file as needed


def forms_to_forget(token: str) -> list[str]:
    """A token counts as forgotten if any of these words is."""
    return [form for word in bases(token) for form in (word, *legacy_spellings(word))]


class _StoredCounts:
    """The followers of a context that has too many to hold in memory."""

    def __init__(self, file: PersonalFile, context: str, total: int, size: int) -> None:
        self._file, self._context, self.total, self._size = file, context, total, size

    def __len__(self) -> int:
        return self._size

    def counts(self, words: Sequence[str]) -> list[int]:
        found = self._file.counts(self._context, words)
        return [found.get(word, 0) for word in words]

    def best(self, prefix: str, limit: int) -> list[str]:
        return list(filter(is_word, self._file.best(self._context, prefix, limit)))


class Personal:
    """The personal model: what was learned from the writer, and the words that they have added."""

    def __init__(self, path: Path) -> None:
        self.file = PersonalFile(path)
        self.after = lru_cache(2048)(self._after)
        self._hidden: set[str] = set()
        self.beginnings = prefix_speller(self.file.begun)
        self.on_change: list[Callable[[], object]] = []

    def close(self) -> None:
        self.file.close()

    def refresh(self) -> None:
        """Take in what this or another process has learned since the last call."""
        if self.file.has_changed():
            self._hidden = {word for word in self._hidden if not self.file.is_forgotten(word)}
            self.after.cache_clear()
            self.beginnings = prefix_speller(self.file.begun)
            self._tell_of_change()

    @property
    def is_outdated(self) -> bool:
        """Whether an earlier release wrote the file, so that it has no sentences to recall yet."""
        self.refresh()
        return 0 < self.file.version < FORMAT_VERSION

    def _tell_of_change(self) -> None:
        for listener in self.on_change:
            listener()

    def _after(self, context: str) -> FollowerCounts | None:
        total, size = self.file.totals(context)
        if size > _HELD_IN_MEMORY:
            return _StoredCounts(self.file, context, total, size)
        if not size:
            return None
        counts = Counts()
        counts.update(self.file.followers(context))
        counts.total = total
        return counts

    def is_forgotten(self, token: str) -> bool:
        words = forms_to_forget(token)
        return any(word in self._hidden or self.file.is_forgotten(word) for word in words)

    def hide(self, word: str) -> None:
        """Stop offering a word at once, while another thread removes it from the file."""
        self._hidden.add(lower(normalise(word)))
        self._tell_of_change()

    def words(self) -> list[tuple[str, int]]:
        """Every learned word with its count, commonest first."""
        added = Counter(
            lower(token) for word in self.file.added().values() for token in split(word)
        )
        counts = (
            (word, count - ADDED_COUNT * added[word]) for word, count in self.file.followers("")
        )
        found = [row for row in counts if row[1] and is_word(row[0])]
        return sorted(found, key=lambda row: (-row[1], row[0]))
