import bz2
import gzip
import lzma
import tarfile
import textwrap
import unicodedata
from pathlib import Path

import pytest

from ngram_tui.errors import SourceError
from ngram_tui.text.sources import files, lines
from tests.documents import PROSE, read_with_summary, write, zipped
from tests.helpers import contents, read, run, train_on

TEXT = 'She said "it\'s a café" to me.\nA naïve second line, 5 km long.\n'
LINES = TEXT.splitlines()


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        b"\xfe\xff" + TEXT.encode("utf-16-be"),
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        TEXT.replace("\n", "\n\n  \n").rstrip(),
        unicodedata.normalize("NFD", TEXT),
        TEXT.replace(' "', " “").replace('" ', "” ").replace("'", "’"),
        TEXT.replace(" ", "\u00a0"),
        TEXT.replace(" to", "\0 to") + "\x1a",
    ],
)
def test_the_same_text_gives_the_same_model(tmp_path, data):
    clean = contents(train_on(tmp_path / "clean.db", TEXT))
    assert contents(train_on(tmp_path / "other.db", "\n".join(read(write("t.txt", data))))) == clean


def test_other_encodings_are_named_not_guessed():
    path = write("t.txt", "plain\n" * 300_000 + "x")
    path.write_bytes(path.read_bytes()[:-1] + TEXT.encode("cp1252"))
    with pytest.raises(SourceError, match=r"t\.txt, line 300001: .*--encoding"):
        read(path)
    assert read(path, encoding="windows-1252")[-2:] == LINES
    assert read(path, replace_bad_bytes=True)[-1] == LINES[1].replace("ï", "\ufffd")


@pytest.mark.parametrize("gap", ["\n\n", "\n"])
@pytest.mark.parametrize("width", [60, 72, 80])
def test_wrapped_paragraphs_are_joined(width, gap):
    assert read(write("t.txt", gap.join(textwrap.fill(text, width) for text in PROSE))) == PROSE


@pytest.mark.parametrize(
    "documents",
    [
        PROSE,
        [f"This is sentence number {n}, and it ends with a stop." for n in range(50)],
        [f"a line of about the same length as all the others {n}" for n in range(50)],
        ["so tired. going to bed", "lol", "what a game that was tonight, did you see it", "ok"],
    ],
)
def test_one_document_a_line_stays_apart(documents):
    assert read(write("t.txt", "\n".join(documents))) == documents


def test_a_very_long_line_is_cut_between_words():
    parts = read(write("t.txt", "some words " * 200_000))
    assert max(map(len, parts)) <= lines.LONGEST_PARAGRAPH
    assert " ".join(parts).split() == ["some", "words"] * 200_000


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.md", "---\nx: y\n---\n# One *two*\n```py\ncode\n```\n- [three](b.md) &\n  four"),
        ("a.html", "<title>x</title><style>p{}</style><h1>One <b>t</b>wo</h1><pre>code</pre>"
         "<!-- no --><p>three &amp;\nfour<script>no</script>"),
        ("a.csv", 'id,text\n1,"One two"\n\n2,three & four\n'),
        ("b.csv", 'Exported today\n\nid;Text \r\n1;One two\r\n2;"three & four"\r\n'),
        ("a.tsv", "text\tid\nOne two\t1\nthree & four\t2"),
        ("c.csv", "text\nOne two\nthree & four"),
        ("a.jsonl", '{"id": 1, "text": "One two"}\n\n{"text": null}\n{"text": "three & four"}'),
    ],
)  # fmt: skip
def test_formats_give_their_prose(name, data):
    assert read(write(name, data), column="text" if name.endswith(("sv", "jsonl")) else None) == [
        "One two",
        "three & four",
    ]


def test_a_column_is_chosen_only_when_it_is_clear():
    assert read(write("a.csv", "id,body\n1,just one prose column")) == ["just one prose column"]
    with pytest.raises(SourceError, match="--column from: subject, body"):
        read(write("b.csv", "subject,body\nabout the trip,we leave at noon"))
    with pytest.raises(SourceError, match=r"--column from: a\.b, c"):
        read(write("c.jsonl", '{"a": {"b": "x"}, "c": "y"}'), column="d")


@pytest.mark.parametrize(("suffix", "module"), [(".gz", gzip), (".bz2", bz2), (".xz", lzma)])
def test_compressed_files(suffix, module):
    packed = module.compress(TEXT.encode())
    assert read(write(f"t.txt{suffix}", packed)) == LINES
    with pytest.raises(SourceError, match=f"cut{suffix}: cannot be read"):
        read(write(f"cut{suffix}", packed[:-12]))


def test_folders_and_archives_skip_what_is_hidden_or_binary():
    members = {
        "a.txt": "one",
        "deep/b.md": "two",
        ".git/c.txt": "no",
        "d.png": b"\x89PNG" + bytes(99),
    }
    for name, data in members.items():
        write(f"folder/{name}", data)
    write("all.zip", zipped(members))
    with tarfile.open("all.tar.gz", "w:gz") as archive:
        archive.add("folder")
    for source in ("folder", "all.zip", "all.tar.gz"):
        assert read(source) == ["one", "two"]
        assert read(source, include=("*.md",)) == ["two"]
    said = run("ngram-train", "m.db", "folder")
    assert "Skipped, hidden: folder/.git\nSkipped, binary: folder/d.png\n" in said


@pytest.mark.parametrize(("suffix", "mode"), [("tgz", "gz"), ("txz", "xz"), ("tbz2", "bz2")])
def test_short_names_of_archives(suffix, mode):
    with tarfile.open(f"all.{suffix}", f"w:{mode}") as archive:
        archive.add(write("a.txt", TEXT))
    assert read(f"all.{suffix}") == LINES


def test_what_a_folder_holds_besides_prose_is_named():
    others = {
        "empty.docx": "",
        "cut.docx": zipped({"a": "b"})[:30],
        "package.json": '{"name": "x", "description": "a tool that does a thing"}',
        "sums.csv": "a,b\n1,2",
        "style.css": "p { color: red }",
        "old.doc": "x",
    }
    for name, data in (others | {"a.txt": TEXT}).items():
        write(f"folder/{name}", data)
    paragraphs, summary = read_with_summary("folder")
    assert paragraphs == LINES
    assert all(f"folder/{name}" in " ".join(summary) for name in others)
    Path("bare").mkdir()
    assert read_with_summary("folder/a.txt", "bare") == (LINES, ["Skipped, empty: bare"])
    assert read("folder", include=("*",)) == LINES
    assert read("folder", include=("*.css",)) == [others["style.css"]]


@pytest.mark.parametrize("name", ["bomb.gz", "bomb.zip"])
def test_an_archive_that_expands_too_far_is_refused(monkeypatch, name):
    monkeypatch.setattr(files, "ALWAYS_ALLOWED", 2_000_000)
    data = b"a a a a\n" * 1_000_000
    with pytest.raises(SourceError, match=f"{name}: expands"):
        read(write(name, gzip.compress(data) if name.endswith("gz") else zipped({"a.txt": data})))


def test_a_tag_that_a_sentence_mentions_swallows_nothing():
    assert read(write("a.md", "Use the <script> tag.\n\nAnd more.")) == [
        "Use the tag.",
        "And more.",
    ]


def test_a_zip_with_a_damaged_name():
    with pytest.raises(SourceError, match=r"a\.zip: cannot be read"):
        read(write("a.zip", zipped({"é.txt": "text"}).replace("é".encode(), b"\xff\xff")))


@pytest.mark.parametrize(
    ("name", "data", "prose"),
    [
        (
            "m/cur/1704103200.M1.host:2,S",
            "From: a@example.org\nTo: b@example.org\n\nMine.\n> No.",
            ["Mine."],
        ),
        ("m/part.rtf", r"{\pard One\par}{\pard Two\par}", ["One", "Two"]),
        (
            "m/de.tex",
            '\\usepackage[ngerman]{babel}\\begin{document}"Ubung gr"o"ser',
            ["Übung größer"],
        ),
    ],
)
def test_files_with_less_than_their_format_usually_has(name, data, prose):
    write(name, data)
    assert read("m") == prose
