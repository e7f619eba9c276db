"""The prose of a Word document and its notes, with tracked changes accepted."""

import posixpath

from ngram_tui.text.sources.document import PLACEHOLDER, SourceDocument
from ngram_tui.text.sources.formats import package
from ngram_tui.text.sources.formats.package import Element, Package, attribute

# A text box is stored twice, the second time as a fallback for older programs.
_LEFT_OUT = frozenset(["del", "moveFrom", "Fallback", "rt", "pPr", "rPr"])
_CHARACTERS = dict.fromkeys(["tab", "ptab", "br", "cr"], " ") | {"noBreakHyphen": "-"}


def _shown(element: Element, tag: str) -> str | None:
    if tag == "t":
        is_formula = "math" in element.tag
        return "" if is_formula else element.text
    if tag == "p":
        style = attribute(element.find("{*}pPr/{*}pStyle"), "val")
        is_listing = style.startswith("TOC") or package.is_code_style(style)
        return None if is_listing else ""
    if tag == "r" and (hidden := element.find("{*}rPr/{*}vanish")) is not None:
        return "" if attribute(hidden, "val") in ("0", "false", "off") else None
    if tag == "oMath":
        return PLACEHOLDER
    return None if tag in _LEFT_OUT else _CHARACTERS.get(tag, "")


def _related(files: Package, part: str, kinds: tuple[str, ...]) -> list[str]:
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    relations = files.xml(listing) if listing in files.parts else ()
    return [
        package.linked(part, each.get("Target"))
        for kind in kinds
        for each in relations
        if each.get("Type", "").endswith(kind)
    ]


def _join_drop_caps(root: Element) -> None:
    """A drop cap is stored as a paragraph of its own, before the rest of its word."""
    for frame in root.findall(".//{*}p/{*}pPr/{*}framePr"):
        paragraph = frame.getparent().getparent()
        following = next(paragraph.itersiblings("{*}p"), None)
        if attribute(frame, "dropCap") in ("drop", "margin") and following is not None:
            following[:0] = paragraph[1:]


def read(document: SourceDocument) -> list[str]:
    found: list[str] = []
    with document.parsing("a Word document"):
        files = Package(document)
        main = _related(files, "", ("/officeDocument",))[0]
        for part in (main, *_related(files, main, ("/footnotes", "/endnotes"))):
            root = files.xml(part)
            _join_drop_caps(root)
            if root.find(".//{*}altChunk") is not None:
                document.read_in_part("it embeds another document; save it again in Word")
            found += package.paragraphs(root, ("p",), _shown)
    return found
