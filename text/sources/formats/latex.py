"""The prose of a LaTeX document, without its preamble, comments, formulas or keys."""

import re
from functools import cache
from typing import Any

from pylatexenc import latex2text, latexwalker
from pylatexenc.macrospec import EnvironmentSpec, MacroSpec

from ngram_tui.text.sources.document import PLACEHOLDER, SourceDocument, too_large

_LARGEST = 5_000_000  # characters; the parser is slow, and a long book has a third of this
_INPUT_ENCODING = re.compile(rb"(?m)^ *\\usepackage\[(\w+)\]\{inputenc\}")
_PARAGRAPH = "\n\n"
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
        ("*{", PLACEHOLDER, "ref eqref pageref autoref cref Cref vref num ensuremath url"),
        ("[{{", PLACEHOLDER, "SI qty"),
        ("*[[{", "", "cite citep citet citealp citeauthor citeyear autocite parencite textcite"),
        ("*[[{", "", "footcite nocite label index includegraphics input include usepackage todo"),
        (
            "*[{",
            "",
            "bibliography bibliographystyle addbibresource vspace hspace color author date",
        ),
        ("*[{", "", "pagestyle thispagestyle pagenumbering selectlanguage cline lstinputlisting"),
        ("[{{", "", "setlength addtolength setcounter addtocounter fontsize rule"),
        ("{{", _LAST, "texorpdfstring"),
        ("*{[[{", "", "newcommand renewcommand providecommand"),
        ("{{{", "", "addcontentsline definecolor"),
        ("", "", "maketitle today"),
        ("[", _PARAGRAPH, "item par"),
        ("*[", _PARAGRAPH, "\\ tabularnewline"),
        ("", " ", "newline linebreak"),
        ("", "LaTeX", "LaTeX"),
        ("", "TeX", "TeX"),
    ]
    for name in names.split()
}
_ENVIRONMENTS = dict.fromkeys(["tabular", "longtable", "multicols", "otherlanguage"], "[{")
_ENVIRONMENTS |= {"tabularx": "{[{", "minipage": "[[[{", "wrapfigure": "[{{", "subfigure": "[{"}
_UNREAD = """verbatim Verbatim lstlisting minted comment Shaded tikzpicture thebibliography
    algorithmic equation align alignat flalign gather multline eqnarray displaymath""".split()
# These go before parsing, since a stray brace or dollar in them would mislead the parser.
_NOT_PROSE = re.compile(
    rf"(?s)(\\[\\%])|%[^\n]*(?:\n[ \t]*+(?!\n))?|\\(?:verb|lstinline)\*?([^\w\s{{\[])[^\n]*?\2"
    rf"|\\begin\{{((?:{'|'.join(_UNREAD)})\*?)\}}.*?(?:\\end\{{\3\}}|\Z)"
    r"|\\iffalse\b.*?(?:\\fi\b|\Z)|\\def\\[a-zA-Z]+[#\d]*\{(?:[^{}]|\{[^{}]*\})*\}"
)


@cache
def _grammar() -> Any:
    grammar = latexwalker.get_default_latex_context_db()
    grammar.add_context_category(
        "prose",
        prepend=True,
        macros=[MacroSpec(name, arguments) for name, (arguments, _) in _MACROS.items()],
        environments=[EnvironmentSpec(*each) for each in _ENVIRONMENTS.items()],
    )
    return grammar


class _Prose(latex2text.LatexNodes2Text):  # type: ignore[misc]
    """The library knows the accents, dashes, quotes and symbols."""

    def __init__(self) -> None:
        super().__init__(strict_latex_spaces=True)
        self.notes: list[str] = []

    def math_node_to_text(self, node: Any) -> str:
        return PLACEHOLDER if node.displaytype == "inline" else _PARAGRAPH

    def environment_node_to_text(self, node: Any) -> str:
        text = self.nodelist_to_text(node.nodelist)
        return _PARAGRAPH + text + _PARAGRAPH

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


# German, after a quote mark.
_BABEL = dict(zip("aouAOUs`'=-", [*"äöüÄÖÜß„“-", ""], strict=True))


def read(document: SourceDocument) -> list[str]:
    source = document.text(_INPUT_ENCODING)
    if len(source) > _LARGEST:
        raise too_large(document.name, f"{_LARGEST // 10**6} MB of LaTeX")
    source = _NOT_PROSE.sub(r"\1", source)
    body = source.split(r"\begin{document}", 1)[-1].partition(r"\end{document}")[0]
    if re.search(r"\[[^]]*german[^]]*\]", source.partition(r"\begin{document}")[0]):
        body = re.sub(r'(?<!\\)"[aouAOUs`\'=-]', lambda mark: _BABEL[mark[0][1]], body)
    prose = _Prose()
    with document.parsing("LaTeX"):
        text = prose.latex_to_text(body, latex_context=_grammar(), tolerant_parsing=True)
    paragraphs = re.split(r"\n\s*\n", _PARAGRAPH.join([text, *prose.notes]))
    return [re.sub(r" (?=[.,;](?: |$))", "", " ".join(each.split())) for each in paragraphs]
