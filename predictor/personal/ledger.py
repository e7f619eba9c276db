"""Keeps the counts in step with the documents.

Every document counts. Drafts and copies of one text make a family, which counts each n-gram as
often as the member that has it most.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import reduce
from operator import and_, or_

from ngram_tui.errors import DamagedError
from ngram_tui.predictor.document.tally import grams, spellings_context
from ngram_tui.predictor.personal.model import ADDED_COUNT
from ngram_tui.predictor.personal.passages import Passages, are_drafts, fingerprint, words_of
from ngram_tui.storage.files import locations
from ngram_tui.storage.files.damage import set_aside
from ngram_tui.storage.model.info import START
from ngram_tui.storage.personal.file import AFTER_DAMAGE
from ngram_tui.storage.personal.writer import Learned, PersonalWriter, storable, writing
from ngram_tui.text.letters import lower
from ngram_tui.text.tokens import is_word, split

Grams = Counter[tuple[str, str]]


def _grams(passages: Passages) -> Grams:
    return Counter(
        gram for text in passages.elements() for gram in grams([START, *text.split(" ")])
    )


class Ledger:
    def __init__(self, file: PersonalWriter) -> None:
        self.file = file
        # The change to the counts. Whole passages cancel out before they are taken apart.
        self._passages: Passages = Counter()
        self._grams: Grams = Counter()
        if file.found_version == 1:
            self._find_families()

    def put(self, document: Learned) -> None:
        """Replace what a source had. A document leaves a family that it has outgrown."""
        document = replace(document, source=storable(document.source))
        old = self.file.of_source(document.source)
        families = {each.family: self.file.family(each.family) for each in (old, document) if each}
        for members in families.values():
            self._count(members, -1)
            members[:] = [each for each in members if each.source != document.source]
        others = families[document.family]
        if others and not any(are_drafts(each.paragraphs, document.paragraphs) for each in others):
            document.family = 0
        if document.paragraphs:
            families.setdefault(document.family, []).append(document)
        for members in families.values():
            self._count(members, 1)
        self.file.store(document, old)

    def set_added(self, words: dict[str, str]) -> None:
        """All added words, each with its spelling."""
        for each, by in (self.file.added(), -ADDED_COUNT), (words, ADDED_COUNT):
            for word, spelling in each.items():
                parts = split(spelling)
                for gram in grams(parts) if parts[1:] else [("", word)]:
                    self._grams[gram] += by
                for part in filter(is_word, parts):
                    self._grams[spellings_context(lower(part)), part] += by
        self.file.store_added(words)

    def erase_all(self) -> None:
        added = self.file.added()
        self.file.erase_all()
        self._passages, self._grams = Counter(), Counter()
        self.set_added(added)

    def _count(self, family: list[Learned], sign: int) -> None:
        if family:
            shared = reduce(and_, (each.paragraphs for each in family))
            differing = reduce(or_, (_grams(each.paragraphs - shared) for each in family))
            (Counter.update if sign > 0 else Counter.subtract)(self._passages, shared)
            (Counter.update if sign > 0 else Counter.subtract)(self._grams, differing)

    def _find_families(self) -> None:
        """Version 1 counted a passage once, however many files had it. All is counted afresh."""
        self.file.erase_counts()
        families: dict[int, list[Learned]] = defaultdict(list)
        first_with: dict[str, Learned] = {}
        for document in self.file.all():
            longest = max(document.paragraphs, key=len)
            like = first_with.get(longest)
            if like and are_drafts(like.paragraphs, document.paragraphs):
                document.family = like.family
            for text in document.paragraphs:
                first_with.setdefault(text, document)
            document.fingerprint = fingerprint(document.paragraphs)
            self.file.store(document, document)
            families[document.family].append(document)
        for family in families.values():
            self._count(family, 1)

    @property
    def new_words(self) -> int:
        return sum(len(words_of(text)) for text in self._passages.elements())

    def settle(self) -> None:
        change = _grams(+self._passages)
        change.subtract(_grams(-self._passages))
        change.update(self._grams)
        self.file.add_counts(change)


@contextmanager
def open_ledger(leaves_no_trace: bool = False) -> Iterator[Ledger]:
    """One transaction on the writer's personal model."""
    path = locations.personal_model()
    try:
        with writing(path, leaves_no_trace) as file:
            ledger = Ledger(file)
            yield ledger
            ledger.settle()
    except DamagedError:
        set_aside(path, AFTER_DAMAGE)
        raise
