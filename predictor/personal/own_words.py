"""Words and snippets that the writer keeps by choice. The rule for secrets does not apply."""

from collections.abc import Container, Iterable

from ngram_tui.errors import NgramError
from ngram_tui.predictor.personal.ledger import Ledger, open_ledger
from ngram_tui.predictor.personal.model import LONGEST_SNIPPET_NAME
from ngram_tui.storage.files.decoding import with_newlines
from ngram_tui.text.letters import lower
from ngram_tui.text.tokens import is_only_words, whole_words

_MOST_WORDS, _LONGEST_SNIPPET = 500_000, 100_000


def spellings(entries: Iterable[str]) -> dict[str, str]:
    """Map each word to its spelling. Where a list has both "Bill" and "bill", that is "bill"."""
    listed = (word for entry in entries for word in whole_words(entry))
    words = {lower(word): word for word in sorted(listed, key=str.islower)}
    if len(words) > _MOST_WORDS:
        raise NgramError(f"At most {_MOST_WORDS:,} words can be added. Train a model on more.")
    return words


def _some_spellings(entries: Iterable[str]) -> dict[str, str]:
    if not (words := spellings(entries)):
        raise NgramError("That holds no word. To keep other text, make a snippet of it.")
    return words


def add(entries: Iterable[str]) -> int:
    """Put words on offer at once, in this spelling, even forgotten ones. Return their number."""
    words = _some_spellings(entries)
    with open_ledger() as ledger:
        add_to(ledger, words)
    return len(words)


def add_to(ledger: Ledger, words: dict[str, str]) -> None:
    ledger.file.allow(words)
    ledger.set_added(ledger.file.added() | words)


def remove(entries: Iterable[str]) -> int:
    """Remove added words. Return how many of them had been added."""
    words = _some_spellings(entries)
    with open_ledger(leaves_no_trace=True) as ledger:
        return remove_from(ledger, words)


def remove_from(ledger: Ledger, words: dict[str, str]) -> int:
    added = ledger.file.added()
    ledger.set_added({word: added[word] for word in added.keys() - words})
    return len(added.keys() & words)


def check_words(entry: str) -> None:
    """Refuse a typed entry of which some part would be dropped, such as a number."""
    if not is_only_words(entry):
        raise NgramError(f"{entry}: that is no word. To keep it, make a snippet of it.")


def check_snippet_name(name: str, taken: Container[str]) -> None:
    if (
        not 0 < len(name) <= LONGEST_SNIPPET_NAME
        or name.split() != [name]
        or not name.isprintable()
    ):
        raise NgramError(
            f"{name!r}: a snippet's name has 1 to {LONGEST_SNIPPET_NAME} characters and no space."
        )
    if name.lower() in taken:
        raise NgramError(f"{name}: a snippet has that name. Remove it first, or choose another.")


def as_snippet(name: str, text: str) -> tuple[str, str]:
    """Check a snippet's name and text, and return them as they are stored."""
    check_snippet_name(name, ())
    if not 0 < len(text) <= _LONGEST_SNIPPET:
        raise NgramError(f"{name}: a snippet has 1 to {_LONGEST_SNIPPET:,} characters.")
    return name.lower(), with_newlines(text).encode(errors="replace").decode()


def set_snippet(name: str, text: str) -> None:
    stored = as_snippet(name, text)
    with open_ledger() as ledger:
        check_snippet_name(name, ledger.file.snippets())
        ledger.file.set_snippet(*stored)


def merge_snippets(ledger: Ledger, snippets: dict[str, str]) -> list[str]:
    """Store those whose names are free. Return the names that have another text already."""
    present = ledger.file.snippets()
    for name in snippets.keys() - present:
        ledger.file.set_snippet(name, snippets[name])
    return [name for name, text in snippets.items() if present.get(name, text) != text]


def remove_snippet(name: str) -> bool:
    with open_ledger(leaves_no_trace=True) as ledger:
        return ledger.file.remove_snippet(name.lower().encode(errors="replace").decode())
