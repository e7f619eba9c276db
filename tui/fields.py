"""Types into a one-line field at once, ahead of Textual's queues, so that bursts keep order."""

from textual import events
from textual.widgets import Input

from ngram_tui.printable import printable


def one_line(pasted: str) -> str:
    """A field shows its text as it is, so that must not act on the terminal."""
    return printable(" ".join(pasted.replace("\t", " ").splitlines()))


def type_into(field: Input, event: events.Key | events.Paste) -> bool:
    """False leaves the key to the field itself."""
    if isinstance(event, events.Paste):
        field.replace(one_line(event.text), *field.selection)
    elif event.is_printable and event.character:
        field.replace(event.character, *field.selection)
    elif event.key == "backspace":
        field.action_delete_left()
    else:
        return False
    return True
