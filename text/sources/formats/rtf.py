"""The prose of Rich Text and its notes, with tracked changes accepted."""

import re

from striprtf.striprtf import rtf_to_text

from ngram_tui.text.sources.document import SourceDocument

_CODE_PAGE = re.compile(rb"\\ansicpg(\d+)")
_PICTURE = re.compile(r"(?:[0-9a-fA-F]{64,}\n?)+")
# striprtf would draw tables with bars, keep deleted text and glue each address to its link.
_INSTEAD = {"cell": r"\par", "nestcell": r"\par", "line": r"\tab", "deleted": r"\comment"}
_INSTEAD |= {"listtext": r"\comment", "v": r"\comment", "fldinst": r"\comment"}
_CONTROL = re.compile(rf"\\\\|\\({'|'.join(_INSTEAD)})(?![a-zA-Z0-9])")
_GROUPING = re.compile(r"\\[\\{}]|(\{(?:\\\*)?\\(?:footnote|shptxt)(?![a-z]) ?)|[{}]")


def _with_notes_last(rtf: str) -> str:
    """striprtf leaves out notes and text boxes, so they become closing paragraphs."""
    body, notes, start, depth = [], [], 0, 0
    for mark in _GROUPING.finditer(rtf):
        if depth:
            depth += mark[0].startswith("{") - (mark[0] == "}")
            if not depth:
                notes.append(rf"\par{{{rtf[start : mark.end()]}")
                start = mark.end()
        elif mark[1]:
            body.append(rtf[start : mark.start()])
            start, depth = mark.end(), 1
    return "".join([*body, rtf[start:].rstrip("\0\n ").removesuffix("}"), *notes, "}"])


def read(document: SourceDocument) -> list[str]:
    rtf = _PICTURE.sub("", document.text(_CODE_PAGE))
    if not rtf.lstrip().startswith(r"{\rtf"):  # a fragment, as pandoc writes by default
        rtf = rf"{{\rtf1 {rtf}}}"
    rtf = _CONTROL.sub(lambda word: _INSTEAD.get(word[1], word[0]), _with_notes_last(rtf))
    with document.parsing("Rich Text"):
        text: str = rtf_to_text(rtf, errors="replace")  # type: ignore[no-untyped-call]
    # Beyond the first 65,536 characters, RTF writes surrogate pairs.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return [" ".join(line.split()) for line in text.split("\n")]
