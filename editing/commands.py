"""Every command, once: the keys, the menu, the footer, the help and the palette come from here."""

from enum import Enum, auto
from typing import NamedTuple

from ngram_tui.editing.offers.offer import SLOTS


class Then(Enum):
    """What the menu does after one of its commands."""

    CLOSES = auto()
    REPEATS = auto()  # the same letter runs the command again, and any other key is as usual
    STAYS = auto()


class Command(NamedTuple):
    name: str
    keys: str  # by default, with spaces between; none for commands that are only in the palette
    title: str
    menu: str = ""  # its letter in the menu, a space, and a label of at most 12 characters
    then: Then = Then.CLOSES

    @property
    def letter(self) -> str:
        return self.menu[:1]


MOVING = "Moving; with Shift, selecting"
TYPING = "Typing"
GROUPS = {
    "Suggestions": [
        Command("accept", "tab", "Take the marked candidate"),
        Command("take_phrase", "shift+tab", "Take the whole phrase", "t take phrase"),
        Command("take_1", "alt+1", "Take candidate 1"),
        *(
            Command(f"take_{n}", f"alt+{n} f{n}", f"Take candidate {n}")
            for n in range(2, SLOTS + 1)
        ),
        Command("next_candidate", "alt+down", "Mark the next candidate"),
        Command("previous_candidate", "alt+up", "Mark the previous candidate"),
        Command("hide", "escape", "Hide suggestions until the next edit"),
        Command("suggestions", "ctrl+t", "Turn suggestions on or off"),
        Command("fewest_keys", "", "Fewest keys: digits choose, capitals come by themselves"),
    ],
    "Spelling": [
        Command("mend", "alt+m", "Mend this sentence", "m mend"),
        Command("next_doubt", "alt+n", "Go to the next doubtful word", "d next doubt", Then.STAYS),
        Command("previous_doubt", "alt+p", "Go to the previous doubtful word"),
        Command("keep_word", "alt+k", "This is a word: stop doubting it", "k keep word"),
        Command(
            "change_word",
            "alt+c",
            "Go back to change a word, and then return",
            "j change word",
            Then.REPEATS,
        ),
        Command("auto_mend", "", "Mend each sentence by itself: on or off"),
        Command("typing", "", "Typing style: which slips to expect"),
        Command("keyboard", "", "Keyboard layout"),
    ],
    "Your words": [
        Command("words", "alt+w", "Your words and snippets"),
        Command("snippet", "alt+s", "Make a snippet of the selection"),
        Command("forget", "ctrl+g", "Forget the marked word for good"),
    ],
    "Speech": [
        Command("talk", "", "Talk: speak each line, or go back to the editor", "y talk"),
        Command("read_aloud", "", "Read the sentence or the selection aloud", "l read aloud"),
    ],
    "Files": [
        Command("save", "ctrl+s", "Save", "s save"),
        Command("save_as", "f12", "Save as"),
        Command("open", "ctrl+o", "Open", "o open"),
        Command("new", "ctrl+n", "New document"),
        Command("private", "f7", "Private mode on or off"),
        Command("copy_and_quit", "alt+q", "Copy the text and quit"),
        Command("quit", "ctrl+q", "Quit", "q quit"),
        Command("cancel", "alt+x", "Cancel: quit with status 1, and print nothing"),
    ],
    "Editing": [
        Command("undo", "ctrl+z", "Undo", "u undo", Then.REPEATS),
        Command("redo", "ctrl+y", "Redo", "r redo", Then.REPEATS),
        Command(
            "select_sentence",
            "",
            "Select the sentence, then the one before too",
            "e sentence",
            Then.STAYS,
        ),
        Command("select", "", "Select by moving, without Shift", "z select", Then.STAYS),
        Command("select_all", "ctrl+a", "Select all", "a select all", Then.STAYS),
        Command("copy", "ctrl+c", "Copy", "c copy"),
        Command("cut", "ctrl+x", "Cut", "x cut"),
        Command("paste", "ctrl+v", "Paste", "v paste"),
        Command("find", "ctrl+f", "Find", "f find"),
        Command("replace", "ctrl+r", "Find and replace"),
        Command("wrap", "alt+j", "Wrap this paragraph at 72 columns"),
    ],
    "Models and settings": [
        Command("setup", "", "Set-up: how you type, your language, better suggestions", "i set-up"),
        Command("method", "f8", "Choose the method and the order"),
        Command("model", "f6", "Switch model"),
        Command("language", "", "Language of this document"),
        Command("second_language", "", "Language: add a second one"),
        Command("default_language", "", "Language: make this one the default"),
        Command("sentences", "", "Language: download sentences for it, or remove them"),
        Command("transformer", "", "Transformer: install it, or turn it on or off"),
        Command("benchmark", "f9", "Benchmark and corpus analysis"),
        Command("panel", "ctrl+l", "Show or hide the panel"),
        Command("panel_view", "alt+v", "The panel: backoff path, or candidates by order"),
        Command("arithmetic", "alt+a", "The full arithmetic for the marked word"),
        Command("strip", "", "Show or hide the candidates at the cursor"),
        Command("theme", "", "Theme: dark, light or high contrast"),
        Command("accept_key", "", "Choose the accept key"),
        Command("auto_space", "", "Turn the space after an accepted word on or off"),
        Command("phrases", "", "Turn phrases on or off"),
        Command("profanity", "", "Allow or hide profanity"),
        Command("menu", "", "The menu, where one letter runs a command"),
        Command("palette", "ctrl+p", "Command palette", "p all commands"),
        Command("help", "f1", "Help", "h help"),
    ],
    MOVING: [
        Command("left", "left", "Left"),
        Command("right", "right", "Right"),
        Command("up", "up", "Up"),
        Command("down", "down", "Down"),
        Command("word_left", "ctrl+left alt+left", "A word to the left", "b word back", Then.STAYS),
        Command(
            "word_right", "ctrl+right alt+right", "A word to the right", "n next word", Then.STAYS
        ),
        Command("row_start", "home", "The start of the row, then of the paragraph"),
        Command("row_end", "end ctrl+e", "The end of the row, then of the paragraph"),
        Command("page_up", "pageup", "A screen up"),
        Command("page_down", "pagedown", "A screen down"),
        Command("text_start", "ctrl+home", "The start of the text"),
        Command("text_end", "ctrl+end", "The end of the text"),
    ],
    TYPING: [
        Command("new_line", "enter", "New line"),
        Command(
            "marks", "", "Type a mark that needs Shift, such as ? or @", "g marks ?!@", Then.STAYS
        ),
        Command("indent", "tab", "Indent a blank line"),
        Command("delete_left", "backspace", "Delete to the left"),
        Command("delete_right", "delete ctrl+d", "Delete to the right"),
        Command(
            "delete_word_left",
            "ctrl+w ctrl+backspace alt+backspace",
            "Delete a word to the left",
            "w delete word",
            Then.REPEATS,
        ),
        Command("delete_word_right", "ctrl+delete alt+delete", "Delete a word to the right"),
        Command("delete_to_start", "ctrl+u", "Delete to the paragraph's start"),
        Command("delete_to_end", "ctrl+k", "Delete to the paragraph's end"),
    ],
}
COMMANDS = [command for group in GROUPS.values() for command in group]
BY_NAME = {command.name: command for command in COMMANDS}
BY_LETTER = {command.letter: command for command in COMMANDS if command.letter}
# The marks that most keyboards have only with Shift, each with its letter in the menu.
MARKS = dict(zip("qecdopaunhmtslgbifvwxz", '?!:"()@_&#$%*<>{}+|~^€', strict=True))
CANDIDATE_DIGITS = {str(n): f"take_{n}" for n in range(1, SLOTS + 1)}  # in the menu
ON_THE_TEXT = {command.name for command in (*GROUPS[MOVING], *GROUPS[TYPING])}
# Of the commands that move and delete, the palette lists only those whose keys are all chords.
IN_PALETTE = [
    command
    for command in COMMANDS
    if command.name not in ("accept", "palette")
    and (command.name not in ON_THE_TEXT or all("+" in key for key in command.keys.split()))
]
# What a command's keys do when Shift is held too, unless that has a binding of its own.
WITH_SHIFT = {
    **{each.name: f"select_{each.name}" for each in GROUPS[MOVING]},
    **{each.name: each.name for each in GROUPS[TYPING] if each.name != "indent"},
}
