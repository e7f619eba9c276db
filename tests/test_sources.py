import bz2
import gzip
import io
import lzma
import tarfile
import textwrap
import threading
import unicodedata
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import docx
import pytest

from ngram_tui.errors import SourceError
from ngram_tui.storage.files.atomic import replacing
from ngram_tui.trainer.sources import files, lines
from tests.helpers import contents, query, read, run, train_on

TEXT = 'She said "it\'s a café" to me.\nA naïve second line, 5 km long.\n'
LINES = TEXT.splitlines()
PROSE = [
    "It was late in the year when we came to the house on the hill, and the wind had already "
    "taken most of the leaves. Nobody had lived there for a long time, though the garden showed "
    "that somebody had once cared a great deal for it.",
    "We carried our boxes in through the kitchen, because the front door would not open, and sat "
    "down on the floor to eat what was left of the bread.",
]


def write(name, data):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return path


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return packed.getvalue()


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


def test_word_documents_give_their_prose():
    document = docx.Document()
    document.add_heading("One two")
    document.add_paragraph("x = 1", document.styles.add_style("Source Code", 1))
    document.add_table(1, 1).cell(0, 0).text = "three"
    document.save("a.docx")
    assert read("a.docx") == ["One two", "three"]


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
    assert "skipped 1 hidden, 1 binary" in run("ngram-train", "m.db", "folder")


@pytest.mark.parametrize("name", ["bomb.gz", "bomb.zip"])
def test_an_archive_that_expands_too_far_is_refused(monkeypatch, name):
    monkeypatch.setattr(files, "ALWAYS_ALLOWED", 2_000_000)
    data = b"a a a a\n" * 1_000_000
    with pytest.raises(SourceError, match=f"{name}: expands"):
        read(write(name, gzip.compress(data) if name.endswith("gz") else zipped({"a.txt": data})))


@pytest.fixture
def server(monkeypatch):
    data = zipped({"final/en_US/en_US.blogs.txt": TEXT, "final/de_DE/de_DE.blogs.txt": "Hallo"})

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            fault = next(faults, None)
            self.send_response(404 if fault == "missing" else 200)
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            self.wfile.write(data[:50] if fault else data)

    faults = iter(["missing", "cut"])
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as running:
        threading.Thread(target=running.serve_forever, args=(0.01,)).start()
        yield running
        running.shutdown()


def test_a_url_is_downloaded_whole_and_once(server, home):
    url = f"http://127.0.0.1:{server.server_port}/data/Coursera-SwiftKey.zip?token=a/b.c"
    for cause in ("404|Not Found", "broke off"):
        with pytest.raises(SourceError, match=cause):
            read(url)
        assert not [path for path in home.glob("downloads/**/*") if path.is_file()]
    run("ngram-train", "m.db", url, "--include", "en_US.*")
    assert query("m.db", "SELECT name, lines FROM sources") == [("Coursera-SwiftKey.zip", 2)]
    server.shutdown()
    assert read(url, include=("de_*",)) == ["Hallo"]


def test_a_tag_that_a_sentence_mentions_swallows_nothing():
    assert read(write("a.md", "Use the <script> tag.\n\nAnd more.")) == [
        "Use the tag.",
        "And more.",
    ]


def test_a_download_leaves_the_scratch_file_of_another_alone(server, home):
    (home / "downloads/other").mkdir(parents=True)
    with replacing(home / "downloads/other/a.txt") as scratch:
        scratch.write_text("other")  # closing a handle would drop a POSIX lock
        url = f"http://127.0.0.1:{server.server_port}/a.zip"
        for status in (1, 1, 0):
            run("ngram-train", "m.db", url, status=status)
    assert (home / "downloads/other/a.txt").read_text() == "other"


def test_a_zip_with_a_damaged_name():
    with pytest.raises(SourceError, match=r"a\.zip: cannot be read"):
        read(write("a.zip", zipped({"é.txt": "text"}).replace("é".encode(), b"\xff\xff")))
