"""Keeps the personal model's counts in step with its documents.

Every document counts. But drafts and copies of one text make a family, and a family counts each
n-gram only as often as the member that has it most.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import reduce
from operator import and_

from ngram_tui.errors import DamagedError
from ngram_tui.predictor.document.tally import grams, spellings_context
from ngram_tui.predictor.personal.model import ADDED_COUNT
from ngram_tui.predictor.personal.passages import Passages, are_drafts, fingerprint, words_of
from ngram_tui.predictor.personal.sentences import cues_of, sentences_of
from ngram_tui.storage.files import locations
from ngram_tui.storage.files.damage import set_aside
from ngram_tui.storage.model.info import START
from ngram_tui.storage.personal.file import AFTER_DAMAGE
from ngram_tui.storage.personal.writer import Learned, PersonalWriter, storable, writing
from ngram_tui.text.letters import lower
from ngram_tui.text.tokens import is_word, split

Grams = Counter[tuple[str, str]]
# Sentences are counted among the n-grams, under this context, so the same rules hold for both.
_SENTENCE = "\n"


def _sentences(passages: Passages) -> Grams:
    return Counter((_SENTENCE, each) for text in passages.elements() for each in sentences_of(text))


def _grams(passages: Passages) -> Grams:
    found = _sentences(passages)
    found.update(gram for text in passages.elements() for gram in grams([START, *text.split(" ")]))
    return found


class _Family:
    """The different texts among a family's members. Copies are kept once, however many they are."""

    def __init__(self, members: Iterable[Learned] = ()) -> None:
        self._copies: Counter[frozenset[tuple[str, int]]] = Counter()
        for member in members:
            self.add(member.paragraphs)

    def add(self, text: Passages) -> None:
        self._copies[frozenset(text.items())] += 1

    def remove(self, text: Passages) -> None:
        key = frozenset(text.items())
        self._copies[key] -= 1
        if self._copies[key] <= 0:
            del self._copies[key]

    def texts(self) -> Iterator[Passages]:
        return (Counter(dict(key)) for key in self._copies)

    def admits(self, text: Passages) -> bool:
        return not self._copies or any(are_drafts(each, text) for each in self.texts())


class Ledger:
    """Gathers the changes of one transaction. `settle` writes what they do to the counts."""

    def __init__(self, file: PersonalWriter) -> None:
        self.file = file
        # The change to the counts. Whole passages cancel out before they are split into n-grams.
        self._passages: Passages = Counter()
        self._grams: Grams = Counter()
        # A family's counts are taken off when it first changes, and put back once at the end.
        self._changed_families: dict[int, _Family] = {}
        if file.found_version == 1:
            self._find_families()
        elif file.found_version == 2:
            self._find_sentences()

    def put(self, document: Learned) -> None:
        """Replace what was learned from a source. It leaves a family that it no longer fits."""
        document = replace(document, source=storable(document.source))
        old = self.file.of_source(document.source)
        if old:
            self._family(old.family).remove(old.paragraphs)
        if document.family and not self._family(document.family).admits(document.paragraphs):
            document.family = 0
        self.file.store(document, old)  # this gives a new family its number
        if document.paragraphs:
            self._changed_families.setdefault(document.family, _Family()).add(document.paragraphs)

    def _family(self, number: int) -> _Family:
        if number not in self._changed_families:
            family = self._changed_families[number] = _Family(self.file.family(number))
            self._count(family, -1)
        return self._changed_families[number]

    def _count_changed_families(self) -> None:
        while self._changed_families:
            self._count(self._changed_families.popitem()[1], 1)

    def set_added(self, words: dict[str, str]) -> None:
        """Replace the list of added words. It maps each word to its spelling."""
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
        self._passages, self._grams, self._changed_families = Counter(), Counter(), {}
        self.set_added(added)

    def _count(self, family: _Family, sign: int) -> None:
        if not (texts := list(family.texts())):
            return
        shared = reduce(and_, texts)
        differing: Grams = Counter()
        for text in texts:
            for gram, count in _grams(text - shared).items():
                differing[gram] = max(differing[gram], count)
        change = Counter.update if sign > 0 else Counter.subtract
        change(self._passages, shared)
        change(self._grams, differing)

    def _find_families(self) -> None:
        """Migrate from version 1, which had no families and counted each passage only once."""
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
            self._count(_Family(family), 1)

    def _find_sentences(self) -> None:
        """Version 2 had no sentences. They are counted from the passages that it kept."""
        families: dict[int, Grams] = defaultdict(Counter)
        for document in self.file.all():
            counts = families[document.family]
            for gram, count in _sentences(document.paragraphs).items():
                counts[gram] = max(counts[gram], count)
        for counts in families.values():
            self._grams.update(counts)

    def count_new_words(self) -> int:
        self._count_changed_families()
        return sum(len(words_of(text)) for text in self._passages.elements())

    def settle(self) -> None:
        self._count_changed_families()
        change = _grams(+self._passages)
        change.subtract(_grams(-self._passages))
        change.update(self._grams)
        sentences = [gram for gram in change if gram[0] == _SENTENCE]
        self.file.add_sentences(Counter({gram[1]: change.pop(gram) for gram in sentences}), cues_of)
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
