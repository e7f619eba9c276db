"""What Word, OpenDocument and EPUB share: XML in a zip, and paragraphs inside paragraphs."""

import io
import posixpath
import zipfile
from collections.abc import Callable, Container, Iterator
from typing import Any
from urllib.parse import unquote

from lxml import etree

from ngram_tui.text.sources.document import LARGEST_DOCUMENT, MOST_TAGS, SourceDocument, too_large

Element = Any  # lxml has no types


def parse_xml(name: str, data: bytes) -> Element:
    if data.count(b"<") > MOST_TAGS:
        raise too_large(name, f"{MOST_TAGS:,} tags")
    parser = etree.XMLParser(
        resolve_entities=False, remove_comments=True, remove_pis=True, huge_tree=True
    )
    return etree.fromstring(data, parser)


class Package:
    def __init__(self, document: SourceDocument) -> None:
        self._name, self._size = document.name, 0
        self._zip = zipfile.ZipFile(io.BytesIO(document.data()))
        self.parts = set(self._zip.namelist())

    def read(self, part: str) -> bytes:
        self._size += self._zip.getinfo(part).file_size
        if self._size > LARGEST_DOCUMENT:
            raise too_large(self._name)
        return self._zip.read(part)

    def xml(self, part: str) -> Element:
        return parse_xml(self._name, self.read(part))


def linked(part: str, link: str) -> str:
    """The part that a link in another part leads to."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(part), unquote(link))).lstrip("/")


def local_name(element: Element) -> str:
    """The tag without its namespace, which differs between editions of a standard."""
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element | None, name: str) -> str:
    items = () if element is None else element.items()
    return next((value for key, value in items if key.rpartition("}")[2] == name), "")


def is_code_style(name: str) -> bool:
    return any(word in name.lower() for word in ("code", "preformatted"))


def paragraphs(
    root: Element,
    paragraph_tags: Container[str],
    shown: Callable[[Element, str], str | None],
    has_tails: bool = False,
) -> Iterator[str]:
    """The text of each paragraph. A note or a text box follows the paragraph that holds it.

    `shown` gives an element's own text, or None to leave out all that is in it.
    """
    begun: list[list[str]] = []
    unfinished: list[list[str]] = []
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        tag = local_name(element)
        if event == "start":
            if tag in paragraph_tags:
                unfinished.append([])
                begun.append(unfinished[-1])
            if (text := shown(element, tag)) is None:
                walk.skip_subtree()
        else:
            if tag in paragraph_tags:
                unfinished.pop()
            text = element.tail if has_tails else None
        if text and unfinished:
            unfinished[-1].append(text)
    return (" ".join("".join(parts).split()) for parts in begun)
