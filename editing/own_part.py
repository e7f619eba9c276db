"""The writer's own part of a reply, to paste into a mail program that quotes by itself."""

from ngram_tui.editing.composing.lists import is_markdown
from ngram_tui.editing.opening import body_start
from ngram_tui.storage.files.text_file import TextFile
from ngram_tui.text.sources.formats.mail_signs import Envelope
from ngram_tui.text.sources.formats.replies import own_text


def own_part(file: TextFile, lines: list[str]) -> list[str]:
    """The lines without the quoted mail and its attribution. Any other text stays whole."""
    start = body_start(file.name, lines)
    body = lines[start:]
    # In Markdown, ">" marks the writer's own quotation. An indented ">" is likely a prompt.
    own = own_text(body, Envelope())
    if is_markdown(file) or not (own.is_cut or any(line.startswith(">") for line in body)):
        return lines
    kept: list[str] = []
    for line, own_line in zip(body, own.lines, strict=False):
        # `own_text` also trims a line and drops its links, which a copy must keep.
        has_link = "<http" in line and not line.startswith(">") and not own_line
        is_whole = has_link or own_text([line], Envelope()).lines == [own_line] != [""]
        if is_whole or own_line or (kept and kept[-1]):
            kept.append(line if is_whole else own_line)
    while kept and not kept[-1]:
        kept.pop()
    return [*lines[:start], *kept] if kept else lines
