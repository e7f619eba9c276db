"""Each format of document gives its prose, once."""

import tracemalloc

import pytest

from ngram_tui.errors import SourceError
from ngram_tui.text.sources.drafts import DraftReader
from ngram_tui.text.sources.formats import markdown, pdf
from tests.documents import SAMPLES, read_with_summary, unzipped, write, zipped
from tests.helpers import contents, read, train_on

ESSAY = [
    "The old greenhouse",
    "I don’t think the café is open, so we could meet at the old greenhouse instead. The official "
    "staff find it difficult to keep a well-known garden in order, and the extraordinarily "
    "complicated irrigation arrangements notwithstanding, everything flourishes there.",
    "We took the lantern and a map with us. Привет, 世界.",
    *("The way home", "First the gate", "Then the lane", "Plant", "Place", "Beans", "North bed"),
]
NOTE = "A note about the woodjit."
RICH = ["We oil the old woodjit every morning, and at night.", "Before the box and after it."]
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


@pytest.mark.parametrize("suffix", ["md", "docx", "odt", "epub"])
def test_one_essay_in_each_format(suffix):
    paragraphs = read(SAMPLES / f"essay.{suffix}")
    paragraphs.remove(NOTE)
    assert paragraphs == ESSAY


@pytest.mark.parametrize("suffix", ["docx", "odt", "rtf"])
def test_notes_and_boxes_count_once_and_deletions_comments_and_heads_never(suffix):
    assert sorted(read(SAMPLES / f"rich.{suffix}")) == sorted([*RICH, "A note.", "In a box."])


@pytest.mark.parametrize(
    ("name", "prose"),
    [
        ("letter.rtf", ["I don’t think the café is open.", "We can meet in the park."]),
        ("paper.tex", ["We met at the café, as in Figure 0. The main result is 0."]),
        ("film.srt", ["We should take the lantern with us.", "Did you take the lantern or not?"]),
        ("result.json", ["See you soon.", "Bring the lantern."]),
    ],
)
def test_markup_is_told_by_its_name_or_by_its_opening(name, prose):
    text = (SAMPLES / name).read_text()
    for data in (text, text.replace("\n", "\r\n"), text.encode("utf-16")):
        assert read(write(name, data)) == read(write("renamed.txt", data)) == prose


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.docx", "plain words", "not a Word document"),
        ("a.odt", zipped({"content.xml": "<a"}), "not an OpenDocument"),
        ("a.epub", zipped({"a": "b"}), "not an EPUB"),
        ("a.pdf", "%PDF-1.4\ncut short", "not a PDF"),
        ("scan.pdf", (SAMPLES / "blank.pdf").read_bytes(), "holds no text"),
        ("a.xml", '<?xml version="1.0"?><a>b</a>', "format is not read"),
        ("a.doc", bytes(99), "format is not read"),
        ("a.json", '{\n"a": }', "line 2: not valid JSON"),
        ("a.json", "[" * 100_000, "not valid JSON"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_gives_no_prose_says_why(name, data, cause):
    with pytest.raises(SourceError, match=f"^{name}.*{cause}"):
        read(write(name, data))


def test_soft_hyphens_split_no_word(tmp_path):
    found = read(write("a.html", "<p>an ex&shy;tra&shy;ordinary gar<wbr>den"))
    clean = train_on(tmp_path / "clean.db", "an extraordinary garden")
    assert contents(train_on(tmp_path / "soft.db", found[0])) == contents(clean)


def test_word_runs_may_be_nested_or_broken_and_the_standard_strict():
    body = (
        "<w:p><w:sdt><w:sdtContent><w:hyperlink><w:ins><w:r><w:t>deep</w:t></w:r></w:ins>"
        '</w:hyperlink></w:sdtContent></w:sdt><w:r><w:t> end</w:t><w:br w:type="page"/>'
        "<w:t>well</w:t><w:noBreakHyphen/><w:t>known</w:t><w:instrText>PAGE</w:instrText></w:r>"
        "<w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r></w:p>"
    )
    parts = unzipped(SAMPLES / "essay.docx")
    parts["word/document.xml"] = f'<w:document xmlns:w="{WORD}">{body}</w:document>'.encode()
    strict = {
        name: data.replace(
            WORD.encode(), b"http://purl.oclc.org/ooxml/wordprocessingml/main"
        ).replace(
            b"schemas.openxmlformats.org/officeDocument/2006", b"purl.oclc.org/ooxml/officeDocument"
        )
        for name, data in parts.items()
    }
    for each in (parts, strict):
        assert read(write("a.docx", zipped(each))) == ["deep end well-known", NOTE]


def test_a_book_is_read_in_the_order_of_its_spine():
    parts = unzipped(SAMPLES / "essay.epub")
    index = parts["EPUB/content.opf"].replace(b'idref="ch001', b'idref="first')
    index = index.replace(b'idref="ch002', b'idref="ch001').replace(
        b'idref="first', b'idref="ch002'
    )
    parts["EPUB/content.opf"] = index.replace(b"ch002.xhtml", b"last%20one.xhtml")
    parts["EPUB/text/last one.xhtml"] = (
        "<html><head><title/></head><body><p>Begin.</p></body></html>"
    )
    assert read(write("a.epub", zipped(parts))) == ["Begin.", *ESSAY[:3], NOTE]
    parts["META-INF/encryption.xml"] = '<e><CipherReference URI="EPUB/text/ch001.xhtml"/></e>'
    with pytest.raises(SourceError, match="DRM"):
        read(write("a.epub", zipped(parts)))


def test_a_pdf_has_whole_words_and_no_running_heads():
    paragraphs = read(SAMPLES / "pages.pdf")
    text = " ".join(paragraphs)
    assert "The official staff find it difficult to keep a well-known garden" in text
    assert "notwithstanding, everything flourishes there." in text
    assert "a well-known cook, said that it was a well-known fact" in text
    assert "Running" not in text and "Page" not in text
    assert paragraphs[-2] == "A short one."


def test_a_pdf_of_ligatures_loose_accents_and_a_scanned_page(monkeypatch):
    pages = ["The ﬁrst caf´e of the Anglo-\r\nSaxon gar-", "", "den was shut.12\r\n3"]
    monkeypatch.setattr(pdf, "_pages", lambda _: pages)
    assert read_with_summary(write("a.pdf", "%PDF-1.4")) == (
        ["The first cafe\u0301 of the Anglo-Saxon garden was shut."],
        ["Skipped, without text: a.pdf page 2"],
    )


@pytest.mark.parametrize(
    ("name", "data", "prose"),
    [
        # TextEdit, then WordPad
        ("a.rtf", "{\\rtf1\\ansi\\ansicpg1252\\cocoartf2761\n{\\fonttbl\\f0\\fswiss\\fcharset0 H;}"
         "\n{\\*\\expandedcolortbl;;}\n\\f0 \\cf0 See {\\field{\\*\\fldinst{HYPERLINK \"a.org\"}}"
         "{\\fldrslt the map}} now\\\n\\\nSmile \\uc0\\u55357 \\u56832 }",
         ["See the map now", "Smile 😀"]),
        ("a.rtf", "{\\rtf1\\ansi\\ansicpg1251\\deff0{\\fonttbl{\\f0\\fnil\\fcharset204 C;}}\r\n"
         "{\\*\\generator Riched20}\\uc1\\pard\\f0 \\'c4\\'e0\\par\r\n}\r\n\0", ["Да"]),
        ("a.tex", "\\section*{On \\textbf{beans}}\\label{sec:b}\n"
         "They cost 5\\% \\citep[p.~3]{key}. A "
         "gar% no\n  den\\footnote{A note.} has \\href{http://a.org/x}{paths}.\n"
         "\\begin{align}x &= y"
         "\\end{align}\\begin{figure}[ht]\\includegraphics[width=2cm]{plot}\\caption{Stra\\ss e}"
         "\\end{figure}\\begin{tabular}{ll}a & b \\\\ c\\end{tabular}\\verb|$| ``Na\\\"ive''",
         ["On beans", "They cost 5%. A garden has paths.", "Straße", "a", "b", "c", "“Naïve”",
          "A note."]),
        ("a.tex", "\\usepackage[latin1]{inputenc}\n\\begin{document}café".encode("latin-1"),
         ["café"]),
        ("a.vtt", "WEBVTT\nKind: captions\n\nintro\n00:01.000 --> 00:02.000 align:start\n<v Ann>we "
         "go<00:01.500><c> home</c>\n\nNOTE no\n\nnext\n00:02.000 --> 00:03.000\nwe go home\n"
         "at dusk &amp; rest.\n", ["we go home at dusk & rest."]),
        ("a.srt", "1\n00:00:01,000 --> 00:00:02,000\n[door slams]\n{\\an8}- Who is\n\n2\n"
         "00:00:02,000 --> 00:00:03,000\nthere?\n- Me.\n", ["Who is there?", "Me."]),
        ("a.ass", "[Script Info]\nTitle: x\n\n[Events]\nFormat: Layer, Start, End, Style, Name, "
         "MarginL, MarginR, MarginV, Effect, Text\nComment: 0,0:00:00.00,0:00:01.00,D,,0,0,0,,no\n"
         "Dialogue: 0,0:00:01.00,0:00:02.00,D,,0,0,0,,{\\i1}Well,\\Nyes.\n", ["Well, yes."]),
        ("a.html", "<title>x</title><main>One</main>", ["One"]),
        ("a.html", "<html><body>One</body></html><p>Two", ["One", "Two"]),
        ("a.html", "<p><font>word " * 5000, ["word"] * 5000),
        ("a.html", "".join(f"<p><font color={n}>word" for n in range(5000)), ["word"] * 5000),
        ("a.html", "<div>" * 5000 + "deep", ["deep"]),
        ("a.html", '<meta charset="windows-1251"><p>Да'.encode("cp1251"), ["Да"]),
        ("a.html", '<meta charset="utf-16"><p>Да', ["Да"]),
        ("a.html", "<ruby>漢<rp>(</rp><rt>kan</rt></ruby><ruby>字<rt>ji</ruby>です", ["漢字です"]),
        ("a.html", "a<br>b<br><br><x-y>c</x-y>d<p hidden>no</p>", ["a b", "cd"]),
        ("page.php", "<!-- x -->\n<!DOCTYPE html><p>One", ["One"]),
        ("a.md", "Use the\n<script> tag.\n\n<title> names it.\n\nA <title> too.\n\n<script>\n"
         "x = 1\n\ny = 2\n</script>\n\nEnd.", ["Use the tag.", "names it.", "A too.", "End."]),
        ("a.md", "---\nIt was late.\n\nWe go.\n\n---\nEnd.", ["It was late.", "We go.", "End."]),
        ("a.md", "---\ndate made: 2027\ntags:\n- a\n---\nEnd.", ["End."]),
        ("a.md", '+++\ntitle = "x"\n+++\nEnd.', ["End."]),
        ("a.md", "One[^1] two[^no].\n\n[^1]: Note.\n\n    More.", ["One two.", "Note.", "More."]),
        ("a.md", "`%%` kept `%%`\n\n%%\nno\n\nno\n%%\n- [x] ==Ask== [[Folk/Ann#Top]] for $5 or $6",
         ["%% kept %%", "Ask Ann for $5 or $6"]),
        ("a.md", "Pa$$word and ab$cd$ef or a*b*c", ["Pa$$word and ab$cd$ef or a*b*c"]),
    ],
    ids=lambda value: ascii(value)[:30],
)  # fmt: skip
def test_the_prose_of_markup(name, data, prose):
    assert read(write(name, data)) == prose


KEPT = ["Keep this and keep the rest.", "Second paragraph stays."]


@pytest.mark.parametrize(
    ("name", "prose"),
    [
        ("url-percent.tex", ["See 0 for the first details.", "The second paragraph is mine.",
                             "Later", "The third paragraph is mine."]),
        ("href-percent.tex", ["See the page for the first details.",
                              "The second paragraph is mine."]),
        ("citations.tex", ["We gain 5% here. Then more words.", "Second one.", "Body words.",
                           "0."]),
        ("rtf-hidden-off.rtf", KEPT),
        ("rtf-deleted-off.rtf", KEPT),
        ("rtf-pandoc-picture.rtf", ["My words stay."]),
        ("drop-cap.docx", ["Once we met."]),
    ],
)  # fmt: skip
def test_a_sample_gives_all_of_its_prose_and_no_keys(name, prose):
    assert read_with_summary(SAMPLES / name) == (prose, [])


@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        (r"\url{a.org/$x#y}", "0"),
        (r"\url|a.org/%20|", "0"),
        (r"\path{C:/100%}", "0"),
        (r"\href[page=2]{a.org/$%7B}{the \emph{map}}", "the map"),
        (r"\mintinline{sh}{echo ${HOME} % x} one", "one"),
        (r"\mintinline[style=x]{sh}|$ {| one", "one"),
        (r"\lstinline[language=C]!a % b! one", "one"),
        (r"one \parencites(all)()[see][3]{a}[4]{b, c}", "one"),
        (r"\cite{a}{\em one two}", "one two"),
        (r"\cpageref{a} \crefrange{b}{c} \hyperref[d]{one}", "0 0 one"),
        (r"\lettrine[lines=3]{O}{nce}", "Once"),
        (r"\let\ifdraft\iffalse one", "one"),
        (r"\iffalse no\else one\fi{}", "one"),
        (r"\newenvironment{a}{\begin{quote}}{\end{quote}}one", "one"),
        (r"one---it's \c ca, ``n\'e''?", "one—it's ça, “né”?"),
    ],
)
def test_latex_in_a_sentence(markup, shown):
    found = read_with_summary(write("a.tex", f"Before {markup} after.\n\nNext."))
    assert found == ([f"Before {shown} after.", "Next."], [])


@pytest.mark.parametrize(
    ("name", "data", "prose"),
    [
        ("a.tex", r"\begin{tabular}{>{$}c<{$}l}1 & One\end{tabular} Two", ["1", "One", "Two"]),
        ("a.tex", "\\begin{document}One\\end{document}\nnot {this", ["One"]),
        ("a.rtf", r"{\rtf1\ansi\ansicpg10000 Caf\'8e}", ["Café"]),
        ("a.rtf", r"{\rtf1\mac Caf\'8e}", ["Café"]),
        ("a.rtf", b"{\\rtf1\\ansi\\ansicpg10000 Caf\x8e}", ["Café"]),
        ("a.rtf", r"{\rtf1\ansi\ansicpg10007 \'84\'e0}", ["Да"]),
        ("a.rtf", r"{\rtf1 a\b\v1 no\u1044?\'e9\plain b {\v no}c{\v\deleted\v0 no}}", ["ab c"]),
        ("a.rtf", r"{\rtf1 a{\deleted {\footnote no}}{\footnote b{\v no}}}", ["a", "b"]),
        ("a.rtf", b"{\\rtf1 a {\\pict\\bin40 }{\\\xff" + bytes(36) + b"}b}", ["a b"]),
        ("a.rtf", r"{\rtf1 C:\\pictures\\bin it is}", [r"C:\pictures\bin it is"]),
        ("a.rtf", r"{\rtf1\pard\dropcapli3\dropcapt1 O\par\pard nce\par b}", ["Once", "b"]),
        ("a.html", "<ul><li>One<li hidden>no</ul><p hidden>no", ["One"]),
        ("a.md", "One\n\n```\ncode\n```", ["One"]),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_markup_that_closes_is_read_whole(name, data, prose):
    assert read_with_summary(write(name, data)) == (prose, [])


def test_a_vault_gives_its_notes_and_names_the_rest():
    assert read_with_summary(SAMPLES / "vault") == (
        ["I spoke to the gardener about the beans.", "Frost is due",
         "The yield is 0 this year."],
        [f"Skipped, not prose: {SAMPLES / 'vault/Garden.base'}"],
    )  # fmt: skip


@pytest.mark.parametrize("name", ["essay.md", "paper.tex", "film.srt"])
def test_saving_a_file_learns_what_reading_it_would(name):
    before, now = DraftReader().paragraphs(name, [""], (SAMPLES / name).read_text().split("\n"))
    assert (before, list(filter(None, now))) == ([], read(SAMPLES / name))


@pytest.mark.parametrize("size", [200, 333, 1000])
def test_markdown_reads_the_same_in_stretches(monkeypatch, size):
    block = "A [linked][x] line\nthat goes on.\n\n- one\n- two\n\n```\ncode\n\nmore\n```\n\n"
    path = write("a.md", block * 9 + "```\n" + "code\n\n" * 300 + "```\n" + block + "[x]: /y\n")
    monkeypatch.setattr(markdown, "PARSED_AT_ONCE", size)
    assert read(path) == ["A linked line that goes on.", "one", "two"] * 10


def test_a_long_markdown_list_takes_little_memory_or_is_refused(monkeypatch):
    with pytest.raises(SourceError, match="1,000,000 lines of Markdown"):
        read(write("a.md", "- a\n" * 1_000_001))
    monkeypatch.setattr(markdown, "PARSED_AT_ONCE", 1000)
    read(write("a.md", "- a"))
    tracemalloc.start()
    paragraphs = read(write("a.md", "- a\n" * 6000))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert paragraphs == ["a"] * 6000
    assert peak < 5_000_000  # parsed whole, it takes 14 MB
