"""The usual widths of a commit message, and wrapping a paragraph to them."""

import re
import textwrap

from ngram_tui.editing.buffer import Buffer
from ngram_tui.editing.opening import is_commit_message

SUBJECT_COLUMNS, BODY_COLUMNS = 50, 72
_COMMENTS = ("#", "JJ:", "HG:")
_SCISSORS = "------------------------ >8 ------------------------"
_PREFIX = re.compile(r"(?P<margin>[> \t]*)(?P<marker>(?:[-*+]|\d{1,3}[.)]) +)?").match
_is_trailer = re.compile(r"\w+(?:-\w+)+: |(?:Fixes|Closes|Refs|Link|Cc): ").match
_NO_BREAK = "\0"


def column_limit(name: str, lines: list[str], line: int) -> int | None:
    """The width that a line should keep to, if it is part of a commit message."""
    if not is_commit_message(name) or lines[line].startswith(_COMMENTS):
        return None
    if any(each.endswith(_SCISSORS) for each in lines[: min(line, 1000)]):
        return None  # git shows the diff below this line
    return BODY_COLUMNS if line else SUBJECT_COLUMNS


def _parts(line: str) -> tuple[str, str, str]:
    """A line's indent and quotation marks, its list marker, and its text."""
    found = _PREFIX(line)
    assert found
    return found["margin"], found["marker"] or "", line[found.end() :]


def _paragraph(name: str, lines: list[str], line: int) -> range:
    """The lines round one that may be joined. Each item of a list is a paragraph."""

    def is_prose(at: int) -> bool:
        is_body = column_limit(name, lines, at) == BODY_COLUMNS or not is_commit_message(name)
        is_apart = lines[at].startswith(("#", "```")) or _is_trailer(lines[at])
        return is_body and not is_apart and bool(_parts(lines[at])[2].strip())

    def continues(at: int) -> bool:
        if not (0 < at < len(lines) and is_prose(at) and is_prose(at - 1)):
            return False
        (margin, marker, _), (above, marker_above, _) = _parts(lines[at]), _parts(lines[at - 1])
        return not marker and margin in (above, above + " " * len(marker_above))

    first = last = line
    while continues(first):
        first -= 1
    while continues(last + 1):
        last += 1
    return range(first, last + 1) if is_prose(line) else range(0)


def _count_letters(text: str) -> int:
    """Wrapping changes only spaces and quotation marks, so this finds the cursor's place again."""
    return len(re.sub(r"[\s>]", "", text))


def wrap(buffer: Buffer, name: str) -> bool:
    """Wrap the cursor's paragraph, as one edit. Return False if the cursor is in none."""
    if not (paragraph := _paragraph(name, buffer.lines, buffer.cursor[0])):
        return False
    lines, start = buffer.lines[paragraph.start : paragraph.stop], (paragraph.start, 0)
    margin, marker, _ = _parts(lines[0])
    text = " ".join(_parts(line)[2].rstrip() for line in lines)
    # Git would drop a line that begins with "#", as "#12" might.
    wrapped = textwrap.fill(
        re.sub(r" +(?=#)", _NO_BREAK, text),
        BODY_COLUMNS,
        initial_indent=margin + marker,
        subsequent_indent=margin + " " * len(marker),
        break_long_words=False,
        break_on_hyphens=False,
    ).replace(_NO_BREAK, " ")
    if wrapped == "\n".join(lines):
        return True
    letters = _count_letters(buffer.text(start, buffer.cursor))
    is_after_space = buffer.around_cursor[0].endswith(" ")
    wrapped += " " * (is_after_space and letters == _count_letters(wrapped))
    buffer.move(buffer.cursor)
    buffer.replace(start, (paragraph[-1], len(lines[-1])), wrapped)
    places = [found.start() for found in re.finditer(r"[^\s>]", wrapped)]
    offset = places[letters - 1] + 1 if letters and not is_after_space else None
    offset = offset or [*places, len(wrapped)][letters]
    buffer.move(buffer.document.position_of(buffer.document.offset_of(start) + offset))
    return True
