"""The prose of an OpenDocument text and its notes, with tracked changes accepted."""

from ngram_tui.text.sources.document import SourceDocument
from ngram_tui.text.sources.formats import package
from ngram_tui.text.sources.formats.package import Element, Package, attribute

_LEFT_OUT = frozenset(
    """tracked-changes annotation note-citation number ruby-text table-of-content
    alphabetical-index title desc binary-data object script""".split()
)
_SPACES = ("s", "tab", "line-break")


def read(document: SourceDocument) -> list[str]:
    with document.parsing("an OpenDocument text"):
        if document.file.suffix == ".fodt":
            root = package.parse_xml(document.name, document.text().encode())
        else:
            root = Package(document).xml("content.xml")
        parents = {
            attribute(style, "name"): attribute(style, "parent-style-name")
            for style in root.iter("{*}style")
        }

        def shown(element: Element, tag: str) -> str | None:
            style = attribute(element, "style-name") if tag == "p" else ""
            if tag in _LEFT_OUT or package.is_code_style(style + parents.get(style, "")):
                return None
            return " " if tag in _SPACES else element.text or ""

        return list(package.paragraphs(root.find("{*}body"), ("p", "h"), shown, has_tails=True))
