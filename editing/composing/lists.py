"""What Enter does in a Markdown list: it begins the next item, or ends the list."""

import re

from ngram_tui.editing.buffer import Buffer
from ngram_tui.storage.files.text_file import TextFile
from ngram_tui.text.markdown import MARKDOWN_SUFFIXES

_ITEM = re.compile(r"([ \t]*)(?:([-*+])|(\d{1,9})([.)]))( +)(\[[ xX]\] )?").match
_RULE = re.compile(r"[-* ]{5,}").fullmatch


def is_markdown(file: TextFile) -> bool:
    return file.path is not None and file.path.suffix.lower() in MARKDOWN_SUFFIXES


def is_in_code_block(buffer: Buffer) -> bool:
    return buffer.document.fences.block_at(buffer.cursor[0]) is not None


def end_list(buffer: Buffer) -> bool:
    """If the cursor stands after an empty item, remove its marker and return True."""
    before, after = buffer.around_cursor
    if is_empty := bool((item := _ITEM(before)) and item.end() == len(before) and not after):
        buffer.replace((buffer.cursor[0], 0), buffer.cursor, "")
    return is_empty


def next_marker(line: str) -> str:
    """The bullet or number for the item after this line. It is empty if the line is no item."""
    if _RULE(line) or not (item := _ITEM(line)):
        return ""
    indent, bullet, number, stop, gap, box = item.groups()
    return f"{indent}{bullet or f'{int(number) + 1}{stop}'}{gap}{'[ ] ' * bool(box)}"
