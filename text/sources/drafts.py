"""The paragraphs of a file that is being edited, as `learn` would read them from the disk."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain, takewhile
from pathlib import PurePath

from ngram_tui.notices import tell
from ngram_tui.text.paragraphs import Wrapping
from ngram_tui.text.sources.document import SourceDocument
from ngram_tui.text.sources.files import File
from ngram_tui.text.sources.formats import kinds

_GIT_MESSAGES = ("COMMIT_EDITMSG", "MERGE_MSG", "TAG_EDITMSG", "SQUASH_MSG")
_SCISSORS = "------------------------ >8 ------------------------"
_WORD = re.compile(r"[^\W\d_]+")
_LEAST_SHARED = 0.8  # not all, since markup spells some words otherwise, as in caf\'e


def _message(lines: list[str]) -> list[str]:
    """The lines of a commit message that git will keep."""
    kept = takewhile(lambda line: not line.endswith(_SCISSORS), lines)
    return [line for line in kept if not line.startswith("#")]


def _prose(name: str, lines: list[str]) -> tuple[Counter[str], str]:
    """The paragraphs of some markup, and why they are not all of it, if they are not."""
    suffix = PurePath(name).suffix.lower()
    file = File(name, suffix, iter(["\n".join(lines).encode(errors="replace")]))
    document = SourceDocument(file, charset="utf-8")
    return Counter(kinds.prose(kinds.BY_SUFFIX[suffix], document)), document.shortfall


def _words(texts: Iterable[str]) -> Counter[str]:
    return Counter(_WORD.findall("\n".join(texts)))


def _is_made_of(paragraph: str, words: Counter[str]) -> bool:
    own = _words([paragraph])
    return (own & words).total() >= _LEAST_SHARED * own.total()


class DraftReader:
    """Reads one document at each save.

    Half-typed markup, such as an open code block, can hide the rest of a file. Until the file is
    read whole again, every paragraph that it had counts as still there.
    """

    def __init__(self) -> None:
        self._carried: Counter[str] = Counter()
        # The words that open markup hid when the file was opened. None until the first save.
        self._hidden: Counter[str] | None = None
        self._has_told = False

    def paragraphs(self, name: str, before: list[str], now: list[str]) -> list[list[str]]:
        """The paragraphs of the last version and of this one."""
        if kinds.BY_SUFFIX.get(PurePath(name).suffix.lower()) in kinds.MARKED_UP:
            return [list(each.elements()) for each in self._marked_up(name, before, now)]
        if name in _GIT_MESSAGES:
            before, now = _message(before), _message(now)
        # Trimming, wrapping or pasting a quoted line does not make it the writer's.
        untouched = set(before)
        now = ["" if line.startswith(">") and line not in untouched else line for line in now]
        # Both are unwrapped as the later one is, so that only real changes differ.
        wrapping = Wrapping.of(now)
        return [list(chain.from_iterable(wrapping.paragraphs([lines]))) for lines in (before, now)]

    def _marked_up(self, name: str, before: list[str], now: list[str]) -> list[Counter[str]]:
        (old, was_cut), (new, shortfall) = _prose(name, before), _prose(name, now)
        if self._hidden is None:
            self._hidden = _words(before) - _words(old.elements()) if was_cut else Counter()
        old |= self._carried
        if self._hidden:  # a paragraph that only comes to light is not newly written
            old |= Counter({text: n for text, n in new.items() if _is_made_of(text, self._hidden)})
        if not shortfall:
            self._carried, self._hidden = Counter(), Counter()
            return [old, new]
        if not self._has_told:
            self._has_told = True
            tell(f"{name} is learned only in part ({shortfall}). Nothing is unlearned.")
        self._carried = old | new
        return [old, self._carried]
