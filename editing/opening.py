"""Where the cursor starts in a file."""

import re

from ngram_tui.predictor.document.document import Position

_IS_MESSAGE = re.compile(
    r"\w+_EDITMSG|\w+_MSG|EDIT_DESCRIPTION|git-rebase-todo|.*\.jjdescription|hg-editor-.*|svn-commit.*"
).fullmatch
_IS_MAIL = re.compile(
    r"(?:neo)?mutt[-_.].*|aerc-compose.*|(?:pico|snd|alot)\..*|\.gitsendemail.*|.*\.eml"
).fullmatch
_IS_HEADER = re.compile(
    r"(?:From|To|Cc|Bcc|Subject|Date|Reply-To|Message-ID)[: ]", re.IGNORECASE
).match


def is_temporary(name: str) -> bool:
    """Whether git or a mail program made this file only to have one message written in it."""
    return bool(_IS_MAIL(name) or _IS_MESSAGE(name))


def is_commit_message(name: str) -> bool:
    return bool(_IS_MESSAGE(name)) and name != "git-rebase-todo"


def body_start(name: str, lines: list[str]) -> int:
    """The first line below a draft mail's headers. In any other text it is 0."""
    has_headers = _IS_MAIL(name) and _IS_HEADER(lines[0]) and "" in lines
    return lines.index("") + 1 if has_headers else 0


def first_position(name: str, lines: list[str], line: int | None = None) -> Position:
    """The start of `line`, which counts from 1, or else the end of the text.

    Git and mail programs put their own text below the writer's, so there it is the message's start.
    """
    if line is not None:
        return min(max(line, 1), len(lines)) - 1, 0
    if is_temporary(name):
        return min(body_start(name, lines), len(lines) - 1), 0
    return len(lines) - 1, len(lines[-1])
