"""Marks the column that a line of a commit message should keep to."""

from rich.cells import cell_len

from ngram_tui.tui.lines import Line


def with_column_mark(row: Line, room: int, width: int) -> Line:
    """`room` is how many of the row's cells lie within the limit. Text past that is a warning."""
    used = sum(cell_len(text) for text, _ in row)
    if used <= room:
        return [*row, (" " * (room - used), "plain"), ("│", "faint")] if room <= width else row
    marked: Line = []
    for text, look in row:
        within = max(room, 0)
        marked += [(text[:within], look), (text[within:], "warn" if look == "plain" else look)]
        room -= len(text)
    return marked
