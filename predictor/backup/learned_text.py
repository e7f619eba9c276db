"""Learned text in a backup. It is kept as paragraphs, and counted afresh when it is restored."""

import os
import re
from collections import Counter
from dataclasses import replace
from typing import Any

from ngram_tui.predictor.backup.part import Part, checked
from ngram_tui.predictor.personal.ledger import Ledger
from ngram_tui.predictor.personal.model import forms_to_forget
from ngram_tui.predictor.personal.passages import are_drafts, fingerprint, without
from ngram_tui.storage.files import locations
from ngram_tui.storage.files.backup_file import LARGEST
from ngram_tui.storage.personal.connection import digest
from ngram_tui.storage.personal.writer import Learned, storable
from ngram_tui.text.letters import LONGEST_WORD

_TOKEN = rf"[^\s\x00-\x1f\x7f-\x9f]{{1,{2 * LONGEST_WORD}}}+"
_is_passage = re.compile(rf"{_TOKEN}(?: {_TOKEN})*+").fullmatch
_MOST_COPIES = 1000  # of the average paragraph, so that a small file cannot ask for endless work
# A backup has this in place of the personal model's folder, which differs between machines.
_DATA_FOLDER = "<data>/"
_RESTORED = f"{os.sep}restored-"
_VERSIONS = re.compile(rf"(?:{re.escape(_RESTORED)}[0-9a-f]{{8}})+$")


class LearnedText(Part[list[Learned]]):
    name, noun = "learned", "learned text"

    def dump(self, ledger: Ledger) -> list[Any]:
        return [
            {
                "source": _portable(each.source),
                "family": each.family,
                "fingerprint": (each.fingerprint or b"").hex(),
                "paragraphs": each.paragraphs,
            }
            for each in ledger.file.all()
        ]

    def parse(self, dumped: Any) -> list[Learned]:
        documents = [_parsed(checked(each, dict)) for each in checked(dumped, list)]
        sizes = [(len(text), n) for each in documents for text, n in each.paragraphs.items()]
        allowed = max(_MOST_COPIES * sum(size for size, _ in sizes), LARGEST // 100)
        if sum(size * copies for size, copies in sizes) > min(allowed, LARGEST):
            raise ValueError("too many copies of its paragraphs")
        return documents

    def merge(self, content: list[Learned], ledger: Ledger, notes: list[str]) -> int:
        """A text that is a copy or a draft of one here joins its family, and so counts once."""
        forgotten = ledger.file.forgotten()
        holders = {text: each for each in ledger.file.all() for text in each.paragraphs}
        families: dict[int, int] = {}  # from their numbers in the backup to those here
        added = 0
        for document in content:
            kept = without(
                document.paragraphs,
                lambda token: not forgotten.isdisjoint(map(digest, forms_to_forget(token))),
            )
            theirs = replace(document, paragraphs=kept, family=families.get(document.family, 0))
            if new := _placed(theirs, holders, ledger):
                ledger.put(new)
                added += 1
            if stored := ledger.file.of_source((new or theirs).source):
                families.setdefault(document.family, stored.family)
        return added


def _data_folder() -> str:
    return storable(f"{locations.real(locations.personal_model().parent)}{os.sep}")


def _portable(source: str) -> str:
    """Talk and the input method's lines must land where `erase` looks for them on any machine."""
    inside = source.removeprefix(_data_folder())
    return source if inside == source else _DATA_FOLDER + inside


def _local(source: str) -> str:
    inside = source.removeprefix(_DATA_FOLDER)
    return source if inside == source else _data_folder() + inside


def _parsed(fields: dict[str, Any]) -> Learned:
    source, paragraphs = checked(fields.get("source"), str), checked(fields.get("paragraphs"), dict)
    for text, copies in paragraphs.items():
        if not _is_passage(checked(text, str)) or checked(copies, int) < 1:
            raise ValueError("a paragraph that is not as learning stores it")
    if not source or "\0" in source:
        raise ValueError("a source that is no path")
    content = bytes.fromhex(checked(fields.get("fingerprint"), str)) or None
    return Learned(_local(source), checked(fields.get("family"), int), content, Counter(paragraphs))


def _file_of(source: str) -> str:
    """The file of which a restored text is another version. Any other source is its own."""
    return _VERSIONS.sub("", source)


def _placed(theirs: Learned, holders: dict[str, Learned], ledger: Ledger) -> Learned | None:
    """Return the document with the source and family that it gets here, unless it adds nothing."""
    file = _file_of(theirs.source)
    is_coming_back = file != theirs.source and all(
        text in holders and _file_of(holders[text].source) == file for text in theirs.paragraphs
    )
    if is_coming_back:  # the other machine had restored it from this one
        return None
    if not (own := ledger.file.of_source(theirs.source)):
        like = _most_like(theirs, holders)
        return replace(theirs, family=like.family if like else theirs.family)
    missing = theirs.paragraphs
    for version in ledger.file.under(own.source):
        if _file_of(version.source) == file:
            missing = missing - version.paragraphs
    if not missing:
        return None
    # Another version of a file is stored as if inside it, so that erasing the file erases both.
    mark = (fingerprint(theirs.paragraphs) or b"").hex()[:8]
    source = f"{theirs.source}{_RESTORED}{mark}"
    if ledger.file.of_source(source):
        return None
    if are_drafts(own.paragraphs, theirs.paragraphs):
        return replace(theirs, source=source, family=own.family)
    like = _most_like(theirs, holders)
    if like and _file_of(like.source) != file:
        return replace(theirs, source=source, family=like.family)
    return Learned(source, paragraphs=missing)


def _most_like(theirs: Learned, holders: dict[str, Learned]) -> Learned | None:
    """The document that was here before and shares the most text, if it is a draft of this one."""
    shared: Counter[str] = Counter()
    for text in theirs.paragraphs.keys() & holders.keys():
        shared[holders[text].source] += len(text)
    likely = (holders[text] for text in theirs.paragraphs if text in holders)
    best = max(likely, key=lambda each: shared[each.source], default=None)
    return best if best and are_drafts(best.paragraphs, theirs.paragraphs) else None
