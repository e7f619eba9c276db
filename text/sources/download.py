"""Fetches a URL into the cache, once, under a name that says what the server sent."""

import hashlib
import http.client
import re
import shutil
import string
import urllib.request
import zlib
from collections.abc import Iterator
from itertools import chain
from pathlib import Path, PurePosixPath
from urllib.parse import quote, unquote, urlsplit

from ngram_tui.errors import SourceError, reason
from ngram_tui.progress import Report
from ngram_tui.storage.files import locations
from ngram_tui.storage.files.atomic import SUFFIX, remove_abandoned, replacing
from ngram_tui.text.sources import files
from ngram_tui.text.sources.formats import kinds

_PATIENCE = 30  # seconds of silence
_CHARSET = ".charset"
_SUFFIXES = {
    "text/html": ".html",
    "application/xhtml+xml": ".xhtml",
    "text/markdown": ".md",
    "text/csv": ".csv",
    "text/tab-separated-values": ".tsv",
    "application/json": ".json",
    "application/x-ndjson": ".jsonl",
    "application/jsonl": ".jsonl",
    "application/pdf": ".pdf",
    "application/epub+zip": ".epub",
    "application/vnd.oasis.opendocument.text": ".odt",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": ".docx",
    "application/x-tex": ".tex",
    "text/x-tex": ".tex",
    "application/mbox": ".mbox",
    "message/rfc822": ".eml",
    "application/x-tar": ".tar",
}
# Compression is recognised by its first bytes, because servers name it unreliably.
_PACKED = {b"PK\3\4": ".zip", b"\x1f\x8b": ".gz", b"BZh9": ".bz2", b"\xfd7zXZ": ".xz"}


def folder_of(url: str) -> Path:
    digest = hashlib.sha256(url.encode(errors="surrogateescape")).hexdigest()
    return locations.downloads() / digest[:16]


def cached(folder: Path) -> Path | None:
    return next(folder.glob("[!.]*"), None)


def charset(folder: Path) -> str:
    return (folder / _CHARSET).read_text("ascii") if (folder / _CHARSET).exists() else ""


def discard(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)


def _in_ascii(url: str) -> str:
    parts = urlsplit(url)
    url = parts._replace(netloc=parts.netloc.encode("idna").decode()).geturl()
    return quote(url, safe=string.punctuation, errors="surrogateescape")


def _received(response: http.client.HTTPResponse, report: Report) -> Iterator[bytes]:
    size, received = int(response.headers.get("Content-Length", 0)), 0
    while block := response.read(1 << 18):
        received += len(block)
        report("Downloading", received / size if size else None)
        yield block
    if received < size:
        raise OSError(f"the transfer broke off at {received:,} of {size:,} bytes")


def _inflated(name: str, blocks: Iterator[bytes]) -> Iterator[bytes]:
    either_header = zlib.MAX_WBITS | 32  # gzip's or zlib's
    inflater, packed, unpacked = zlib.decompressobj(either_header), 0, 0
    for block in blocks:
        packed += len(block)
        while block:
            if inflater.eof:
                inflater = zlib.decompressobj(either_header)
            piece = inflater.decompress(block, files.BLOCK)
            block = inflater.unused_data or inflater.unconsumed_tail
            files.refuse_bomb(name, packed, unpacked := unpacked + len(piece))
            yield piece
    yield inflater.flush()
    if not inflater.eof:
        raise OSError("the transfer broke off")


def _body(url: str, response: http.client.HTTPResponse, report: Report) -> Iterator[bytes]:
    coding = response.headers.get("Content-Encoding", "").strip().lower()
    if coding in ("br", "zstd", "compress"):
        raise OSError(f"the server packed it as {coding}, unasked")
    blocks = _received(response, report)
    return _inflated(url, blocks) if coding in ("gzip", "x-gzip", "deflate") else blocks


def _is_packed(suffix: str) -> bool:
    return suffix in files.PACKED or kinds.BY_SUFFIX.get(suffix) in kinds.BINARY


def _name(url: str, response: http.client.HTTPResponse, head: bytes) -> str:
    """Choose a file name whose suffix gives the format of what the server sent."""
    asked, reached = (PurePosixPath(unquote(urlsplit(each).path)) for each in (url, response.url))
    offered = PurePosixPath(response.headers.get_filename() or "")
    named = next((each for each in (offered, reached, asked) if each.suffix), asked)
    name, suffix = re.sub(r"[^\w.-]", "_", named.name).lstrip(".") or "index", named.suffix.lower()
    told = _SUFFIXES.get(response.headers.get_content_type(), "")
    packing = next((each for mark, each in _PACKED.items() if head.startswith(mark)), "")
    is_page = told == ".html" and head.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<")
    expected = asked.suffix.lower()
    if is_page and (_is_packed(expected) or kinds.BY_SUFFIX.get(expected) in kinds.WITH_COLUMNS):
        raise OSError(f"the server sent a web page in place of {asked.name}, perhaps to log in")
    if packing and not _is_packed(suffix):
        return name + (told if packing == ".zip" and _is_packed(told) else packing)
    if suffix in (".gz", ".tgz") and not packing:  # it was unpacked on the way
        return name[: -len(suffix)] + ".tar" * (suffix == ".tgz")
    # Many servers call whatever they do not know HTML, and TSV "text/csv".
    is_named = _is_packed(suffix) or (suffix in kinds.BY_SUFFIX and not is_page)
    return name if is_named or suffix == told else name + told


def download(url: str, report: Report) -> Path:
    folder = folder_of(url)
    if found := cached(folder):
        return found
    try:
        with urllib.request.urlopen(_in_ascii(url), timeout=_PATIENCE) as response:
            body = _body(url, response, report)
            head = next(body, b"")
            target = folder / _name(url, response, head)[-60:].lstrip(".")
            locations.make_private_folder(folder)
            remove_abandoned(locations.downloads(), f"*/.*{SUFFIX}")
            with replacing(target) as scratch, scratch.open("wb") as file:
                file.writelines(chain([head], body))
                if declared := response.headers.get_content_charset():
                    with replacing(folder / _CHARSET) as note:
                        note.write_text(declared, "ascii")
    except (OSError, ValueError, zlib.error, http.client.HTTPException) as error:
        raise SourceError(
            f"{url}: cannot download ({reason(error)}). Check the address, and try again."
        ) from error
    return target
