"""Finding and replacing in a buffer. Case matters only if the sought text has a capital."""

import re
from collections import deque
from functools import partial
from itertools import chain

from ngram_tui.editing.buffer import Buffer


def _pattern(sought: str) -> re.Pattern[str]:
    return re.compile(re.escape(sought), re.IGNORECASE if sought == sought.lower() else 0)


def find(buffer: Buffer, sought: str, step: int) -> bool:
    """Select the next match (step 1), the previous one (-1) or the nearest (0), wrapping round."""
    if not sought:
        return False
    pattern, lines = _pattern(sought), buffer.lines
    line, column = buffer.selection[step > 0]
    order = (
        chain(range(line, len(lines)), range(line + 1))
        if step >= 0
        else chain(range(line, -1, -1), range(len(lines) - 1, line - 1, -1))
    )
    for turn, at in enumerate(order):
        if step >= 0:
            match = pattern.search(lines[at], 0 if turn else column)
        else:
            match = _last(pattern, lines[at], len(lines[at]) if turn else column + len(sought) - 1)
        if match:
            buffer.move((at, match.start()))
            buffer.move((at, match.end()), select=True)
            return True
    return False


def _last(pattern: re.Pattern[str], line: str, end: int) -> re.Match[str] | None:
    return next(iter(deque(pattern.finditer(line, 0, end), maxlen=1)), None)


def replace_one(buffer: Buffer, sought: str, new: str) -> bool:
    """Replace the selected match, if there is one, and go to the next."""
    if sought and _pattern(sought).fullmatch(buffer.text(*buffer.selection)):
        buffer.replace(*buffer.selection, new)
    return find(buffer, sought, 0)


def replace_all(buffer: Buffer, sought: str, new: str) -> int:
    """Replace all matches as one edit, and return their number. `new` must have no line end."""
    replaced = partial(_pattern(sought).subn, new.replace("\\", r"\\"))
    results = list(map(replaced, buffer.lines)) if sought else []
    if changed := [at for at, (_, count) in enumerate(results) if count]:
        buffer.rewrite(changed[0], [line for line, _ in results[changed[0] : changed[-1] + 1]])
    return sum(count for _, count in results)
