"""Follows the program's reports of its own text, which lag behind the keys."""

from collections import deque

_COMPARED = 40  # characters before the cursor; programs report different amounts of text
_MOST_AWAITED = 200


def _ending(before: str) -> str:
    return before.rpartition("\n")[2][-_COMPARED:]


def _shows(report: str, text: str) -> bool:
    """LibreOffice reports only the cursor's sentence, without the spaces at its end."""
    if not report.strip():
        return report == text
    return text.endswith(report) or text.rstrip().endswith(report)


class Echo:
    """The texts before the cursor that the program has yet to report, oldest first."""

    def __init__(self, before: str, shows_typing: bool = False) -> None:
        self._reported = _ending(before)
        self._awaited: deque[tuple[str, bool]] = deque(maxlen=_MOST_AWAITED)
        self.shows_typing = shows_typing  # whether a typed character has come back in a report

    @property
    def lag(self) -> int:
        """How many changes the program has yet to report."""
        return len(self._awaited)

    def expect(self, before: str, is_typed: bool = False) -> None:
        """Note a change that is on its way. `is_typed` says that it adds a character."""
        self._awaited.append((_ending(before), is_typed))

    def hear(self, before: str) -> bool:
        """Return whether a report was expected. If not, something else has changed the text."""
        ending = _ending(before)
        if not any(_shows(ending, awaited) for awaited, _ in self._awaited):
            return _shows(ending, self._reported)
        while True:
            self._reported, is_typed = self._awaited.popleft()
            if _shows(ending, self._reported):
                self.shows_typing |= is_typed
                return True
