"""What was found in a list from another program."""

from dataclasses import dataclass, field

from ngram_tui.text.sources.skipped import Skipped
from ngram_tui.text.tokens import is_only_words


@dataclass
class WordList:
    entries: list[str] = field(default_factory=list)  # each holds one word or more
    snippets: list[tuple[str, str]] = field(default_factory=list)  # names and texts
    skipped: Skipped = field(default_factory=Skipped)

    def add_entry(self, entry: str) -> None:
        """An address or a code is left out whole, since its pieces are no words either."""
        if is_only_words(entry.removesuffix(".")):
            self.entries.append(entry)
        else:
            self.skipped.add("as no word", entry)
