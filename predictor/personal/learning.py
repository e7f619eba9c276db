"""Every change to the personal model: learning, forgetting and erasing."""

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ngram_tui.predictor.models.model import Model
from ngram_tui.predictor.models.starter import ensure_starter
from ngram_tui.predictor.personal.ledger import Ledger, open_ledger
from ngram_tui.predictor.personal.model import Personal
from ngram_tui.predictor.personal.passages import Passages, fingerprint, passages_of, without
from ngram_tui.predictor.personal.revision import revised
from ngram_tui.progress import Report, silent
from ngram_tui.storage.files import locations
from ngram_tui.storage.files.locations import STANDARD_INPUT
from ngram_tui.storage.personal.writer import Learned
from ngram_tui.text.forms import as_once_folded, bases, inflections
from ngram_tui.text.letters import lower
from ngram_tui.text.tokens import normalise

_COMMONEST_PLURAL = 20  # times its singular


def _without_forgotten(*texts: Passages) -> list[Passages]:
    with closing(Personal(locations.personal_model())) as personal:
        personal.refresh()
        return [without(each, personal.is_forgotten) for each in texts]


def _earlier_self(ledger: Ledger, source: str, said: bytes | None) -> Learned | None:
    """What was learned from a file under another name, before it was copied or moved."""
    own = ledger.file.of_source(source)
    if not said or (own and own.fingerprint == said):
        return None
    return ledger.file.with_fingerprint(said)


def _put(ledger: Ledger, document: Learned, origin: Learned | None) -> None:
    if origin and origin.source != STANDARD_INPUT and _is_gone(origin.source):
        ledger.put(replace(origin, paragraphs=Counter()))
    ledger.put(document)


def _is_gone(source: str) -> bool:
    """A member of an archive is no file, but it is still there."""
    path = Path(source)
    return not path.exists() and not any(parent.is_file() for parent in path.parents)


def learn_changes(
    source: str, now: Sequence[str], before: Sequence[str] = (), renamed_from: str = ""
) -> None:
    """Learn a save, from the paragraphs that the file had and has."""
    said_before, said_now = passages_of(before), passages_of(now)
    if not (said_now - said_before or locations.personal_model().exists()):
        return
    old, new = _without_forgotten(said_before, said_now)
    with open_ledger() as ledger:
        own = ledger.file.of_source(source) or Learned(source)
        origin = ledger.file.of_source(renamed_from) if renamed_from not in ("", source) else None
        origin = origin or _earlier_self(ledger, source, fingerprint(said_before))
        held = revised((origin or own).paragraphs, old, new)
        if origin and origin.family != own.family:
            held |= own.paragraphs  # another text had this path before
        _put(ledger, Learned(source, (origin or own).family, fingerprint(said_now), held), origin)


def learn_whole(documents: dict[str, list[str]], report: Report = silent) -> int:
    """Make what is learned from each source all that it says. Return the number of new words."""
    said: list[Passages] = []
    for paragraphs in documents.values():
        report("Reading paragraphs", len(said) / len(documents))
        said.append(passages_of(paragraphs))
    report("Learning", None)
    allowed = _without_forgotten(*said)
    with open_ledger() as ledger:
        for source, whole, held in zip(documents, said, allowed, strict=True):
            own, mark = ledger.file.of_source(source) or Learned(source), fingerprint(whole)
            if source == STANDARD_INPUT and mark != own.fingerprint:
                held += own.paragraphs  # it is no revision of what it brought before
            elif source == STANDARD_INPUT:
                continue
            origin = _earlier_self(ledger, source, mark)
            _put(ledger, Learned(source, (origin or own).family, mark, held), origin)
        return ledger.count_new_words()


def _forms(word: str) -> set[str]:
    """Not those that are words of their own: "always" is no plural of "alway"."""
    word = normalise(word)
    with closing(Model(ensure_starter())) as starter:
        own = starter.frequency_of(lower(word))
        return {
            form
            for form in inflections(word)
            if starter.frequency_of(form)
            <= own * (_COMMONEST_PLURAL if len(form) > len(word) else 1)
        }


def forget(word: str) -> None:
    """Never suggest a word again, and remove every trace of it."""
    forms = _forms(word)
    with open_ledger(leaves_no_trace=True) as ledger:
        ledger.file.forget(forms)
        added = ledger.file.added()
        ledger.set_added({each: added[each] for each in added if forms.isdisjoint(bases(each))})
        for document in ledger.file.all():
            kept = without(document.paragraphs, lambda token: not forms.isdisjoint(bases(token)))
            if kept != document.paragraphs:
                ledger.put(replace(document, paragraphs=kept))


def allow(word: str) -> bool:
    """Undo `forget`; False if the word was not forgotten."""
    forms = _forms(word)
    with open_ledger() as ledger:
        return ledger.file.allow([*forms, *as_once_folded(lower(word))])


class Erased(NamedTuple):
    paragraphs: list[int]  # how many had been learned from each source
    finished_earlier_removal: bool = False


def erase(sources: Sequence[str]) -> Erased:
    """Unlearn the paragraphs of some files or folders, also where other files have them."""
    if not locations.personal_model().exists():
        return Erased([0] * len(sources))
    with open_ledger(leaves_no_trace=True) as ledger:
        found = [[each.paragraphs for each in ledger.file.under(source)] for source in sources]
        erased = {text for documents in found for paragraphs in documents for text in paragraphs}
        for document in ledger.file.all() if erased else ():
            kept = Counter(
                {text: n for text, n in document.paragraphs.items() if text not in erased}
            )
            if kept != document.paragraphs:
                ledger.put(replace(document, paragraphs=kept))
        counts = [sum(map(Counter.total, documents)) for documents in found]
        return Erased(counts, ledger.file.has_unfinished_removal)


def erase_all() -> None:
    """Forgotten words stay forgotten. Added words and snippets stay too."""
    if locations.personal_model().exists():
        with open_ledger(leaves_no_trace=True) as ledger:
            ledger.erase_all()


def sources() -> list[tuple[str, int]]:
    """Each source with its number of learned paragraphs."""
    if not locations.personal_model().exists():
        return []
    with open_ledger() as ledger:
        return ledger.file.sizes()
