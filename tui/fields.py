"""Types into a one-line field at once, ahead of Textual's queues, so that bursts keep order."""

from textual import events
from textual.widgets import Input

from ngram_tui.printable import printable


def one_line(pasted: str) -> str:
    """Make pasted text safe for a field, which would pass control codes on to the terminal."""
    return printable(" ".join(pasted.replace("\t", " ").splitlines()))


def type_into(field: Input, event: events.Key | events.Paste) -> bool:
    """Put a key or a paste into a field. Return False if the field must handle it itself."""
    if isinstance(event, events.Paste):
        field.replace(one_line(event.text), *field.selection)
    elif event.is_printable and event.character:
        field.replace(event.character, *field.selection)
    elif event.key == "backspace":
        field.action_delete_left()
    else:
        return False
    return True
