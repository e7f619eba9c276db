"""Cuts typed text into sentences of tokens, and tells which of those may be mended."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ngram_tui.storage.model.info import UNKNOWN
from ngram_tui.text import tokens
from ngram_tui.text.language import Language
from ngram_tui.text.letters import lower
from ngram_tui.text.paragraphs import Wrapping
from ngram_tui.text.secrets import mask

# Fenced code; inline code; displayed formulas; and quoted mail. A fence of backticks may still be
# open, but a lone row of tildes is only an ornament.
_NOT_PROSE = re.compile(
    r"(?ms)^ *```[^`\n]*$.*?(?:^ *```|\Z)|^ *~~~+[\w ]{0,20}\r?$.{0,20000}?^ *~~~"
    r"|`[^`\n]+`|\$\$.{1,2000}?\$\$|^ *>[^\n]*"
)
_PIECE = re.compile(r"\S+|\n")
_LOOKS_LIKE_CODE = re.compile(r"[@#\\]\w|^--?\w|[a-z][A-Z]|\w\(|\w_\w").search
# As in “Why?” he asked, and in the German "am 3. Mai".
_MAY_GO_ON = re.compile(r"[?!]\W*[\"'”’»)]$|^\d\d?\.$").search
_DOTTED_LETTERS = re.compile(r"(?<!\w)\w\.\w\b").search  # as in "i.e."
_APOSTROPHES = str.maketrans("’ʼ", "''")
_LONGEST_SENTENCE, _LONGEST_PIECE = 100, 200  # in tokens, and in characters


class Token(NamedTuple):
    start: int
    typed: str
    folded: str  # as the models spell it
    is_open: bool  # whether it is a word that may be mended

    @property
    def end(self) -> int:
        return self.start + len(self.typed)


class Sentence(NamedTuple):
    tokens: list[Token]
    is_finished: bool  # whether it ends with a full stop or the like
    takes_capital: bool  # False if it may only go on from the text before it
    apostrophe: str  # straight or curly, as the writer's are

    @property
    def first_word(self) -> int:
        """The place of the first token that is no punctuation mark."""
        marks = (tokens.is_punctuation(token.folded) for token in self.tokens)
        return next((place for place, is_mark in enumerate(marks) if not is_mark), 0)


@lru_cache(50_000)
def _read_piece(piece: str, language: Language) -> tuple[Token, ...]:
    """The tokens of a run of characters between blanks."""
    if len(piece) > _LONGEST_PIECE or _LOOKS_LIKE_CODE(piece) or mask(piece) != piece:
        rest = piece.rstrip(".,!?") or piece
        marks = _read_piece(piece[len(rest) :][:1], language) if rest != piece else ()
        return Token(0, rest, UNKNOWN, False), *(each._replace(start=len(rest)) for each in marks)
    found, place, plain = [], 0, piece.translate(_APOSTROPHES)
    for surface in tokens.surfaces(piece):
        start = plain.index(surface.strip().translate(_APOSTROPHES), place)
        place, token = start + len(surface.strip()), tokens.spell(surface)
        is_open = tokens.is_word(token) and not (
            tokens.is_unspaced(token) or tokens.is_elided(token) or any(map(str.isdigit, token))
        )
        is_open &= not _DOTTED_LETTERS(piece)
        found.append(Token(start, piece[start:place], lower(token, language), is_open))
    return tuple(found)


def read_sentences(text: str, language: Language, wrapping: Wrapping) -> Iterator[Sentence]:
    prose = _NOT_PROSE.sub(lambda code: re.sub(r"[^\n]", tokens.MASKED, code[0]), text)
    lines, line = [*prose.split("\n"), ""], 0
    apostrophe = "’" if text.count("’") > text.count("'") else "'"
    current: list[Token] = []
    takes_capital = True
    for piece in _PIECE.finditer(prose):
        offset, is_finished = piece.start(), False
        if piece[0] == "\n":
            is_over, line = not wrapping.joins(*lines[line : line + 2]), line + 1
            takes_capital |= not lines[line - 1].strip()
        elif tokens.MASKED in piece[0]:
            current.append(Token(offset, text[offset : piece.end()], UNKNOWN, False))
            is_over = False
        else:
            current += [
                Token(offset + at, typed, folded, is_open)
                for at, typed, folded, is_open in _read_piece(piece[0], language)
            ]
            is_over = is_finished = not piece[0][-1].isalpha() and _is_finished(current, language)
        if current and (is_over or len(current) >= _LONGEST_SENTENCE):
            yield Sentence(current, is_finished, takes_capital, apostrophe)
            current, takes_capital = [], is_finished and not _MAY_GO_ON(piece[0])
    if current:
        yield Sentence(current, False, takes_capital, apostrophe)


def _is_finished(sentence: list[Token], language: Language) -> bool:
    """A closing quote or bracket may follow the full stop."""
    last = ["", *(token.folded for token in sentence[-4:])]
    while len(last) > 2 and last[-1] in "\"')]»*_":
        last.pop()
    return len(last) > 1 and tokens.ends_sentence(last[-2], last[-1], language)
