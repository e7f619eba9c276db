"""What the header and the footer say."""

from ngram_tui.editing.keymap import MENU_KEYS
from ngram_tui.editing.menu import Menu
from ngram_tui.editing.session import Session
from ngram_tui.plural import counted
from ngram_tui.tui.lines import Line, button, fitted
from ngram_tui.tui.status_bar import BarContent

_HINTS = {  # most needed first
    "menu": "menu",
    "save": "save",
    "quit": "quit",
    "help": "help",
    "undo": "undo",
    "accept": "accept",
    "palette": "all commands",
    "words": "your words",
    "method": "method",
    "benchmark": "benchmark",
}


def header(session: Session, activity: str, width: int) -> BarContent:
    draft, room = session.draft, max(width // 4, 8)
    left: Line = [(fitted(draft.file.name, room).rstrip(), "strong")]
    if draft.is_changed:
        left.append((" ● unsaved", "warn"))
    elif draft.file.digest:
        left.append((" saved", "muted"))
    if draft.is_private:
        left += [("  ", "plain"), (" PRIVATE ", "warn cursor")]
    method, model, language = (
        session.offers.pack.method,
        session.offers.pack.model,
        session.offers.pack.language,
    )
    is_capped = method.ngrams.order < model.info.order
    name = "starter" if model.info.starter else fitted(model.file.path.name, room).rstrip()
    packs = session.predictor.packs
    others = "".join(f" +{each.language.code}" for each in packs if each.language is not language)
    right = [
        (f"{language.name}{others} · {name} · ", "muted"),
        (method.label + (f", order {method.ngrams.order}" if is_capped else ""), "accent"),
    ]
    return [left, [(f"  {activity}", "warn")]], right


def hint(command: str, key: str, text: str) -> Line:
    return [*button(command, [(key, "key"), (f" {text}", "muted")]), ("  ", "plain")]


def _to_type(letter: str) -> Line:
    return [(f"Esc {letter}", "key"), (f" types {letter}  ", "muted")]


def _hints(session: Session, menu: Menu) -> list[Line]:
    if session.is_changing_word:
        hints = [[("Take or type a word.  ", "muted")], hint("new_line", "Space", "returns")]
        if step := menu.repeated:
            hints += [hint(step.name, step.letter, "further back"), _to_type(step.letter)]
        return hints
    if step := menu.repeated:
        return [
            hint(step.name, step.letter, f"{step.menu[2:]} again"),
            _to_type(step.letter),
            [("Other keys work as usual", "muted")],
        ]
    keymap = session.keymap
    if menu.is_open:
        return [hint("menu", "Esc", "back to writing")]
    # A writer who has chosen Fewest keys is shown no chord and no function key.
    label = keymap.plain_label if session.settings.fewest_keys else keymap.label
    keys = {name: label(name).replace("Ctrl+", "^") for name in _HINTS}
    keys["menu"] = keys["menu"] or MENU_KEYS
    hints = [hint("menu", keys.pop("menu"), "menu")]
    by_menu = [name for name, key in keys.items() if key.startswith(MENU_KEYS)]
    if by_menu:
        hints[0][-1] = ": ", "muted"
    for name in by_menu or filter(keys.get, keys):
        hints.append(hint(name, keys[name].removeprefix(f"{MENU_KEYS} "), _HINTS[name]))
    return hints


def footer(session: Session, menu: Menu) -> BarContent:
    buffer = session.buffer
    tally = f"{counted(buffer.words, 'word')} · {counted(buffer.keys_saved, 'key')} saved"
    # While a word is being changed, its hints need the whole row.
    return _hints(session, menu), [] if session.is_changing_word else [(tally, "muted")]
