"""Adds another program's words and shortcuts to the writer's own, in one transaction."""

from collections.abc import Iterable
from typing import NamedTuple

from ngram_tui.errors import NgramError
from ngram_tui.predictor.personal import own_words
from ngram_tui.predictor.personal.ledger import open_ledger
from ngram_tui.text.sources.word_lists.word_list import WordList


class Changed(NamedTuple):
    words: int
    snippets: int


def _contents(listed: WordList) -> tuple[dict[str, str], dict[str, str]]:
    """Return the words and the snippets that can be stored. The rest is noted as skipped."""
    words, snippets = own_words.spellings(listed.entries), dict[str, str]()
    for name, text in listed.snippets:
        try:
            name, text = own_words.as_snippet(name, text)
        except NgramError:
            listed.skipped.add("as no usable name or text for a snippet", name)
            continue
        if snippets.setdefault(name, text) != text:
            _skip_taken(listed, [name])
    if not (words or snippets):
        raise NgramError(" ".join(["That holds no word or snippet.", *listed.skipped.lines()]))
    return words, snippets


def _skip_taken(listed: WordList, names: Iterable[str]) -> None:
    for name in names:
        listed.skipped.add("since another snippet has the name", name)


def add_list(listed: WordList) -> Changed:
    """No snippet is overwritten."""
    words, snippets = _contents(listed)
    with open_ledger() as ledger:
        own_words.add_to(ledger, words)
        taken = own_words.merge_snippets(ledger, snippets)
    _skip_taken(listed, taken)
    return Changed(len(words), len(snippets) - len(taken))


def remove_list(listed: WordList) -> Changed:
    """A snippet that has another text than the list gives it stays."""
    words, snippets = _contents(listed)
    with open_ledger(leaves_no_trace=True) as ledger:
        same = ledger.file.snippets().items() & snippets.items()
        for name, _ in same:
            ledger.file.remove_snippet(name)
        return Changed(own_words.remove_from(ledger, words), len(same))
