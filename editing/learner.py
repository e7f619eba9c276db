"""Learns what the writer changes in one document, at each save. All its work is slow."""

import hashlib
from pathlib import Path

from ngram_tui.storage.files.locations import real
from ngram_tui.storage.files.sensitive import holds_secrets


def _hash(line: str) -> str:
    return hashlib.sha256(line.strip().encode(errors="surrogatepass")).hexdigest()[:16]


class Learner:
    def __init__(
        self, path: Path | None, lines: list[str], private_lines: frozenset[str] = frozenset()
    ) -> None:
        """`lines` are what the file said when it was opened, which is not the writer's doing."""
        self._path, self._lines = path, lines
        self.private_lines = private_lines  # as hashes; never learned unless they are changed

    def keep_private(self, lines: list[str], earlier: list[str]) -> None:
        """Of all that is new since some earlier text."""
        self.private_lines |= frozenset(map(_hash, set(lines) - set(earlier)))

    def _public(self, lines: list[str]) -> list[str]:
        hidden = self.private_lines
        return ["" if _hash(line) in hidden else line for line in lines] if hidden else lines

    def saved(self, path: Path, lines: list[str]) -> None:
        from ngram_tui.predictor.personal.learning import learn_changes
        from ngram_tui.text.sources.drafts import draft_paragraphs

        if not holds_secrets(path):
            before, now = draft_paragraphs(
                path.name, self._public(self._lines), self._public(lines)
            )
            learn_changes(str(real(path)), now, before, str(real(self._path)) if self._path else "")
            self._path, self._lines = path, lines
