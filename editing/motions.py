"""Where the cursor goes by character, word and line."""

import regex

from ngram_tui.editing.buffer import Buffer
from ngram_tui.predictor.document.document import Position
from ngram_tui.predictor.spelling.sentences import read_sentences
from ngram_tui.text.language import Language
from ngram_tui.text.paragraphs import Wrapping

_character_after = regex.compile(r"\X").match
_characters = regex.compile(r"\X").findall
_LONGEST_CHARACTER = 64  # code points
_SENTENCE_REACH = 2000  # characters on each side in which a sentence is looked for
_WORD = r"(?:\w(?:\w|['’](?=\w))*|[^\w\s]+)"
_word_after = regex.compile(rf"\s*{_WORD}?").match
_word_before = regex.compile(r"(?:(?:\w['’]?)+|[^\w\s]+)?\s*", regex.REVERSE).match


def left(lines: list[str], position: Position, by_word: bool = False) -> Position:
    line, column = position
    if not column:
        return (line - 1, len(lines[line - 1])) if line else position
    if not by_word:
        last = _characters(lines[line], max(column - _LONGEST_CHARACTER, 0), column)[-1]
        return line, column - len(last)
    found = _word_before(lines[line], 0, column)
    return line, min(found.start() if found else 0, column - 1)


def right(lines: list[str], position: Position, by_word: bool = False) -> Position:
    line, column = position
    if column == len(lines[line]):
        return (line + 1, 0) if line + 1 < len(lines) else position
    found = (_word_after if by_word else _character_after)(lines[line], column)
    return line, max(found.end() if found else 0, column + 1)


def select_word(buffer: Buffer) -> None:
    buffer.move(right(buffer.lines, buffer.cursor, by_word=True))
    buffer.move(left(buffer.lines, buffer.cursor, by_word=True), select=True)


def select_sentence(buffer: Buffer, language: Language) -> None:
    """Select the sentence at or before the cursor. A selection grows by the sentence before it."""
    document, (first, last) = buffer.document, buffer.selection
    top = document.position_before(first, _SENTENCE_REACH)
    before = buffer.text(top, first)
    text = before + buffer.lines[first[0]][first[1] : first[1] + _SENTENCE_REACH]
    spans = [
        (each.tokens[0].start, each.tokens[-1].end)
        for each in read_sentences(text, language, Wrapping.of(text.split("\n")))
    ]
    begun = [span for span in spans if span[0] < len(before) + (not buffer.has_selection)]
    if not begun:
        return

    start, end = (document.position_of(document.offset_of(top) + at) for at in begun[-1])
    buffer.move(last if buffer.has_selection else end)
    buffer.move(start, select=True)
