"""The prose of a web page, parsed as browsers do."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ngram_tui.text.sources.document import (
    END_MARK,
    MOST_TAGS,
    PLACEHOLDER,
    SourceDocument,
    too_large,
)

CHARSET = re.compile(
    rb"""(?i)<meta\s[^<>]*charset\s*=\s*["']?([\w-]+)|\A<\?xml[^<>]*encoding=["']([\w-]+)"""
)
_UNSEEN = """title, script, style, template, noscript, noembed, noframes, iframe, svg, select,
    textarea, datalist, audio, video, rt, rp, dialog:not([open]), body [hidden],
    body [style*="display:none" i], body [style*="display: none" i]"""
_NOTE_MARKS = r""".footnote-ref, .footnote-back, sup.reference, .mw-editsection, .headerlink,
    [role=doc-noteref], [role=doc-backlink], [epub\:type~=noteref], [epub\:type~=pagebreak]"""
_BLOCKS = frozenset(
    """address article aside blockquote button caption center dd details dialog dir div dl dt
    fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li listing main
    menu nav ol p plaintext pre search section summary table td th tr ul xmp""".split()
)
_SELF_CLOSED = re.compile(r"<(?!br\b)([\w:]++)([^<>]*)/>")
# The parser reopens each distinct unclosed <font> in every paragraph, in quadratic time.
_FONT = re.compile(r"(?i)<font\s(?![^<>]*display)[^<>]*>")
_BREAK = "\0"  # ends a block; the parser removes it from any real text


def parse(name: str, html: str) -> LexborHTMLParser:
    if html.count("<") > MOST_TAGS:
        raise too_large(name, f"{MOST_TAGS:,} tags")
    return LexborHTMLParser(_FONT.sub("<font>", html))


def blocks(page: LexborHTMLParser, left_out: str = "pre, nav") -> list[list[str]]:
    """Each block of text, as the lines that its <br> tags make."""
    unread = {node.mem_id for node in page.css(f"{_UNSEEN}, {_NOTE_MARKS}, {left_out}")}
    parts: list[str] = []
    waiting: list[LexborNode | str | None] = [page.root]
    while waiting:
        node = waiting.pop()
        if node is None or isinstance(node, str):
            parts.append(node or "")
        elif node.is_text_node:
            parts.append((node.text_content or "").replace("\n", " "))
        elif node.tag == "math":
            parts.append(PLACEHOLDER)
        else:
            edge = _BREAK if node.tag in _BLOCKS else "\n" * (node.tag == "br")
            parts.append(edge)
            if node.mem_id not in unread:
                waiting += [edge.strip("\n"), *reversed(list(node.iter(include_text=True)))]
    return [
        [" ".join(line.split()) for line in block.split("\n")]
        for block in re.split(rf"{_BREAK}|\n[^\S\n]*\n", "".join(parts))
        if block.strip()
    ]


def paragraphs(name: str, html: str, is_xml: bool = False) -> list[str]:
    if is_xml:  # HTML knows no <title/>, and would take all the rest for the title
        html = _SELF_CLOSED.sub(r"<\1\2></\1>", html)
    return [" ".join(filter(None, lines)) for lines in blocks(parse(name, html))]


def read(document: SourceDocument) -> list[str]:
    html = document.text(CHARSET)
    is_xml = document.file.suffix == ".xhtml" or html.startswith("<?xml")
    found = paragraphs(document.name, f"{html}<p>{END_MARK}", is_xml)
    return list(document.until_end_mark(found, "a tag or a comment is never closed"))
