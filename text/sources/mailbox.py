"""What a run remembers across all its files of mail."""

import hashlib
import math
import re
from array import array
from collections.abc import Iterable
from dataclasses import dataclass, field

_LEAST_LETTERS = 20  # A shorter paragraph, such as a greeting, belongs to nobody.
# Nor does a short one that several messages have, such as "Let me know if you have questions."
_LONGEST_STOCK_PHRASE, _LEAST_STOCK_USES = 80, 3
_NOT_LETTERS = re.compile(r"[\W_]+")


def _letters(paragraph: str) -> str:
    return _NOT_LETTERS.sub("", paragraph.casefold())


def _digest(letters: str) -> int:
    return int.from_bytes(hashlib.blake2b(letters.encode(), digest_size=8).digest(), signed=True)


class ReceivedParagraphs:
    """The paragraphs of other people's messages, in 16 bytes each: a digest and a time."""

    def __init__(self, messages: Iterable[tuple[list[str], float | None]]) -> None:
        import numpy as np

        digests, times = array("q"), array("d")
        for paragraphs, time in messages:
            for letters in set(map(_letters, paragraphs)):
                if len(letters) >= _LEAST_LETTERS:
                    digests.append(_digest(letters))
                    times.append(-math.inf if time is None else time)
        order = np.lexsort((times, digests))
        self._digests, self._times = np.asarray(digests)[order], np.asarray(times)[order]

    def holds(self, paragraph: str, time: float | None) -> bool:
        """Whether someone else had sent the paragraph by that time. Without dates, assume so."""
        letters = _letters(paragraph)
        digest = _digest(letters)
        start, end = (self._digests.searchsorted(digest, side) for side in ("left", "right"))
        is_stock = len(letters) <= _LONGEST_STOCK_PHRASE and end - start >= _LEAST_STOCK_USES
        return bool(end > start and not is_stock and (time is None or self._times[start] <= time))


@dataclass
class Mailbox:
    messages_read: set[bytes] = field(default_factory=set)  # digests, to count copies once
    received: ReceivedParagraphs | None = None  # found when the first wanted message is read
