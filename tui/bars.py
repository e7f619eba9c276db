"""What the header and the footer say."""

from ngram_tui.editing.key_names import key_label
from ngram_tui.editing.session import Session
from ngram_tui.storage.files import locations
from ngram_tui.tui.lines import Line
from ngram_tui.tui.panel.layout import fitted
from ngram_tui.tui.status_bar import Sides

_HINTS = [
    ("f1", "help"),
    ("ctrl+s", "save"),
    ("ctrl+q", "quit"),
    ("F2-5", "others"),
    ("f8", "method"),
    ("f9", "benchmark"),
    ("ctrl+p", "more"),
]


def header(session: Session, activity: str, width: int) -> Sides:
    draft, room = session.draft, max(width // 4, 8)
    left: Line = [(fitted(draft.file.name, room).rstrip(), "strong")]
    if draft.is_changed:
        left.append((" ● unsaved", "warn"))
    elif draft.file.digest:
        left.append((" saved", "muted"))
    if draft.is_private:
        left += [("  ", "plain"), (" PRIVATE ", "warn cursor")]
    path = session.predictor.model.file.path
    model = "starter" if path == locations.starter_model() else path.name
    right = [
        (f"{fitted(model, room).rstrip()} · ", "muted"),
        (session.predictor.method.label, "accent"),
    ]
    return [left, [(f"  {activity}", "warn")]], right


def footer(session: Session) -> Sides:
    buffer = session.buffer
    items = [
        [(key_label(key).replace("Ctrl+", "^"), "key"), (f" {text}  ", "muted")]
        for key, text in [(session.accept_key, "accept"), *_HINTS]
    ]
    words = f"{buffer.words:,} word{'s' * (buffer.words != 1)}"
    return items, [(f"{words} · {max(buffer.keys_saved, 0):,} keys saved", "muted")]
