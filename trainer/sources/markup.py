"""The prose of HTML, Markdown and Word documents, without markup or code blocks."""

import io
import re
import zipfile
from functools import cache

from lxml import etree
from markdown_it import MarkdownIt
from mdit_py_plugins.front_matter import front_matter_plugin

from ngram_tui.errors import SourceError

LARGEST_DOCUMENT = 50_000_000  # bytes of markup; these formats are parsed whole
_LARGEST_WITH_PICTURES = 500_000_000
_NOT_PROSE = ("head", "script", "style", "pre", "template", "noscript", "svg", "math", "nav")
_INNER_STARS = re.compile(r"(?<=[^\W_])(?<![\u2e80-\ud7ff])\*(?=[^\W_])")
_INLINE = frozenset(
    """a abbr b bdi bdo big cite code data del dfn em font i img ins kbd label mark q s samp small
    span strike strong sub sup time tt u var wbr""".split()  # noqa: SIM905
)


def too_large(name: str) -> SourceError:
    return SourceError(
        f"{name}: a document may hold {LARGEST_DOCUMENT // 10**6} MB of markup at most. "
        "Split it, or save it as plain text."
    )


def html_paragraphs(html: str) -> list[str]:
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    root = etree.fromstring(html.replace("\0", " ").encode() or b" ", parser)
    if root is None:
        return []
    parts = []
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        if element.tag not in _INLINE:
            parts.append(" " if element.tag == "br" else "\0")
        if event == "end":
            parts.append(element.tail or "")
        elif element.tag in _NOT_PROSE:
            walk.skip_subtree()
        else:
            parts.append(element.text or "")
    return [" ".join(block.split()) for block in "".join(parts).split("\0")]


@cache
def _markdown() -> MarkdownIt:
    parser = MarkdownIt().enable(["table", "strikethrough"]).use(front_matter_plugin)
    # A tag that a sentence only mentions, such as <script>, must not swallow all that follows.
    parser.add_render_rule(
        "html_inline", lambda _, tokens, at, *__: " " * tokens[at].content.lower().startswith("<br")
    )
    return parser


def marked_up_paragraphs(suffix: str, text: str) -> list[str]:
    if "htm" in suffix:
        return html_paragraphs(text)
    # Stars inside a run are kept, so that a password is still judged as one.
    return html_paragraphs(_markdown().render(_INNER_STARS.sub(r"\\*", text)))


def docx_paragraphs(name: str, data: bytes) -> list[str]:
    import docx

    members = zipfile.ZipFile(io.BytesIO(data)).infolist()
    markup = sum(
        member.file_size for member in members if member.filename.endswith((".xml", ".rels"))
    )
    if markup > LARGEST_DOCUMENT or sum(m.file_size for m in members) > _LARGEST_WITH_PICTURES:
        raise too_large(name)
    try:
        body = docx.Document(io.BytesIO(data)).element.body
    except (KeyError, ValueError, etree.LxmlError) as error:
        raise SourceError(f"{name}: not a Word document. Save it again as .docx.") from error
    # Runs also sit inside links and tracked insertions.
    return [
        "".join(run.text for run in paragraph.xpath("w:r | *[not(self::w:moveFrom)]/w:r"))
        for paragraph in body.xpath(".//w:p")
        if not any(word in (paragraph.style or "").lower() for word in ("code", "preformatted"))
    ]
