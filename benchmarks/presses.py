"""Counts the presses that a text takes in a real session: every key, Shift and Alt.

    python -m benchmarks.presses TEXT_FILE [WORDS] [MODEL]

The typist looks at the screen after each key, takes whatever leads towards the text, and never
uses a function key. It knows the text, but not what will be offered next.
"""

import sys
from contextlib import closing
from itertools import accumulate
from pathlib import Path

from ngram_tui.editing.capitals import automatic
from ngram_tui.editing.keys import press
from ngram_tui.editing.session import Session
from ngram_tui.predictor import Predictor
from ngram_tui.storage.files.settings import Settings
from ngram_tui.storage.files.text_file import TextFile

EMAIL = Path(__file__).with_name("email.txt")
_SHIFTED = set('~!@#$%^&*()_+{}|:"<>?')


def unaided(text):
    return sum(1 + (each.isupper() or each in _SHIFTED) for each in text)


class Typist:
    def __init__(self, session, target):
        self.session, self.target, self.presses = session, target, 0
        self._tried = set()

    def _press(self, key, character=None):
        self.presses += unaided(character) if character else 1 + key.count("+")
        assert press(self.session, key, character)

    def _best_offer(self, text):
        """The keys that take the suggestion which writes the most text for its presses."""
        offer, target, best = self.session.offer, self.target, (0, None)
        is_by_digit = self.session.digits_choose
        choices = [(offer.for_accept_key, "tab"), (offer.longest, "shift+tab")]
        choices += [
            (each, f"{'' if is_by_digit else 'alt+'}{slot}")
            for slot, each in enumerate(offer.slots if offer.is_listed else (), 1)
        ]
        for suggestion, key in choices:
            if suggestion and (text, key) not in self._tried:
                result = text[: len(text) - suggestion.replaces] + suggestion.insert
                following = target[len(result) :][:1]
                if key.isdigit() and not following:
                    continue
                gain = len(result) - len(text) + (following == " ") - key.count("+")
                if target.startswith(result) and not following.isalnum() and gain > best[0]:
                    best = gain, key
        return best[1]

    def _comes_by_itself(self, text, capital):
        session = self.session
        if not session.settings.fewest_keys:
            return False
        cursor = session.predictor.query(session.buffer.document, session.buffer.cursor).cursor
        is_pronoun = self.target[max(len(text) - 1, 0) :].startswith(" I ")
        return is_pronoun or automatic(cursor, capital.lower())[1] == capital

    def _type(self, text, wanted):
        session = self.session
        if (
            wanted in "123456789"
            and session.digits_choose
            and int(wanted) <= len(session.offer.slots)
        ):
            self._press("escape")
        if wanted == "\n":
            self._press("enter")
        elif wanted.isupper() and self._comes_by_itself(text, wanted):
            self._press(wanted.lower(), wanted.lower())
        else:
            self._press(wanted, wanted)

    def run(self):
        target, hugged = self.target, None
        while (text := self.session.buffer.raw) != target:
            assert self.presses < 10 * len(target), f"stuck at {text[-40:]!r}"
            if target.startswith(text):
                key = self._best_offer(text)
                if key:
                    self._tried.add((text, key))  # Backspace after a digit undoes it
                    self._press(key, key if key.isdigit() else None)
                else:
                    self._type(text, target[len(text)])
                continue
            wanted = target[len(text) - 1 :][:1]
            if text.endswith(" ") and target.startswith(text[:-1]) and hugged != text and wanted:
                hugged = text
                if wanted in ",.;:!?)'\"-/\n":
                    self._type(text[:-1], wanted)
                    continue
            if (
                text.endswith("i")
                and target.startswith(text[:-1] + "I")
                and target[len(text) :][:1] == " "
            ):
                self._press(" ", " ")
            else:
                self._press("backspace")
        return self.presses


def presses(documents, model=None, neural=True, personal=False, fewest_keys=True):
    """Write each document from an empty page. If there is a transformer, wait for its answers."""
    predictor = Predictor(model, neural=neural, personal=personal)
    with (
        predictor,
        closing(Session(predictor, Settings(fewest_keys=fewest_keys), is_private=True)) as session,
    ):
        total = 0
        for document in documents:
            session.open(TextFile(), "")
            total += Typist(session, document).run()
    return total


def first_words(text, words):
    """The first lines of a text, up to a number of words."""
    lines = text.replace("’", "'").splitlines()
    ends = accumulate(len(line.split()) for line in lines)
    return [line for line, end in zip(lines, ends, strict=True) if end - len(line.split()) < words]


def each_text(bench):
    yield "Presses", "Unaided", "Default keys", "`--fewest-keys`", "With the transformer"
    texts = {
        "`benchmarks/email.txt`": [EMAIL.read_text("utf-8").rstrip("\n")],
        "2,000 words of test text": first_words(
            bench.test_text.read_text("utf-8"), bench.size(2000, 20)
        ),
    }
    for name, documents in texts.items():
        counts = [presses(documents, fewest_keys=False), presses(documents)]
        with bench.optional(), bench.with_transformer():
            counts.append(presses(documents))
        whole = sum(map(unaided, documents))
        yield (
            name,
            f"{whole:,}",
            *(f"{count:,} ({1 - count / whole:.1%} saved)" for count in counts),
        )


if __name__ == "__main__":
    text = Path(sys.argv[1]).read_text("utf-8")
    chosen = first_words(text, int(sys.argv[2])) if sys.argv[2:] else [text.rstrip("\n")]
    print(presses(chosen, *sys.argv[3:]), "of", sum(map(unaided, chosen)))
