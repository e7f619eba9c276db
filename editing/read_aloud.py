"""Reads a part of the document aloud, so that the writer can check it by ear."""

from ngram_tui.editing.buffer import Buffer
from ngram_tui.editing.session import Session
from ngram_tui.notices import tell
from ngram_tui.text.language import Language
from ngram_tui.text.sentences import sentence_around

_REACH = 2000  # characters on each side of the cursor


def read_aloud(session: Session) -> None:
    """While the voice is speaking, this stops it."""
    language, speaker = session.offers.pack.language, session.speaker
    if speaker.is_speaking:
        speaker.stop()
    elif text := _text_to_read(session.buffer, language):
        speaker.fault = ""  # the editor shows no lasting sign of a fault, so it is told again
        speaker.say(text, language)
    else:
        tell("There is nothing to read here.")


def _text_to_read(buffer: Buffer, language: Language) -> str:
    """The selection, or else the sentence at the cursor, or the one that has just been ended."""
    if buffer.has_selection:
        return buffer.text(*buffer.selection)
    text, cursor = buffer.document.paragraphs_around(buffer.cursor)
    before, after = text[max(cursor - _REACH, 0) : cursor], text[cursor : cursor + _REACH]
    place = len(before) if after[:1].strip() else len(before.rstrip()) - 1
    start, end = sentence_around(before + after, place, language)
    return (before + after)[start:end].strip()
