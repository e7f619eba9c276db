"""The editor's pages: every key and command, and the arithmetic behind the marked word."""

from collections.abc import Awaitable, Callable

from ngram_tui.editing.commands import GROUPS, Command
from ngram_tui.editing.keymap import Keymap
from ngram_tui.editing.session import Session
from ngram_tui.study.derivation import derive
from ngram_tui.tui.dialogs.page import Page

_ABOUT = (
    "Faint text after the cursor is a suggestion. Accepting it adds a space, which punctuation "
    "takes back. You never have to hold two keys: Esc, Esc opens a menu of letters, and there p "
    "lists every command. A click on a row below runs it. With Fewest keys, a digit takes a "
    "candidate; Esc before it, or Backspace after it, types the digit itself."
)


def help_page(keymap: Keymap, run: Callable[[str], Awaitable[None]]) -> Page:
    def row(command: Command) -> tuple[str, str, str]:
        return keymap.all_labels(command.name) or "in the palette", command.title, command.name

    sections = [(title, list(map(row, group))) for title, group in GROUPS.items()]
    return Page("Help", _ABOUT, sections, keymap.keys("help"), run)


def arithmetic_page(session: Session) -> Page | None:
    chosen = session.offer.chosen
    if not (chosen and (explanation := session.offers.explain(chosen)) and explanation.steps):
        return None
    sections = derive(session.offers.pack.method.ngrams, explanation)
    title = f"“{chosen.word}” by {explanation.method}"
    return Page(title, explanation.summary, sections, session.keymap.keys("arithmetic"))
