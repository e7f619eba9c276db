"""The few keys that a newcomer needs, for the empty page and the set-up."""

from ngram_tui.editing.keymap import Keymap
from ngram_tui.editing.session import Session
from ngram_tui.tui.lines import Line, button, fitted

_KEY = 12  # cells
_ROUGH = "cn yu plese opn the windw?"


def _tip(key: str, text: str, width: int) -> Line:
    return [(f"{key} ".ljust(_KEY), "key"), (fitted(text, width - _KEY).rstrip(), "muted")]


def key_tips(keymap: Keymap, fewest_keys: bool, width: int) -> list[Line]:
    """How to take a word and to open the menu, with or without Fewest keys."""
    tips = [(keymap.label("accept"), "takes the faint word, once you have begun a line")]
    if fewest_keys:
        tips += [
            ("1 to 9", "take a listed word; Esc first types the digit"),
            (keymap.label("delete_right"), "takes back the word that you just took"),
        ]
    menu = _tip(keymap.plain_label("menu"), "opens the menu: save, undo, quit and the rest", width)
    return [*(_tip(key, text, width) for key, text in tips if key), button("menu", menu)]


def empty_page(session: Session, width: int) -> list[Line]:
    keymap, settings, pack = session.keymap, session.settings, session.offers.pack
    lines = key_tips(keymap, settings.fewest_keys, width)
    set_up = "sets up fewer keys and better suggestions"
    if settings.is_set_up:
        set_up = "changes your set-up"
    lines.append(button("setup", _tip(keymap.plain_label("setup"), set_up, width)))
    if pack.corrector and pack.language.code == "en" and not settings.mend:
        then = f"  and then {keymap.label('accept')}"
        lines += [[], [("Try typing".ljust(_KEY), "muted"), (_ROUGH, "accent"), (then, "muted")]]
    return [[(" ", "plain"), *line] for line in lines]
