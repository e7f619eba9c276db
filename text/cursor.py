"""Reads the text before the cursor: the word being typed, and the tokens that lead up to it."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from ngram_tui.storage.model.info import START
from ngram_tui.text import tokens
from ngram_tui.text.emoji import is_emoji
from ngram_tui.text.language import Language
from ngram_tui.text.marks import CLOSING_MARKS, WIDE_MARKS
from ngram_tui.text.paragraphs import Wrapping
from ngram_tui.text.tokens import Tokeniser

_CONTEXT, _LONGEST_PIECE = 1200, 200
REACH = _CONTEXT + _LONGEST_PIECE  # characters before the cursor that can matter
_hyphenated = re.compile(r"(?<!\w)(?:[^\W\d_]+-)+$").search
# A closing brace is left out, since it mostly belongs to code or to LaTeX.
_TAKE_A_SPACE_AFTER = CLOSING_MARKS - WIDE_MARKS - {"}"} | {'"'}


class Cursor(NamedTuple):
    """The text before the cursor, as the models read it."""

    before: tuple[str, ...]  # the finished tokens, with a start marker for each paragraph
    typed: str  # the unfinished word, exactly as typed
    prefix: str  # the same, as the model spells it
    language: Language
    glued: bool = False  # whether there is no space between the last token and this word
    closed: bool = False  # whether it is in a number or an address, where nothing is suggested
    lead: str = ""  # what the word is joined to, as typed: "l'" or "mother-in-"

    @property
    def needs_space(self) -> bool:
        """Whether a new word here must bring its own leading space."""
        last = self.before[-1] if self.glued and not self.typed else ""
        return last in _TAKE_A_SPACE_AFTER or is_emoji(last)

    @property
    def is_elided(self) -> bool:
        return bool(self.lead) and not self.lead.endswith("-")

    def after(self, words: str) -> "Cursor":
        """The cursor once a word, or a compound of several, has been accepted."""
        return Cursor((*self.before, *tokens.split(words)), "", "", self.language)

    def with_lead(self, tokeniser: Tokeniser) -> "Cursor":
        """The cursor for a model that has the lead and the word as one token."""
        typed, before = self.lead + self.typed, self.before[: -(2 * self.lead.count("-") or 1)]
        return Cursor(before, typed, _prefix(typed, tokeniser), self.language)


def _prefix(typed: str, tokeniser: Tokeniser) -> str:
    # The added letter keeps a capital sigma from being lowered to its form for a word's end.
    return tokeniser.fold(tokens.normalise(typed) + "a")[:-1]


def is_inside_word(line: str, column: int) -> bool:
    """Whether a word inserted here would run into the text after it."""
    following = line[column : column + 2].lstrip("'’")[:1]
    return following.isalnum() or unicodedata.category(following or " ").startswith("M")


@lru_cache(64)
def _tokens_before(text: str, tokeniser: Tokeniser, wrapping: Wrapping) -> tuple[str, ...]:
    found: list[str] = []
    lines = text.split("\n")
    # The cursor's line is judged by the word that is about to stand on it.
    judged = [*lines[:-1], lines[-1].strip() or "word"]
    for previous, line, start in zip(["", *lines], lines, judged, strict=False):
        is_continued = tokeniser.unit == "words" and wrapping.joins(previous, start)
        if not is_continued and found[-1:] != [START]:
            found.append(START)
        found += tokeniser.split(line)
    # Text of the full length was cut, perhaps in mid-word, so its marker and first token go.
    return tuple(found[2:] if len(text) == _CONTEXT and len(found) > 2 else found)


def read_cursor(text: str, tokeniser: Tokeniser, wrapping: Wrapping) -> Cursor:
    if tokeniser.unit != "words":  # these take any character as a token, even half of one
        text = text.encode(errors="replace").decode()
    tail = text[-_LONGEST_PIECE:]
    piece = "" if tail[-1:].isspace() or not tail else tail.rsplit(maxsplit=1)[-1]
    end = len(text) - len(piece)
    before = _tokens_before(text[max(end - _CONTEXT, 0) : end], tokeniser, wrapping)
    if tokeniser.unit == "raw" or not piece:
        return Cursor(before, piece, piece, tokeniser.language)

    spelled, typed, closed = _read_piece(piece, tokeniser)
    joined = piece[: len(piece) - len(typed)]
    lead = ""
    if tokeniser.unit == "characters":
        spelled = tokeniser.split(joined)
    elif spelled and not closed:
        lead = _joined_part(joined, spelled)
    prefix = _prefix(typed, tokeniser)
    return Cursor(
        (*before, *spelled), typed, prefix, tokeniser.language, bool(spelled), closed, lead
    )


def _read_piece(piece: str, tokeniser: Tokeniser) -> tuple[list[str], str, bool]:
    """Split the text since the last space into finished tokens and an unfinished word.

    The third result says whether the text ends inside a number or an address.
    """
    found = tokens.surfaces(piece)
    last_two = "".join(found[-2:])
    if (
        len(found) > 1
        and found[-1] in "'’·"
        and tokens.is_word(last_two)
        and piece.endswith(last_two)
    ):
        found[-2:] = [last_two]  # an unfinished contraction
    spelled = list(map(tokeniser.spell if tokeniser.unit == "words" else tokens.spell, found))
    if tokens.ADDRESS in spelled or not (found and piece.endswith(found[-1].lstrip())):
        return spelled, "", True
    last = spelled[-1]
    if not tokens.is_word(last) or tokens.is_unspaced(last):
        return spelled, "", last[0].isdecimal() or (len(last) > 1 and last.startswith("<"))
    if tokeniser.language.elides and tokens.is_elided(last):
        return spelled, "", False
    return spelled[:-1], found[-1], False


def _joined_part(joined: str, spelled: list[str]) -> str:
    if tokens.is_elided(spelled[-1]):
        return joined[-len(spelled[-1]) :]
    return found[0] if spelled[-1] == "-" and (found := _hyphenated(joined)) else ""
