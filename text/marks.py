"""Kinds of punctuation, by their Unicode properties, so that they hold for every script."""

from array import array

import regex

# Every script that has a starter keeps its marks in Unicode's first plane.
_CHARACTERS = array("H", range(0xD800)) + array("H", range(0xE000, 0x10000))
_MARKS = "".join(regex.findall(r"\p{P}", _CHARACTERS.tobytes().decode("utf-16")))


def _having(properties: str) -> frozenset[str]:
    return frozenset(regex.findall(f"[{properties}]", _MARKS))


SENTENCE_ENDS = _having(r"\p{Sentence_Terminal}")
# These end a clause, a sentence or a bracket. No space comes before them.
CLOSING_MARKS = _having(r"\p{Terminal_Punctuation}\p{Close_Punctuation}…")
# Languages differ in which of these open a quotation and which close it.
QUOTATION_MARKS = _having(r"\p{Quotation_Mark}")
OPENING_BRACKETS = _having(r"\p{Open_Punctuation}")
CLOSING_BRACKETS = _having(r"\p{Close_Punctuation}")
# Chinese and Japanese marks are as wide as a character, and so hold their own space.
WIDE_MARKS = _having(r"\p{East_Asian_Width=W}\p{East_Asian_Width=F}")
# A line that ends with one of these has probably finished its sentence.
FINISHED_LINE = tuple(SENTENCE_ENDS | set("…\"”’')"))
