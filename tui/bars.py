"""What the header and the footer say."""

from ngram_tui.editing.session import Session
from ngram_tui.plural import counted
from ngram_tui.tui.lines import Line, fitted
from ngram_tui.tui.status_bar import BarContent

_HINTS = {  # most needed first
    "help": "help",
    "palette": "more",
    "benchmark": "benchmark",
    "save": "save",
    "quit": "quit",
    "accept": "accept",
    "method": "method",
    "words": "your words",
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


def footer(session: Session) -> BarContent:
    buffer, saved = session.buffer, max(session.buffer.keys_saved, 0)
    items = [
        [(label.replace("Ctrl+", "^"), "key"), (f" {text}  ", "muted")]
        for name, text in _HINTS.items()
        if (label := session.keymap.label(name))
    ]
    return items, [(f"{counted(buffer.words, 'word')} · {counted(saved, 'key')} saved", "muted")]
