"""The prose of a book's chapters, in reading order."""

from ngram_tui.errors import UnreadableError
from ngram_tui.text.sources.document import SourceDocument
from ngram_tui.text.sources.files import File
from ngram_tui.text.sources.formats import html
from ngram_tui.text.sources.formats.package import Package, linked

_ENCRYPTION = "META-INF/encryption.xml"


def _chapters(book: Package) -> list[str]:
    index = book.xml("META-INF/container.xml").findall(".//{*}rootfile")[0].get("full-path")
    contents = book.xml(index)
    pages = {
        item.get("id"): linked(index, item.get("href"))
        for item in contents.iter("{*}item")
        if "html" in item.get("media-type", "") and "nav" not in item.get("properties", "").split()
    }
    spine = dict.fromkeys(each.get("idref") for each in contents.iter("{*}itemref"))
    return [pages[each] for each in spine if each in pages]


def read(document: SourceDocument) -> list[str]:
    with document.parsing("an EPUB book"):
        book = Package(document)
        chapters = _chapters(book)
        # Fonts are often listed here too, which does no harm.
        locks = (
            book.xml(_ENCRYPTION).iter("{*}CipherReference") if _ENCRYPTION in book.parts else ()
        )
        if any(linked("", lock.get("URI")) in chapters for lock in locks):
            raise UnreadableError(f"{document.name}: locked by DRM. Give a free copy.", "locked")
        found = []
        for chapter in chapters:
            if chapter not in book.parts:
                document.read_in_part(f"{chapter} is missing")
                continue
            file = File(f"{document.name}/{chapter}", ".xhtml", iter([book.read(chapter)]))
            page = SourceDocument(file)
            found += html.read(page)
            if page.shortfall:
                document.read_in_part(f"in {chapter}, {page.shortfall}")
        return found
