"""Added words, snippets and forgotten words in a backup. Where two homes differ, this one wins."""

from string import digits
from typing import Any

from ngram_tui.errors import NgramError
from ngram_tui.predictor.backup.part import Part, checked
from ngram_tui.predictor.personal import own_words
from ngram_tui.predictor.personal.ledger import Ledger
from ngram_tui.predictor.personal.model import LONGEST_SNIPPET_NAME, forms_to_forget
from ngram_tui.storage.personal.connection import digest

_DIGEST_SIZE = len(digest(""))


class AddedWords(Part[dict[str, str]]):
    name, noun = "added", "added word"

    def dump(self, ledger: Ledger) -> list[Any]:
        return list(ledger.file.added().values())

    def parse(self, dumped: Any) -> dict[str, str]:
        return own_words.spellings(checked(each, str) for each in checked(dumped, list))

    def merge(self, content: dict[str, str], ledger: Ledger, notes: list[str]) -> int:
        present, forgotten = ledger.file.added(), ledger.file.forgotten()
        new = {
            word: spelling
            for word, spelling in content.items()
            if word not in present and forgotten.isdisjoint(map(digest, forms_to_forget(word)))
        }
        ledger.set_added(present | new)
        return len(new)


def _stem(name: str) -> str:
    return name[: LONGEST_SNIPPET_NAME - 3].rstrip(digits)


class Snippets(Part[dict[str, str]]):
    name, noun = "snippets", "snippet"

    def dump(self, ledger: Ledger) -> dict[str, Any]:
        return ledger.file.snippets()

    def parse(self, dumped: Any) -> dict[str, str]:
        listed = checked(dumped, dict).items()
        try:
            return dict(own_words.as_snippet(name, checked(text, str)) for name, text in listed)
        except NgramError as error:
            raise ValueError("a name or a text that no snippet can have") from error

    def merge(self, content: dict[str, str], ledger: Ledger, notes: list[str]) -> int:
        """A snippet whose name is taken gets a number, so that neither text is lost."""
        here = ledger.file.snippets()
        before = len(here)
        # An earlier restore on the other machine may have numbered a snippet that came from here.
        clashes = [name for name, text in content.items() if here.get(name, text) != text]
        returning = {(_stem(name), here[name]) for name in clashes}
        new = {name: text for name, text in content.items() if (_stem(name), text) not in returning}
        taken = own_words.merge_snippets(ledger, new)
        present = ledger.file.snippets()
        for name in taken:
            number, text = 2, content[name]
            while present.get(other := f"{name[: LONGEST_SNIPPET_NAME - 3]}{number}", text) != text:
                number += 1
            if other not in present:
                present[other] = text
                ledger.file.set_snippet(other, text)
                notes.append(f"The snippet {name} has another text here. The backup's is {other}.")
        return len(present) - before


class ForgottenWords(Part[set[bytes]]):
    name, noun = "forgotten", "forgotten word form"

    def dump(self, ledger: Ledger) -> list[Any]:
        return sorted(each.hex() for each in ledger.file.forgotten())

    def parse(self, dumped: Any) -> set[bytes]:
        digests = {bytes.fromhex(checked(each, str)) for each in checked(dumped, list)}
        if any(len(each) != _DIGEST_SIZE for each in digests):
            raise ValueError("a digest of the wrong length")
        return digests

    def merge(self, content: set[bytes], ledger: Ledger, notes: list[str]) -> int:
        """They are hidden here too, unless added here. No text that was learned here is removed."""
        wanted = {digest(form) for word in ledger.file.added() for form in forms_to_forget(word)}
        new = content - wanted - ledger.file.forgotten()
        ledger.file.forget_digests(new)
        return len(new)
