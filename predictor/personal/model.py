"""The writer's own model: what is learned, what is unlearned, and what is never kept."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from pathlib import Path

import regex

from ngram_tui.predictor.tally import Counts, Seen, grams
from ngram_tui.progress import Report, silent
from ngram_tui.storage.model.info import START, UNKNOWN
from ngram_tui.storage.personal.file import Change, Passage, PersonalFile
from ngram_tui.text.tokens import NUMBER, is_word, normalise, split

PLACES_NEEDED = 2  # a word typed once may be a slip or a secret
_HELD_IN_MEMORY = 100  # followers of one context

_is_private = regex.compile(
    r"""
      \d.*\p{L} | \p{L}.*\d                    # letters with digits
    | \p{L}[@\\=$%^&+|~!#]\p{L} | ://          # symbols among letters, as in passwords
    | \p{L}\p{L}\.\p{Ll}\p{Ll} | /.*/          # a host, a file or a path
    | (?:\p{Ll}\p{Lu}.*){3} | [A-Za-z]{33}     # a random key
    """,
    regex.VERBOSE,
).search
_POSTAL_ADDRESS = regex.compile(
    r"\b\d+\w?,?(?: \p{L}[\p{L}'.-]*){1,3} (?:street|st|road|rd|avenue|ave|lane|ln|drive|dr"
    r"|boulevard|blvd|court|ct|place|terrace|crescent|close|square|way)\b",
    regex.IGNORECASE,
)
# In scripts without spaces, only runs of other characters can be secrets.
_pieces = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}]+|[^\s\p{Han}\p{Hiragana}\p{Katakana}]+"
).findall


@lru_cache(20_000)  # each save goes through all paragraphs again
def _safe_tokens(paragraph: str) -> list[str]:
    """A paragraph's tokens, with a placeholder for each number, address or likely secret."""
    text = _POSTAL_ADDRESS.sub("0", normalise(paragraph))
    tokens: list[str] = []
    for piece in text.split() if text.isascii() else _pieces(text):
        is_plain = piece.isalpha() and piece.islower() and len(piece) < 33
        if is_plain or not (len(piece) > 200 or _is_private(piece)):
            tokens += split(piece)
        else:
            tokens.append(NUMBER if piece[0].isdecimal() else UNKNOWN)
    return tokens


def _grams(text: str) -> Iterable[tuple[str, str]]:
    return grams([START, *text.split(" ")])


class _Wide:
    """Followers too many to hold in memory."""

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
    def __init__(self, path: Path) -> None:
        self.file = PersonalFile(path)
        self.after = lru_cache(2048)(self._after)
        self.is_forgotten = self.file.is_forgotten
        self.on_change: Callable[[], object] = lambda: None

    def close(self) -> None:
        self.file.close()

    def refresh(self) -> None:
        """Take in what this or another process has learned since the last call."""
        if self.file.has_changed():
            self.after.cache_clear()
            self.on_change()

    def _after(self, context: str) -> Seen | None:
        total, size = self.file.totals(context)
        if size > _HELD_IN_MEMORY:
            return _Wide(self.file, context, total, size)
        if not size:
            return None
        counts = Counts()
        counts.update(self.file.followers(context))
        counts.total = total
        return counts

    def learn(
        self, source: str, now: Sequence[str], before: Sequence[str] = (), renamed_from: str = ""
    ) -> int:
        """Bring what is learned from a source in line with its paragraphs; return the new words.

        Paragraphs that it had `before` are not the writer's doing, and are not learned.
        """
        self.refresh()
        return self._update([self._change(source, now, before, renamed_from)])

    def learn_all(self, documents: dict[str, list[str]], report: Report = silent) -> int:
        """Learn whole documents, by source, in one transaction."""
        self.refresh()
        changes: list[Change] = []
        for source, paragraphs in documents.items():
            report("Reading paragraphs", len(changes) / len(documents))
            changes.append(self._change(source, paragraphs, (), ""))
            if source == "-":  # standard input is no revision of what it brought before
                changes[-1].dropped.clear()
        report("Learning", None)
        return self._update(changes)

    def _update(self, changes: list[Change]) -> int:
        added = self.file.update(changes, _grams)
        return sum(is_word(token) for text, _ in added for token in text.split(" "))

    def _change(
        self, source: str, now: Sequence[str], before: Sequence[str], renamed_from: str
    ) -> Change:
        unchanged = set(now) & set(before)
        known = self.file.passages_of(source, renamed_from)
        # With nothing learned from it, the untouched bulk of a file need not even be read.
        skipped = set() if known else unchanged
        current, previous = (
            self._passages(paragraph for paragraph in side if paragraph not in skipped)
            for side in (now, before)
        )
        held = (known | (current - previous)) & current
        # Dropped everywhere: a copy under another name must not keep an old draft alive.
        dropped = (known | previous) - current
        return Change(source, held, dropped)

    def _passages(self, paragraphs: Iterable[str]) -> set[Passage]:
        copies: Counter[str] = Counter()
        passages = set()
        for paragraph in paragraphs:
            tokens = self._without_forgotten(_safe_tokens(paragraph))
            if any(map(is_word, tokens)):
                text = " ".join(tokens)
                copies[text] += 1
                passages.add((text, copies[text]))
        return passages

    def _without_forgotten(self, tokens: Iterable[str]) -> list[str]:
        return [UNKNOWN if self.is_forgotten(token.lower()) else token for token in tokens]

    def forget(self, word: str) -> None:
        """Never suggest a word again, and remove every trace of it."""
        word = normalise(word).lower()

        def without_word(text: str) -> str:
            return " ".join(
                UNKNOWN if token.lower() == word else token for token in text.split(" ")
            )

        self.file.forget(word, without_word, _grams)
        self.refresh()

    def allow(self, word: str) -> bool:
        """Undo `forget`; False if the word was not forgotten."""
        return self.file.allow(normalise(word).lower())

    def erase(self, source: str) -> int:
        """Unlearn what came from a file or folder; return the number of paragraphs."""
        passages = self.file.passages_under(source)
        if passages:
            self.file.update([Change(source, set(), passages)], _grams, compact=True)
        return len(passages)

    def words(self) -> list[tuple[str, int]]:
        """Every learned word with its count, commonest first."""
        found = [row for row in self.file.followers("") if is_word(row[0])]
        return sorted(found, key=lambda row: (-row[1], row[0]))
