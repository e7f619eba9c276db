"""Finding and replacing in a buffer. Case matters only if the sought text has a capital."""

import re
from itertools import chain

from ngram_tui.editing.buffer import Buffer


def _pattern(sought: str) -> re.Pattern[str]:
    return re.compile(re.escape(sought), re.IGNORECASE if sought == sought.lower() else 0)


def find(buffer: Buffer, sought: str, step: int) -> bool:
    """Select the next match (step 1), the previous one (-1) or the nearest (0), going round."""
    if not sought:
        return False
    pattern, lines = _pattern(sought), buffer.lines
    line, column = buffer.selection[step > 0]
    order = (
        [*range(line, len(lines)), *range(line + 1)]
        if step >= 0
        else chain(range(line, -1, -1), range(len(lines) - 1, line - 1, -1))
    )
    for turn, at in enumerate(order):
        matches = [
            match.span()
            for match in pattern.finditer(lines[at])
            if turn or (match.start() >= column) == (step >= 0)
        ]
        if matches:
            start, end = matches[0 if step >= 0 else -1]
            buffer.move((at, start))
            buffer.move((at, end), select=True)
            return True
    return False


def replace_one(buffer: Buffer, sought: str, new: str) -> bool:
    """Replace the selected match, if there is one, and go to the next."""
    if sought and _pattern(sought).fullmatch(buffer.text(*buffer.selection)):
        buffer.replace(*buffer.selection, new)
    return find(buffer, sought, 0)


def replace_all(buffer: Buffer, sought: str, new: str) -> int:
    """As one undo step. Return how many were replaced."""
    pattern, total = _pattern(sought), 0
    buffer.end_run()
    for at, line in enumerate(buffer.lines if sought else []):
        changed, count = pattern.subn(lambda _: new, line)
        if count:
            buffer.replace((at, 0), (at, len(line)), changed, run="replace")
            total += count
    buffer.end_run()
    return total
