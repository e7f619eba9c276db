"""A download is read as the response's headers say."""

import gzip
import shutil
import threading
import zlib
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import unquote

import pytest

from ngram_tui.errors import SourceError
from ngram_tui.storage.files.atomic import replacing
from tests.documents import SAMPLES, write, zipped
from tests.helpers import query, read, refused, run

PAGE = "<p>Un <b>café</b>".encode()
PLAIN = "Un café".encode()
HTML = {"Content-Type": "text/html"}


class Site(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.pages = {}

    def serve(self, path, body, headers=None, status=200):
        """Return the page's URL."""
        self.pages[unquote(path)] = status, {"Content-Length": len(body)} | (headers or {}), body
        return f"http://127.0.0.1:{self.server_port}{path}"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        status, headers, body = self.server.pages.get(unquote(self.path), (404, {}, b""))
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Site() as running:
        threading.Thread(target=running.serve_forever, args=(0.01,)).start()
        yield running
        running.shutdown()


@pytest.mark.parametrize(
    ("path", "headers", "body"),
    [
        ("/page.php", HTML, PAGE),
        ("/St._Louis", HTML, PAGE),
        ("/notes.txt", HTML, PAGE),
        ("/", {"Content-Type": "text/html; charset=ISO-8859-1"}, PAGE.decode().encode("latin-1")),
        ("/café au lait.txt", {}, PLAIN),
        ("/caf%C3%A9.txt", {}, PLAIN),
        ("/a.md", {"Content-Type": "text/plain"}, "Un *café*".encode()),
        ("/a.txt", {"Content-Encoding": "gzip"}, gzip.compress(b"Un ") + gzip.compress(PLAIN[3:])),
        ("/a", HTML | {"Content-Encoding": "deflate"}, zlib.compress(PAGE)),
        ("/a.txt.gz", {"Content-Encoding": "gzip"}, gzip.compress(PLAIN)),
        ("/a.txt.gz", {"Content-Encoding": "gzip"}, gzip.compress(gzip.compress(PLAIN))),
        ("/get.php", {"Content-Disposition": 'attachment; filename="../a.md"'}, b"# " + PLAIN),
        ("/get", {"Content-Type": "application/octet-stream"}, zipped({"a.txt": PLAIN})),
        ("/c.zip", HTML, zipped({"a.txt": PLAIN})),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_the_headers_decide(site, path, headers, body):
    url = site.serve(path, body, headers)
    assert read(url) == ["Un café"]
    site.pages.clear()
    assert read(url) == ["Un café"]


def test_a_redirect_or_a_type_names_the_format(site):
    site.serve("/files/a.md", b"# " + PLAIN)
    assert read(site.serve("/latest", b"", {"Location": "/files/a.md"}, 302)) == ["Un café"]
    book, kind = SAMPLES / "essay.epub", {"Content-Type": "application/epub+zip"}
    assert read(site.serve("/11.epub.images", book.read_bytes(), kind)) == read(book)


@pytest.mark.parametrize(
    ("headers", "body", "cause"),
    [
        (HTML, b"<p>Please log in", "sent a web page"),
        ({}, b"Please log in", "cannot be read"),
        ({}, zipped({"a.png": bytes(99)}), "no text found"),
        ({"Content-Encoding": "gzip"}, gzip.compress(bytes(999))[:-9], "broke off"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_download_that_fails_to_read_is_not_kept(site, headers, body, cause):
    with pytest.raises(SourceError, match=cause):
        read(site.serve("/c.zip", body, headers))
    assert read(site.serve("/c.zip", zipped({"a.txt": PLAIN}))) == ["Un café"]


def test_one_that_only_needs_an_option_is_kept(site):
    url = site.serve("/a.txt", "Un café".encode("latin-1"))
    with pytest.raises(SourceError, match="--encoding"):
        read(url)
    site.pages.clear()
    assert read(url, encoding="latin-1") == ["Un café"]


def test_a_url_is_downloaded_whole_and_once(site, home):
    data = zipped({"final/en_US/en_US.blogs.txt": PLAIN, "final/de_DE/de_DE.blogs.txt": "Hallo"})
    path = "/data/Coursera-SwiftKey.zip?token=a/b.c"
    for status, cause in ((404, "404|Not Found"), (200, "broke off")):
        with pytest.raises(SourceError, match=cause):
            read(site.serve(path, data[:50], {"Content-Length": len(data)}, status))
        assert not [path for path in home.glob("downloads/**/*") if path.is_file()]
    run("ngram-train", "m.db", url := site.serve(path, data), "--include", "en_US.*")
    assert query("m.db", "SELECT name, lines FROM sources") == [("Coursera-SwiftKey.zip", 1)]
    site.pages.clear()
    assert read(url, include=("de_*",)) == ["Hallo"]


def test_a_download_leaves_the_scratch_file_of_another_alone(site, home):
    (home / "downloads/other").mkdir(parents=True)
    with replacing(home / "downloads/other/a.txt") as scratch:
        scratch.write_text("other")  # closing a handle would drop a POSIX lock
        run("ngram-train", "m.db", site.serve("/a.txt", PLAIN))
    assert (home / "downloads/other/a.txt").read_text() == "other"


def test_adding_reads_the_cached_download_and_no_token_is_stored(site, home):
    url = site.serve("/a.txt?token=sesame", PLAIN)
    run("ngram-train", "m.db", url)
    site.pages.clear()
    run("ngram-train", "m.db", write("b.txt", "more"), "--add")
    assert query("m.db", "SELECT name FROM sources") == [("a.txt",), ("b.txt",)]
    for path in filter(Path.is_file, [Path("m.db"), *home.glob("*/**/*")]):
        assert b"sesame" not in bytes(path) + path.read_bytes()
    shutil.rmtree(home / "downloads")
    assert "a.txt: its download is gone" in refused("ngram-train", "m.db", "--add")
    run("ngram-train", "m.db", site.serve("/a.txt?token=sesame", PLAIN), "--add")
    assert query("m.db", "SELECT name FROM sources") == [("a.txt",), ("b.txt",)]
