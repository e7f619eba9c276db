"""Every command, once: the keys, the help screen and the palette all come from this list."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from ngram_tui.tui.writing_screen import WritingScreen


class Command(NamedTuple):
    key: str  # empty for commands that are only in the palette
    title: str
    run: Callable[["WritingScreen"], object]


def _take(slot: int) -> Command:
    return Command(f"f{slot + 1}", f"Take candidate {slot + 1}", lambda s: s.writer.accept(slot))


GROUPS = {
    "Suggestions": [
        Command(
            "shift+tab",
            "Take the whole phrase",
            lambda s: s.writer.accept(with_phrase=True),
        ),
        *map(_take, range(1, 5)),
        Command("alt+down", "Explain the next candidate", lambda s: s.writer.select(1)),
        Command("alt+up", "Explain the previous candidate", lambda s: s.writer.select(-1)),
        Command("escape", "Hide the ghost until the next edit", lambda s: s.escape()),
        Command("ctrl+g", "Forget the selected word for good", lambda s: s.models.forget()),
        Command("ctrl+t", "Turn suggestions on or off", lambda s: s.toggle("suggestions")),
    ],
    "Files": [
        Command("ctrl+s", "Save", lambda s: s.files.save()),
        Command("f12", "Save as", lambda s: s.files.save_as()),
        Command("ctrl+o", "Open", lambda s: s.files.open()),
        Command("ctrl+n", "New document", lambda s: s.files.new()),
        Command("f7", "Private mode on or off", lambda s: s.files.toggle_private()),
        Command("ctrl+q", "Quit", lambda s: s.files.quit()),
    ],
    "Editing": [
        Command("ctrl+z", "Undo", lambda s: s.writer.buffer.undo()),
        Command("ctrl+y", "Redo", lambda s: s.writer.buffer.redo()),
        Command("ctrl+a", "Select all", lambda s: s.writer.buffer.select_all()),
        Command("ctrl+c", "Copy", lambda s: s.copy()),
        Command("ctrl+x", "Cut", lambda s: s.copy(cut=True)),
        Command("ctrl+v", "Paste", lambda s: s.paste(s.app.clipboard)),
        Command("ctrl+f", "Find", lambda s: s.open_find()),
        Command("ctrl+r", "Find and replace", lambda s: s.open_find(replace=True)),
    ],
    "Models and settings": [
        Command("f8", "Next method", lambda s: s.models.next_method()),
        Command("f6", "Switch model", lambda s: s.models.choose_model()),
        Command("f9", "Benchmark and corpus analysis", lambda s: s.open_benchmark()),
        Command("ctrl+l", "Show or hide the panel", lambda s: s.toggle("panel")),
        Command("", "Light or dark theme", lambda s: s.toggle_theme()),
        Command("", "Choose the accept key", lambda s: s.choose_accept_key()),
        Command("", "Turn phrases on or off", lambda s: s.toggle("phrases")),
        Command("", "Allow or hide profanity", lambda s: s.toggle("allow_profanity")),
        Command("ctrl+p", "Command palette", lambda s: s.app.action_command_palette()),
        Command("f1", "Help", lambda s: s.open_help()),
    ],
}
COMMANDS = [command for group in GROUPS.values() for command in group]
BY_KEY = {command.key: command for command in COMMANDS if command.key}

FOOTER = [
    ("f1", "help"),
    ("ctrl+s", "save"),
    ("ctrl+q", "quit"),
    ("F2-5", "others"),
    ("f8", "method"),
    ("f9", "benchmark"),
    ("ctrl+p", "more"),
]
