"""Every command, once: the keys, the help screen and the palette all come from this list."""

from typing import NamedTuple


class Command(NamedTuple):
    name: str
    key: str  # empty for commands that are only in the palette
    title: str


GROUPS = {
    "Suggestions": [
        Command("take_phrase", "shift+tab", "Take the whole phrase"),
        *(
            Command(f"take_{place}", f"f{place}", f"Take candidate {place}")
            for place in range(2, 6)
        ),
        Command("next_candidate", "alt+down", "Explain the next candidate"),
        Command("previous_candidate", "alt+up", "Explain the previous candidate"),
        Command("hide", "escape", "Hide the ghost until the next edit"),
        Command("forget", "ctrl+g", "Forget the selected word for good"),
        Command("suggestions", "ctrl+t", "Turn suggestions on or off"),
    ],
    "Files": [
        Command("save", "ctrl+s", "Save"),
        Command("save_as", "f12", "Save as"),
        Command("open", "ctrl+o", "Open"),
        Command("new", "ctrl+n", "New document"),
        Command("private", "f7", "Private mode on or off"),
        Command("quit", "ctrl+q", "Quit"),
    ],
    "Editing": [
        Command("undo", "ctrl+z", "Undo"),
        Command("redo", "ctrl+y", "Redo"),
        Command("select_all", "ctrl+a", "Select all"),
        Command("copy", "ctrl+c", "Copy"),
        Command("cut", "ctrl+x", "Cut"),
        Command("paste", "ctrl+v", "Paste"),
        Command("find", "ctrl+f", "Find"),
        Command("replace", "ctrl+r", "Find and replace"),
    ],
    "Models and settings": [
        Command("method", "f8", "Next method"),
        Command("model", "f6", "Switch model"),
        Command("transformer", "", "Transformer: install it, or turn it on or off"),
        Command("benchmark", "f9", "Benchmark and corpus analysis"),
        Command("panel", "ctrl+l", "Show or hide the panel"),
        Command("theme", "", "Light or dark theme"),
        Command("accept_key", "", "Choose the accept key"),
        Command("phrases", "", "Turn phrases on or off"),
        Command("profanity", "", "Allow or hide profanity"),
        Command("palette", "ctrl+p", "Command palette"),
        Command("help", "f1", "Help"),
    ],
}
COMMANDS = [command for group in GROUPS.values() for command in group]
BY_KEY = {command.key: command for command in COMMANDS if command.key}
