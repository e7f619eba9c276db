"""Text in letters several rows high, drawn with half blocks."""

import unicodedata

from ngram_tui.text.tokens import normalise

# A glyph is five dots high, and as wide as its part of each row here.
_SHEETS = {
    "ABCDEFGHIJKLM": """
        .##. ###. .### ###. #### #### .### #..# ### ...# #..# #... #...#
        #..# #..# #... #..# #... #... #... #..# .#. ...# #.#. #... ##.##
        #### ###. #... #..# ###. ###. #.## #### .#. ...# ##.. #... #.#.#
        #..# #..# #... #..# #... #... #..# #..# .#. #..# #.#. #... #...#
        #..# ###. .### ###. #### #... .### #..# ### .##. #..# #### #...#""",
    "NOPQRSTUVWXYZ": """
        #..# .##. ###. .##. ###. .### ### #..# #...# #...# #.# #.# ####
        ##.# #..# #..# #..# #..# #... .#. #..# #...# #...# #.# #.# ...#
        #.## #..# ###. #..# ###. .##. .#. #..# .#.#. #.#.# .#. .#. .##.
        #..# #..# #... #.#. #.#. ...# .#. #..# .#.#. ##.## #.# .#. #...
        #..# .##. #... .#.# #..# ###. .#. .##. ..#.. #...# #.# .#. ####""",
    "0123456789": """
        ### .#. ### ### #.# ### ### ### ### ###
        #.# ##. ..# ..# #.# #.. #.. ..# #.# #.#
        #.# .#. ### .## ### ### ### ..# ### ###
        #.# .#. #.. ..# ..# ..# #.# ..# #.# ..#
        ### ### ### ### ..# ### ### ..# ### ###""",
    " .,!?'\":;-()/+%": """
        .. . .. # ##. # #.# . .. ... .# #. ..# ... #.#
        .. . .. # ..# # #.# # .# ... #. .# ..# .#. ..#
        .. . .. # .#. . ... . .. ### #. .# .#. ### .#.
        .. . .# . ... . ... # .# ... #. .# #.. .#. #..
        .. # #. # .#. . ... . #. ... .# #. #.. ... #.#""",
}
_GLYPHS = {
    character: rows
    for characters, sheet in _SHEETS.items()
    for character, rows in zip(
        characters, zip(*map(str.split, sheet.strip().split("\n")), strict=True), strict=True
    )
}
_BLOCKS = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}
_SCALES = (4, 3, 2, 1)


def large(text: str, width: int, height: int) -> list[str]:
    """The rows of the largest letters that fit. There are none if a character has no glyph."""
    parts = unicodedata.normalize("NFKD", normalise(text).upper().replace("—", "-"))
    text = "".join(each for each in parts if not unicodedata.combining(each))
    if not (text and _GLYPHS.keys() >= set(text)):
        return []
    for scale in _SCALES:
        lines = _wrapped(text.split(), width // scale)
        rows = [row for line in lines for row in _drawn(line, scale)]
        if rows and len(rows) <= height and max(map(len, rows)) <= width:
            return rows
    return []


def _dots(text: str) -> list[str]:
    return [".".join(row) for row in zip(*map(_GLYPHS.__getitem__, text), strict=True)]


def _wrapped(words: list[str], width: int) -> list[str]:
    lines = words[:1]
    for word in words[1:]:
        if len(_dots(f"{lines[-1]} {word}")[0]) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _drawn(line: str, scale: int) -> list[str]:
    """A character cell is one dot wide and two high. A row of blank dots parts the lines."""
    dots = _dots(line)
    rows = ["".join(dot * scale for dot in row) for row in [*dots, "." * len(dots[0])]]
    rows = [row for row in rows for _ in range(scale)]
    return [
        "".join(_BLOCKS[upper + lower] for upper, lower in zip(*pair, strict=True))
        for pair in zip(rows[::2], rows[1::2], strict=True)
    ]
