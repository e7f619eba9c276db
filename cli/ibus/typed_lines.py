"""Learns the lines that the writer types into other programs, if that has been turned on."""

from datetime import date
from os.path import commonprefix

from ngram_tui.editing.background import Background
from ngram_tui.storage.files import locations

_FEWEST_WORDS = 3  # a shorter line is more likely a code, or a password that has been revealed


def _learn(line: str, earlier: str) -> None:
    from ngram_tui.predictor.personal.learning import learn_changes

    # Learning reads all of a source, so each day is one.
    source = locations.real(locations.input_method_source()) / date.today().isoformat()
    learn_changes(str(source), [line], [earlier])


class TypedLines:
    def __init__(self, learning: Background | None) -> None:
        """Without a thread for `learning`, nothing is kept."""
        self._learning = learning
        self._clear()

    def _clear(self) -> None:
        self._first = self._last = ""  # the line before the writer's changes, and after them
        self._typed = 0

    def changed(self, earlier: str, now: str, after: str, typed: int) -> None:
        """A key has changed the line before the cursor, by adding so many characters or none."""
        if not self._learning:
            return
        earlier, line = (before + after.partition("\n")[0] for before in (earlier, now))
        if earlier != self._last:
            self.finish()
            self._first = earlier
        self._last, self._typed = line, self._typed + typed

    def hear(self, before: str, after: str, may_have_deleted: bool) -> None:
        """If a report no longer has the line, it was deleted or the cursor has left it."""
        if self._last in before + after:
            return
        if not may_have_deleted:  # many programs report only the cursor's paragraph
            self.finish()
            return
        line = before.rpartition("\n")[2] + after.partition("\n")[0]
        start, end = commonprefix([line, self._last]), commonprefix([line[::-1], self._last[::-1]])
        kept = len(start) + len(end)
        if kept >= len(line):  # only a part has gone, and nothing has taken its place
            self._last, self._typed = line, max(self._typed - len(self._last) + len(line), 0)
        else:
            self._clear()

    def finish(self) -> None:
        """A line that was mostly there already, or pasted, may be someone else's."""
        is_own = 2 * self._typed > len(self._last)
        if self._learning and is_own and len(self._last.split()) >= _FEWEST_WORDS:
            self._learning.later(_learn, self._last, self._first)
        self._clear()
