"""The paragraphs of a file that is being edited, as `learn` would read them from the disk."""

from itertools import chain, takewhile
from pathlib import PurePath

from ngram_tui.text.paragraphs import Wrapping
from ngram_tui.text.sources.document import SourceDocument
from ngram_tui.text.sources.files import File
from ngram_tui.text.sources.formats import kinds

_GIT_MESSAGES = ("COMMIT_EDITMSG", "MERGE_MSG", "TAG_EDITMSG", "SQUASH_MSG")
_SCISSORS = "------------------------ >8 ------------------------"


def _message(lines: list[str]) -> list[str]:
    """What git will keep."""
    kept = takewhile(lambda line: not line.endswith(_SCISSORS), lines)
    return [line for line in kept if not line.startswith("#")]


def _prose(name: str, suffix: str, lines: list[str]) -> list[str]:
    file = File(name, suffix, iter(["\n".join(lines).encode(errors="replace")]))
    return list(kinds.prose(kinds.BY_SUFFIX[suffix], SourceDocument(file, charset="utf-8")))


def draft_paragraphs(name: str, before: list[str], now: list[str]) -> list[list[str]]:
    """Of two versions. Both are wrapped as the later is, so that only real changes differ."""
    suffix = PurePath(name).suffix.lower()
    if kinds.BY_SUFFIX.get(suffix) in kinds.MARKED_UP:
        return [_prose(name, suffix, lines) for lines in (before, now)]
    if name in _GIT_MESSAGES:
        before, now = _message(before), _message(now)
    wrapping = Wrapping.of(now)
    return [list(chain.from_iterable(wrapping.paragraphs([lines]))) for lines in (before, now)]
