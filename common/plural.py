"""Writes a number with its noun, as in "1 file" and "2 files"."""


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
