"""The editor's pages: every key and command, and the arithmetic behind the marked word."""

from ngram_tui.editing.commands import GROUPS
from ngram_tui.editing.keymap import Keymap, key_label
from ngram_tui.editing.session import Session
from ngram_tui.study.derivation import derive
from ngram_tui.tui.dialogs.page import Page

_ABOUT = (
    "Faint text after the cursor is a suggestion. Accepting it adds a space, which punctuation "
    "takes back. The panel shows why it was made: the model tries the last few words as a history, "
    "and backs off to fewer when it has not seen them. With Fewest keys, a digit takes a "
    "candidate; Esc before it, or Backspace after it, types the digit itself."
)


def help_page(keymap: Keymap) -> Page:
    def keys(name: str) -> str:
        return ", ".join(map(key_label, keymap.keys(name)[:2])) or "in the palette"

    sections = [
        (title, [(keys(each.name), each.title) for each in group])
        for title, group in GROUPS.items()
    ]
    return Page("Help", _ABOUT, sections, keymap.keys("help"))


def arithmetic_page(session: Session) -> Page | None:
    chosen = session.offer.chosen
    if not (chosen and (explanation := session.offers.explain(chosen)) and explanation.steps):
        return None
    sections = derive(session.offers.pack.method.ngrams, explanation)
    title = f"“{chosen.word}” by {explanation.method}"
    return Page(title, explanation.summary, sections, session.keymap.keys("arithmetic"))
