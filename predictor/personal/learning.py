"""Every change to the personal model: learning, forgetting and erasing."""

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from datetime import date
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
from ngram_tui.text.forms import bases, inflections, legacy_spellings
from ngram_tui.text.letters import lower
from ngram_tui.text.tokens import normalise

_COMMONEST_PLURAL = 20  # a true plural is at most so many times as common as its singular


def _without_forgotten(*texts: Passages) -> list[Passages]:
    with closing(Personal(locations.personal_model())) as personal:
        personal.refresh()
        return [without(each, personal.is_forgotten) for each in texts]


def _original_of(ledger: Ledger, source: str, content: bytes | None) -> Learned | None:
    """What was learned from a file with this fingerprint, before it was copied or moved here."""
    own = ledger.file.of_source(source)
    if not content or (own and own.fingerprint == content):
        return None
    return ledger.file.with_fingerprint(content)


def _put(ledger: Ledger, document: Learned, original: Learned | None) -> None:
    """If the original's file is gone, it was moved, and the document takes its place."""
    if original and original.source != STANDARD_INPUT and _is_gone(original.source):
        ledger.put(replace(original, paragraphs=Counter()))
    ledger.put(document)


def _is_gone(source: str) -> bool:
    """A member of an archive has no file of its own, but it exists while the archive does."""
    path = Path(source)
    return not path.exists() and not any(parent.is_file() for parent in path.parents)


def learn_changes(
    source: str, now: Sequence[str], before: Sequence[str] = (), renamed_from: str = ""
) -> None:
    """Learn what a save has changed, from the file's paragraphs before it and now."""
    all_before, all_now = passages_of(before), passages_of(now)
    if not (all_now - all_before or locations.personal_model().exists()):
        return
    old, new = _without_forgotten(all_before, all_now)
    with open_ledger() as ledger:
        own = ledger.file.of_source(source) or Learned(source)
        is_renamed = renamed_from not in ("", source)
        original = ledger.file.of_source(renamed_from) if is_renamed else None
        original = original or _original_of(ledger, source, fingerprint(all_before))
        learned = revised((original or own).paragraphs, old, new)
        if original and original.family != own.family:
            learned |= own.paragraphs  # another text had this path before
        document = Learned(source, (original or own).family, fingerprint(all_now), learned)
        _put(ledger, document, original)


def learn_whole(documents: dict[str, list[str]], report: Report = silent) -> int:
    """Replace what was learned from each source with its paragraphs. Return the new words' count.

    A source with no paragraphs is unlearned. Standard input only ever adds, since what is piped in
    is no revision of what was piped in before.
    """
    texts: list[Passages] = []
    for paragraphs in documents.values():
        report("Reading paragraphs", len(texts) / len(documents))
        texts.append(passages_of(paragraphs))
    report("Learning", None)
    allowed = _without_forgotten(*texts)
    with open_ledger() as ledger:
        for source, whole, learned in zip(documents, texts, allowed, strict=True):
            own, content = ledger.file.of_source(source) or Learned(source), fingerprint(whole)
            if source == STANDARD_INPUT:
                if content == own.fingerprint:
                    continue
                learned += own.paragraphs
            original = _original_of(ledger, source, content)
            _put(ledger, Learned(source, (original or own).family, content, learned), original)
        return ledger.count_new_words()


def learn_parts(documents: dict[str, list[str]]) -> int:
    """Add to what is held of files that were read in part. Return the number of new words."""
    allowed = _without_forgotten(*map(passages_of, documents.values()))
    with open_ledger() as ledger:
        for source, passages in zip(documents, allowed, strict=True):
            own = ledger.file.of_source(source) or Learned(source)
            ledger.put(replace(own, paragraphs=own.paragraphs | passages))
        return ledger.count_new_words()


def learn_spoken(line: str) -> None:
    """Add a line of talk to the day's, so that one day can be erased like a file."""
    [said] = _without_forgotten(passages_of([line]))
    if said:
        source = str(locations.talk_folder() / date.today().isoformat())
        with open_ledger() as ledger:
            own = ledger.file.of_source(source) or Learned(source)
            ledger.put(replace(own, paragraphs=own.paragraphs + said))


def upgrade() -> None:
    """Migrate a personal model of an earlier release now, and not only at the next change."""
    with open_ledger():
        pass


def _forms(word: str) -> set[str]:
    """The forms that are forgotten along with a word.

    A form that is a far commoner word is left out: "always" is not the plural of "alway".
    """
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
        return ledger.file.allow([*forms, *legacy_spellings(lower(word))])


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
    """Unlearn everything. Forgotten words stay forgotten. Added words and snippets stay too."""
    if locations.personal_model().exists():
        with open_ledger(leaves_no_trace=True) as ledger:
            ledger.erase_all()


def sources() -> list[tuple[str, int]]:
    """Each source with its number of learned paragraphs."""
    if not locations.personal_model().exists():
        return []
    with open_ledger() as ledger:
        return ledger.file.sizes()
