"""Capitals that come by themselves, for a writer to whom Shift costs effort."""

from ngram_tui.text.casing import capitalised, starts_sentence
from ngram_tui.text.cursor import Cursor
from ngram_tui.text.tokens import OPENING_QUOTE

_OPENERS = (OPENING_QUOTE, "‘", "(", "*", "_", "¿", "¡", "«", "»", "‚")


def automatic(cursor: Cursor, character: str) -> tuple[str, str]:
    """The word that is being typed and the next character, each with any capital it needs."""
    typed = cursor.typed
    if character.islower() and not (typed or cursor.closed):
        # A letter straight after a full stop continues an address or a file's name.
        is_apart = not cursor.glued or cursor.before[-1] in _OPENERS
        if is_apart and starts_sentence(cursor) and len(character.title()) == 1:
            return typed, capitalised(character, cursor.language)
    # A full stop after "i" does not end the word, since "i.e." may follow.
    ends_word = not (
        character.isalnum() or character in "'’-_/" or (character, typed) == (".", "i")
    )
    if (
        ends_word
        and typed.islower()
        and not cursor.glued
        and cursor.prefix in cursor.language.always_capital
    ):
        return capitalised(typed), character
    return typed, character
