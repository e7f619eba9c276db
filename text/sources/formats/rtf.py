"""The prose of Rich Text and its notes, with tracked changes accepted.

striprtf makes the text. One pass before it takes out what striprtf would get wrong.
"""

import re
from typing import NamedTuple

from striprtf.striprtf import rtf_to_text, specialchars

from ngram_tui.storage.files import decoding
from ngram_tui.text.sources.document import END_MARK, SourceDocument

_CODE_PAGE = re.compile(rb"\\ansicpg(\d+)")
_CHARACTER_SET = re.compile(rb"\\rtf\d* ?\\(mac|pca|pc)\b")
# Python knows the other code pages by their numbers, as in cp1252.
_CODECS = {
    "mac": "mac_roman",
    "pc": "cp437",
    "pca": "cp850",
    "10000": "mac_roman",
    "10001": "shift_jis",
    "10002": "big5",
    "10003": "euc_kr",
    "10004": "mac_arabic",
    "10006": "mac_greek",
    "10007": "mac_cyrillic",
    "10008": "gb2312",
    "10010": "mac_romanian",
    "10029": "mac_latin2",
    "10079": "mac_iceland",
    "10081": "mac_turkish",
    "10082": "mac_croatian",
}
_PICTURE_DATA = re.compile(rb"(\\\\)|\\bin(\d{1,10}) ?|(?:[0-9a-fA-F]{64,}[\r\n]*)+")
_TOKEN = re.compile(r"(?s)\\([a-zA-Z]+)(-?\d{1,10})? ?|\\.|[{}]|[^\\{}]+")
_HIDING = ("v", "deleted")  # each holds until its own 0, a \plain or the end of its group
_NOTES = ("footnote", "shptxt")
# striprtf would draw tables with bars, glue each address to its link and stumble over pictures.
# It leaves out a group that has \comment.
_INSTEAD = {"cell": r"\par ", "nestcell": r"\par ", "line": r"\tab ", "bin": "", "ansicpg": ""}
_INSTEAD |= dict.fromkeys(["listtext", "fldinst", "pict"], r"\comment ")


class _Group(NamedTuple):
    output: list[str]  # the body, or one note
    hidden_by: frozenset[str] = frozenset()


def _declared_codec(head: bytes) -> str:
    found = _CODE_PAGE.search(head) or _CHARACTER_SET.search(head)
    name = found[1].decode() if found else ""
    codec = _CODECS.get(name, f"cp{name}")
    return codec if decoding.is_known(codec) else ""


def _without_picture_data(data: bytes) -> bytes:
    """Pictures are in hexadecimal, or are raw bytes that no encoding would accept."""
    kept, start = [], 0
    while found := _PICTURE_DATA.search(data, start):
        kept += [data[start : found.start()], found[1] or b" "]
        start = found.end() + int(found[2] or 0)
    return b"".join([*kept, data[start:]])


def _simplified(rtf: str, document: SourceDocument) -> str:
    """Drop hidden and deleted text, and turn notes and text boxes into closing paragraphs."""
    body: list[str] = []
    notes: list[list[str]] = []
    groups, is_drop_cap = [_Group(body)], False
    for token in _TOKEN.finditer(rtf, rtf.index("{") + 1):
        text, word, number = token[0], token[1], token[2] or ""
        output, hidden_by = groups[-1]
        if text == "{":
            groups.append(groups[-1])
            output.append(text)
        elif text == "}":
            groups.pop()
            if not groups:
                if rtf[token.end() :].strip("}\0\x1a\n\t "):
                    document.read_in_part("text follows its last closing brace")
                break
            groups[-1].output.append(text)
        elif word in (*_HIDING, "plain"):
            switched = hidden_by - {word} if number == "0" else hidden_by | {word}
            groups[-1] = _Group(output, frozenset() if word == "plain" else switched)
        elif word in _NOTES and len(groups) > 1:
            notes.append([])
            groups[-1] = _Group(notes[-1], hidden_by)
        elif word == "dropcapt" or (word == "par" and is_drop_cap):
            # A drop cap is stored as a paragraph of its own, before the rest of its word.
            is_drop_cap = word == "dropcapt" and number != "0"
        elif word and not (hidden_by and (word == "u" or word in specialchars)):
            output.append(_INSTEAD.get(word, f"\\{word}{number} "))
        elif not word and (not hidden_by or text == r"\*"):
            # striprtf would take the text "\\pictures" for the start of a picture.
            output.append(r"\'5c" if text == "\\\\" else text)
    if groups:
        document.read_in_part("a group is never closed")
    ending = "".join(rf"\par{{{''.join(note)}}}" for note in notes)
    return rf"{{{''.join(body)}{ending}\par {END_MARK}}}"


def read(document: SourceDocument) -> list[str]:
    codec = _declared_codec(document.head)
    document.charset = document.charset or codec
    document.blocks = iter([_without_picture_data(document.data())])
    rtf = document.text()
    if not rtf.lstrip().startswith(r"{\rtf"):  # a fragment, as pandoc writes by default
        rtf = rf"{{\rtf1 {rtf}}}"
    rtf = _simplified(rtf, document)
    with document.parsing("Rich Text"):
        text: str = rtf_to_text(rtf, codec or "cp1252", "replace")  # type: ignore[no-untyped-call]
    # Beyond the first 65,536 characters, RTF writes surrogate pairs.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    paragraphs = (" ".join(line.split()) for line in text.split("\n"))
    return list(document.until_end_mark(paragraphs, "a group is never closed"))
