"""The prose of a LaTeX document, without its preamble, comments, formulas or keys."""

import re
from collections import Counter
from functools import cache
from typing import Any

from pylatexenc import latex2text, latexwalker
from pylatexenc.macrospec import MacroSpec

from ngram_tui.text.sources.document import END_MARK, PLACEHOLDER, SourceDocument, too_large

_LARGEST = 5_000_000  # characters; a long book has a third of this
_INPUT_ENCODING = re.compile(rb"(?m)^ *\\usepackage\[(\w+)\]\{inputenc\}")
_PARAGRAPH = "\n\n"
_LEFT_OPEN = "a brace, a bracket or a block is never closed"
_LAST, _APART, _NOTE = "last argument", "last argument, as a paragraph", "note"
# The arguments that some macros take, and what stands for them in the prose.
_MACROS = {
    name: (arguments, shown)
    for arguments, shown, names in [
        ("*[{", _APART, "part chapter section subsection subsubsection paragraph subparagraph"),
        ("*[{", _APART, "caption title frametitle"),
        ("[{", _NOTE, "footnote footnotetext endnote marginpar"),
        ("[{{", _LAST, "href hypertarget hyperlink textcolor colorbox foreignlanguage parbox"),
        ("[{", _LAST, "hyperref mbox textsc textsf texttt textup textmd underline uline enquote"),
        ("{{{", _LAST, "multicolumn multirow resizebox"),
        ("*{", PLACEHOLDER, "ref num ensuremath url"),
        ("[{{", PLACEHOLDER, "SI qty"),
        ("*[[{", "", "cite label index includegraphics input include usepackage todo"),
        (
            "*[{",
            "",
            "bibliography bibliographystyle addbibresource vspace hspace color author date",
        ),
        ("*[{", "", "pagestyle thispagestyle pagenumbering selectlanguage cline lstinputlisting"),
        ("[{{", "", "setlength addtolength setcounter addtocounter fontsize rule"),
        ("{{", _LAST, "texorpdfstring"),
        ("*{[[{", "", "newcommand renewcommand providecommand"),
        ("*{[{[", "", "newtheorem"),
        ("{{{", "", "addcontentsline definecolor"),
        ("", "", "maketitle today"),
        ("[", _PARAGRAPH, "item par"),
        ("*[", _PARAGRAPH, "\\ tabularnewline"),
        ("", " ", "newline linebreak"),
        # `_flattened` turns the starts of these environments into macros.
        ("[{", _PARAGRAPH, "begintabular beginlongtable beginmulticols beginotherlanguage"),
        ("[{", _PARAGRAPH, "beginsubfigure beginarray"),
        ("{[{", _PARAGRAPH, "begintabularx"),
        ("[[[{", _PARAGRAPH, "beginminipage"),
        ("[{{", _PARAGRAPH, "beginwrapfigure"),
        ("", "LaTeX", "LaTeX"),
        ("", "TeX", "TeX"),
    ]
    for name in names.split()
}
_UNREAD = """verbatim Verbatim lstlisting minted comment Shaded tikzpicture thebibliography
    algorithmic equation align alignat flalign gather multline eqnarray displaymath""".split()
_OPTION = r"(?:\[[^\[\]]*\])"
_BRACED = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
_AS_TYPED = r"\{(?:[^{}\n]|\{[^{}\n]*+\})*+\}"
# These go before parsing, in one pass from the left. A percent sign in a URL or in code starts no
# comment, and a stray brace or dollar in any of them would mislead the parser.
_NOT_PROSE = re.compile(
    r"(?s)(?P<escaped>\\[\\%])|%[^\n]*(?:\n[ \t]*+(?!\n))?"
    rf"|\\(?:(?P<address>url|nolinkurl|path)|[vV]erb\*?|lstinline{_OPTION}?"
    rf"|mint(?:inline)?{_OPTION}?\{{[^{{}}]*\}}) ?"
    rf"(?:{_AS_TYPED}|(?P<delimiter>[^\w\s{{}}\[(\\])[^\n]*?(?P=delimiter))"
    rf"|(?P<link>\\href){_OPTION}? ?{_AS_TYPED}"
    rf"|\\begin\{{(?P<unread>(?:{'|'.join(_UNREAD)})\*?)\}}.*?(?:\\end\{{(?P=unread)\}}|\Z)"
    r"|\\let\\[a-zA-Z@]+[ =]*\\[a-zA-Z@]+|\\iffalse\b.*?(?:\\(?:fi|else)\b|\Z)"
    rf"|\\def\\[a-zA-Z]+[#\d]*{_BRACED}"
    r"|(?<=[<>])\{[^{}$]*\$[^{}$]*\}"  # as in a table's column >{$}c<{$}
)
# Packages have dozens of macros for keys, and name them alike: \Citet, \autocites, \nameref.
_NOTES = rf"(?:{_OPTION}|\([^()]*\)){{0,4}}"
_KEY = r"\{(?:[^{}\s\\]|(?<=,)\s)+\}"
_CITATION = re.compile(
    rf"\\[a-zA-Z]*[cC]ite[a-zA-Z]*\*? ?{_NOTES}\{{[^{{}}]*\}}(?:{_NOTES}{_KEY})*"
)
_REFERENCE = re.compile(rf"\\(?!href|hyperref)[a-zA-Z]*ref(?:range)?\*?(?:{_KEY}){{1,2}}")
_SETTINGS = re.compile(r"(\\[a-zA-Z]+)\[[a-zA-Z ]+=[^\[\]$]*\]")  # as in \lettrine[lines=3]
_ENVIRONMENT = re.compile(r"(?<![^\\]\\)\\(begin|end)(?![a-zA-Z])(?:\s*\{([^{}\n]*)\})?")
# Up to the next character that may mean something to TeX, or the next ligature such as "--".
_PLAIN_TEXT, _PLAIN_TEXT_IN_BRACKETS = (
    re.compile(rf"(?!\s)(?:[^{brackets}\\{{}}$%&~`'!?-]++|'(?!')|-(?!-)|[!?](?!`))++")
    for brackets in ("", r"\[\]")
)
_BLANK_LINE = re.compile(r"\n\s*\n")


@cache
def _grammar() -> Any:
    grammar = latexwalker.get_default_latex_context_db()
    macros = [MacroSpec(name, arguments) for name, (arguments, _) in _MACROS.items()]
    grammar.add_context_category("prose", prepend=True, macros=macros)
    return grammar


class _Walker(latexwalker.LatexWalker):  # type: ignore[misc]
    def get_token(self, pos: int, **options: Any) -> Any:
        """Take plain text as one token. The library copies all of it again for each character."""
        plain = _PLAIN_TEXT_IN_BRACKETS if options.get("include_brace_chars") else _PLAIN_TEXT
        # Without this option it asks for an argument, which in \'e is a single character.
        if "include_brace_chars" in options and (run := plain.match(self.s, pos)):
            return latexwalker.LatexToken("char", run[0], pos, len(run[0]), pre_space="")
        return super().get_token(pos, **options)


class _Prose(latex2text.LatexNodes2Text):  # type: ignore[misc]
    """Turns parsed LaTeX into prose. The library supplies accents, dashes, quotes and symbols."""

    def __init__(self, document: SourceDocument) -> None:
        super().__init__(strict_latex_spaces=True)
        self._document = document
        self.notes: list[str] = []

    def nodelist_to_text(self, nodelist: Any) -> str:
        """The library's version searches back through its output at each node, which is slow."""
        return "".join(map(self.node_to_text, nodelist))

    def math_node_to_text(self, node: Any) -> str:
        if _BLANK_LINE.search(node.latex_verbatim()):  # which TeX allows in no formula
            self._document.read_in_part("a formula is never closed")
        return PLACEHOLDER if node.displaytype == "inline" else _PARAGRAPH

    def specials_node_to_text(self, node: Any) -> str:
        return _PARAGRAPH if node.specials_chars == "&" else super().specials_node_to_text(node)

    def macro_node_to_text(self, node: Any) -> str:
        if node.macroname not in _MACROS:
            return super().macro_node_to_text(node)
        shown = _MACROS[node.macroname][1]
        if shown not in (_LAST, _APART, _NOTE):
            return shown
        text = self.nodelist_to_text(node.nodeargd.argnlist[-1:] if node.nodeargd else [])
        if shown == _NOTE:
            self.notes.append(text)
            return ""
        return text if shown == _LAST else _PARAGRAPH + text + _PARAGRAPH


# In German, babel gives these characters another meaning after a quote mark: "a is ä.
_BABEL = dict(zip("aouAOUs`'=-", [*"äöüÄÖÜß„“-", ""], strict=True))


def _instead(found: re.Match[str]) -> str:
    if found["address"]:
        return r"\url{}"
    return r"\href{}" if found["link"] else found["escaped"] or ""


def _body(source: str, document: SourceDocument) -> str:
    """What stands between the preamble and the document's end, with END_MARK after it."""
    source = _NOT_PROSE.sub(_instead, source + _PARAGRAPH + END_MARK)
    preamble, begin, rest = source.partition(r"\begin{document}")
    body, end, _ = (rest if begin else source).partition(r"\end{document}")
    if end:
        body += _PARAGRAPH + END_MARK
    elif begin:
        document.read_in_part(r"\end{document} is never reached")
    if re.search(r"\[[^][]*german[^][]*\]", preamble):
        body = re.sub(r'(?<!\\)"[aouAOUs`\'=-]', lambda mark: _BABEL[mark[0][1]], body)
    body = _REFERENCE.sub(r"\\ref{}", _CITATION.sub("{}", body))
    return _SETTINGS.sub(r"\1 ", body)


def _flattened(body: str, document: SourceDocument) -> str:
    """Make each \\begin and \\end a paragraph break. The library copies the file at each one."""
    unclosed: Counter[str] = Counter()

    def as_macro(found: re.Match[str]) -> str:
        edge, name = found[1], found[2] or ""
        unclosed[name] += 1 if edge == "begin" else -1
        if edge + name in _MACROS:
            return f"\\{edge}{name} "
        has_option = edge == "begin" and body.startswith("[", found.end())
        return r"\par" if has_option else r"\par{}"

    flat = _ENVIRONMENT.sub(as_macro, body)
    for name in +unclosed:
        document.read_in_part(rf"\begin{{{name}}} is never closed")
    return flat


def read(document: SourceDocument) -> list[str]:
    source = document.text(_INPUT_ENCODING)
    if len(source) > _LARGEST:
        raise too_large(document.name, f"{_LARGEST // 10**6} MB of LaTeX")
    body, prose = _flattened(_body(source, document), document), _Prose(document)
    with document.parsing("LaTeX"):
        nodes = _Walker(body, _grammar(), tolerant_parsing=True).get_latex_nodes()[0]
        texts = list(map(prose.node_to_text, nodes))
    # An open group takes in all that follows it, and so is the last node.
    if nodes and not nodes[-1].isNodeType(latexwalker.LatexCharsNode):
        document.read_in_part(_LEFT_OPEN)
    paragraphs = (
        re.sub(r" (?=[.,;](?: |$))", "", " ".join(each.split()))
        for each in _BLANK_LINE.split(_PARAGRAPH.join(["".join(texts), *prose.notes]))
    )
    return list(document.until_end_mark(paragraphs, _LEFT_OPEN))
