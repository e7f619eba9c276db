"""Keeps users' text from acting on the terminal."""

# Each symbol is one cell wide, so that columns in the shown text match those in the real text.
_SYMBOLS = (
    {code: 0x2400 + code for code in range(0x20)}
    | {0x7F: 0x2421}
    | dict.fromkeys(range(0x80, 0xA0), 0xFFFD)
    | dict.fromkeys([*range(0x2028, 0x202F), *range(0x2066, 0x206A)], 0xFFFD)
    | dict.fromkeys(range(0xD800, 0xE000), 0xFFFD)
)


def printable(text: str) -> str:
    """The text with a visible symbol in place of each control character."""
    return text if text.isprintable() else text.translate(_SYMBOLS)
