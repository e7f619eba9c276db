"""Types into a one-line field at once, ahead of Textual's queues, so that bursts keep order."""

from textual import events
from textual.widgets import Input


def type_into(field: Input, event: events.Key) -> bool:
    """False leaves the key to the field itself."""
    if event.is_printable and event.character:
        field.replace(event.character, *field.selection)
    elif event.key == "backspace":
        field.action_delete_left()
    else:
        return False
    return True
