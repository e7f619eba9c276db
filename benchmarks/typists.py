"""Simulated typists, who drive a real session until its text is exact.

They look at the screen after each key, take whatever leads towards the text, and never use a
function key. They know the text, but not what will be offered next.
"""

import random
from itertools import takewhile
from os.path import commonprefix

from benchmarks.roughen import NEIGHBOURS, shaky_press
from ngram_tui.editing.composing.capitals import automatic
from ngram_tui.editing.keys import ACTIONS, press
from ngram_tui.editing.menu import Menu

SAVE_AND_QUIT = ("escape", "escape", "q", "enter")
_SHIFTED = set('~!@#$%^&*()_+{}|:"<>?')


def unaided(text):
    return sum(1 + (each.isupper() or each in _SHIFTED) for each in text)


class Typist:
    def __init__(self, session, target):
        self.session, self.target, self.presses = session, target, 0
        self._tried, self._hugged, self._accepted = set(), None, None

    def _press(self, key, character=None):
        self.presses += unaided(character) if character else 1 + key.count("+")
        assert press(self.session, key, character)

    def _strike(self, character):
        self._press(character, character)

    def _choices(self):
        """Each suggestion on the screen, with the keys that take it."""
        offer = self.session.offer
        yield offer.for_accept_key, ("tab",)
        yield offer.longest, ("shift+tab",)
        for slot, each in enumerate(offer.slots if offer.is_listed else (), 1):
            yield each, (str(slot) if self.session.digits_choose else f"alt+{slot}",)

    def _take_best(self, text):
        """Take the suggestion that writes the most for its presses, if any is worth them."""
        target, best = self.target, (0, ())
        right = len(commonprefix([text, target]))
        for suggestion, keys in self._choices():
            if suggestion and (text, keys) not in self._tried:
                result = text[: len(text) - suggestion.replaces] + suggestion.insert
                following = target[len(result) :][:1]
                if keys[0].isdigit() and not following:
                    continue
                by_hand = len(text) - right + len(result) - right + (following == " ")
                gain = by_hand - sum(1 + key.count("+") for key in keys) + 1
                if target.startswith(result) and not following.isalnum() and gain > best[0]:
                    best = gain, keys
        self._tried.add((text, best[1]))  # Backspace after a digit undoes it
        for key in best[1]:
            self._press(key, key if len(key) == 1 else None)
        if best[1]:
            self._accepted = self.session.buffer.raw
        return bool(best[1])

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
            self._strike(wanted.lower())
        else:
            self._strike(wanted)

    def _repair(self, text):
        """Make one move from a text that is not the start of the target."""
        target, wanted = self.target, self.target[len(text) - 1 :][:1]
        has_spare_space = text.endswith(" ") and target.startswith(text[:-1])
        if has_spare_space and self._hugged != text and wanted and wanted in ",.;:!?)'\"-/\n":
            self._hugged = text
            self._type(text[:-1], wanted)
        elif text.endswith("i") and target.startswith(f"{text[:-1]}I "):
            self._press(" ", " ")
        else:
            if has_spare_space and text == self._accepted and self.session.settings.fewest_keys:
                self._press("escape")  # or else Backspace would take the whole word back
            self._press("backspace")

    def run(self):
        target = self.target
        while (text := self.session.buffer.raw) != target:
            assert self.presses < 10 * len(target), f"stuck at {text[-40:]!r}"
            if not target.startswith(text):
                self._repair(text)
            elif not self._take_best(text):
                self._type(text, target[len(text)])
        return self.presses


class SlippingTypist(Typist):
    """Slips on one letter in ten, holds no two keys, repairs everything, and saves and quits.

    Its Shift latches, and so is a press of its own, as it is in `unaided`.
    """

    def __init__(self, session, target, seed, patience):
        """After a slip it types up to `patience` more letters, unless its word is offered."""
        super().__init__(session, target)
        self._dice, self._patience, self._menu = random.Random(seed), patience, Menu(session)
        self._has_slipped = False
        self._to_come = ""  # the letters that it will still type before it repairs a slip

    def _press(self, key, character=None):
        if (name := self._menu.take(key, character, time=0)) is None:
            super()._press(key, character)
            return
        self.presses += 1
        if name:
            ACTIONS[name](self.session, None)

    def _choices(self):
        for suggestion, (key,) in super()._choices():
            in_menu = "t" if key == "shift+tab" else key[-1]
            yield suggestion, ("escape", "escape", in_menu) if "+" in key else (key,)

    def _strike(self, character):
        """Every key that arrives is paid for, and so is a press that is lost."""
        if character.lower() not in NEIGHBOURS:
            self._press(character, character)
            return
        struck = shaky_press(character.lower(), self._dice)
        self.presses += not struck
        self._has_slipped = struck not in ("", character.lower())
        for each in struck.upper() if character.isupper() else struck:
            self._press(each, each)

    def _type(self, text, wanted):
        self._has_slipped, self._to_come = False, ""
        super()._type(text, wanted)
        if self._has_slipped:
            rest = self.target[len(text) + 1 :][: self._patience]
            self._to_come = "".join(takewhile(str.isalpha, rest))

    def _take_best(self, text):
        if is_taken := super()._take_best(text):
            self._to_come = ""
        return is_taken

    def _repair(self, text):
        if self._take_best(text):
            return
        if self._to_come:
            letter, self._to_come = self._to_come[0], self._to_come[1:]
            self._strike(letter)
        else:
            super()._repair(text)

    def run(self):
        return super().run() + len(SAVE_AND_QUIT)
