"""What a text answers: a quoted mail, or a commit's diff. Both stand below the cursor.

The transformer reads only backwards, so it is given these as if they stood above.
"""

import re
from functools import lru_cache

_LINES_SEARCHED = 150
_MOST_CHARACTERS, _LONGEST_LINE = 1000, 100
_LINES_A_FILE = 12  # of a diff, so that a long first file leaves room for the others
_quoted = re.compile(r"> ?(?!\s*>)(.*)").match  # a deeper quotation is an older mail
_diff_header = re.compile(r"diff --git \S+ (?:\w/)?(.+)").match
_changed = re.compile(r"[+-](?![+-]{2} )\s*(\w.*|\S.*\w.*)").match
_listed_file = re.compile(r"#\t(?:modified|new file|deleted|renamed):\s+(.+)").match


def text_below(lines: list[str], line: int) -> str:
    """What to read before the document, when the cursor is on a certain line. It may be empty."""
    return _answered(tuple(lines[line + 1 : line + 1 + _LINES_SEARCHED]))


@lru_cache(4)
def _answered(lines: tuple[str, ...]) -> str:
    if changes := _changes(lines):
        return f"{_shortened(changes)}\n\nCommit message:\n"
    quoted = " ".join(found[1].strip() or "\n" for found in map(_quoted, lines) if found)
    paragraphs = [each.strip() for each in quoted.split("\n") if each.strip()]
    return f"{_shortened(paragraphs)}\n\n" if paragraphs else ""


def _changes(lines: tuple[str, ...]) -> list[str]:
    """Each file's name and first changed lines. Without `commit -v`, git lists only the names."""
    found: list[str] = []
    room = 0
    for line in lines:
        if header := _diff_header(line):
            found.append(f"diff {header[1]}")
            room = _LINES_A_FILE
        elif room and (changed := _changed(line)):
            found.append(line[0] + changed[1][:_LONGEST_LINE])
            room -= 1
    return found or [f"diff {listed[1]}" for listed in map(_listed_file, lines) if listed]


def _shortened(lines: list[str]) -> str:
    text = "\n".join(lines)
    return text if len(text) <= _MOST_CHARACTERS else text[:_MOST_CHARACTERS].rpartition(" ")[0]
