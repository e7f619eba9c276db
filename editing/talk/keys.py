"""The keys of talk mode. The arrows run its commands, where the editor has no use for them."""

from ngram_tui.editing import keys
from ngram_tui.editing.talk.conversation import Conversation

# For the palette and the help: each command's keys, and its title.
COMMANDS = {
    "say_again": ("↑", "Say the last line again, or stop the voice"),
    "open_phrases": (
        "↓ on an empty line",
        "Choose a phrase: a letter for its group, then its digit",
    ),
    "show_large": ("→ on an empty line", "Show the line large, or else the last one said"),
    "their_words": ("← on an empty line", "Type the other person's words, or your own again"),
    "edit_phrases": ("Esc Esc p", "Edit the phrases"),
    "private": ("Esc Esc p", "Private mode on or off"),
    "talk": ("Esc Esc y", "End the conversation, and go to the editor"),
    "quit": ("Esc Esc q", "Quit"),
}
_ANYWHERE = {"up": "say_again", "pageup": "show_large", "pagedown": "their_words"}
_ON_EMPTY_LINE = {"down": "open_phrases", "left": "their_words", "right": "show_large"}
_BOARD_STEPS = {"left": -1, "right": 1, "down": 1}


def type_or_name(talk: Conversation, key: str, character: str | None) -> str:
    """Carry out a key that is text or picks a phrase. For any other, return its command."""
    if talk.board.is_open and _press_on_board(talk, key, character):
        return ""
    own = _ANYWHERE if talk.line.strip() else _ANYWHERE | _ON_EMPTY_LINE
    return own.get(key) or keys.type_or_name(talk, key, character)


def _press_on_board(talk: Conversation, key: str, character: str | None) -> bool:
    if key in _BOARD_STEPS:
        talk.board.step(_BOARD_STEPS[key])
    elif key in ("up", "escape", "backspace"):
        talk.board.close()
    elif not (character and character.isalnum()):
        return False
    elif phrase := talk.board.press(character):
        talk.take_phrase(phrase)
    talk.refresh()
    return True
