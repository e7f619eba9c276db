"""Who wrote the messages of a mailbox or a chat, and whose of them are wanted."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

from ngram_tui.errors import SourceError
from ngram_tui.plural import counted

EVERYONE = "*"
_MOST_LISTED = 10


def _key(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.replace('"', "").casefold().split()))


class SeveralSendersError(SourceError):
    """Only one person's messages may be read, and nobody has said whose."""

    def __init__(self, senders: "Senders") -> None:
        super().__init__(f"Several people wrote this. Pick yourself with --from: {senders}")
        self.choices = senders.choices()


class Senders:
    def __init__(self, only_one: bool = False) -> None:
        """`only_one` is for learning, which must not mix people's words.

        If a second sender turns up and none was chosen, further messages are only counted, so
        that `check` can list the senders to choose from.
        """
        self._only_one = only_one
        self._names: dict[str, str] = {}
        self._met: Counter[str] = Counter()  # messages, by address or else by name
        self._matched: set[str] = set()
        self.messages = self.taken = 0

    def matter(self, wanted: Sequence[str]) -> bool:
        """Whether it makes any difference to the run who wrote a message."""
        return self._only_one or bool(wanted)

    def accepts(self, name: str, address: str, wanted: Sequence[str]) -> bool:
        who = _key(address or name) or "unknown"
        self._met[who] += 1
        self.messages += 1
        if name:
            self._names.setdefault(who, name)
        name = name or self._names.get(who, "")
        forms = {EVERYONE, who, who.partition("@")[0], _key(name), _key(f"{name} <{address}>")}
        matched = {each for each in wanted if _key(each) in forms}
        self._matched |= matched
        is_taken = bool(matched) if wanted else not (self._only_one and len(self._met) > 1)
        self.taken += is_taken
        return is_taken

    def check(self, wanted: Sequence[str]) -> None:
        """Call this when all is read. It raises an error if the choice of senders is not clear."""
        if wanted and not self._met:
            raise SourceError("--from is for mail and chats, and no source names its senders.")
        if missing := [each for each in wanted if each not in self._matched]:
            raise SourceError(f"--from {missing[0]}: no such sender. Choose from: {self}")
        if self._only_one and not wanted and len(self._met) > 1:
            raise SeveralSendersError(self)

    def choices(self) -> dict[str, str]:
        """Map what `--from` takes for each of the busiest senders to the label to show for it."""
        return {
            who: f"{self._label(who)} ({count:,})"
            for who, count in self._met.most_common(_MOST_LISTED)
        }

    def _label(self, who: str) -> str:
        name = self._names.get(who, who)
        return name if _key(name) == who else f"{name} <{who}>"

    def __str__(self) -> str:
        more = len(self._met) - _MOST_LISTED
        return ", ".join(self.choices().values()) + (f" and {more:,} more" if more > 0 else "")

    def lines(self) -> list[str]:
        if self.taken < self.messages:
            return [f"Skipped {counted(self.messages - self.taken, 'message')} of other senders."]
        if len(self._met) > 1 and not self._matched:
            return [f"Read the messages of every sender. --from picks among them: {self}"]
        if self._only_one and self._met and not self._matched:
            return [f"Took the messages of the only sender as yours: {self}"]
        return []
