"""The marks in a snippet that stand for today's date, and for the place of the cursor."""

import re
from datetime import datetime

CURSOR = "{{cursor}}"
_LAYOUT = r"[^{}\x00-\x1f]+"
# A backslash before a placeholder makes it ordinary text.
_PLACEHOLDER = re.compile(rf"(\\?)(\{{\{{(?:cursor|date(?::({_LAYOUT}))?)\}}\}})")
# Python's own `%f` and the platform's `strftime` differ from other programs beyond these.
_is_common_layout = re.compile(r"(?:[^%{}\x00-\x1f]|%-?[aAbBdDeFGHIjklmMpPRSTuVwyYzZ%])+").fullmatch


def date(layout: str) -> str | None:
    """The placeholder for another program's layout, if it means the same here."""
    return f"{{{{date:{layout}}}}}" if _is_common_layout(layout) else None


def as_literal(text: str) -> str:
    """The snippet that expands to exactly this text."""
    return _PLACEHOLDER.sub(r"\1\\\2", text)


def expanded(snippet: str, now: datetime) -> tuple[str, int]:
    """Return the text, and how many of its characters come after the cursor's place."""
    text, cursor, done = "", None, 0
    for found in _PLACEHOLDER.finditer(snippet):
        text, done = text + snippet[done : found.start()], found.end()
        if found[1]:
            text += found[2]
        elif found[2] != CURSOR:
            text += now.strftime(found[3] or "%Y-%m-%d")
        elif cursor is None:
            cursor = len(text)
    text += snippet[done:]
    return text, 0 if cursor is None else len(text) - cursor
