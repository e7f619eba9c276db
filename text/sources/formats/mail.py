"""The messages of an mbox, or a single one, as a stream."""

import email
import hashlib
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from email.errors import MessageError
from email.header import decode_header
from email.message import Message
from email.utils import parseaddr

from ngram_tui.errors import BinaryFileError, EncodingError
from ngram_tui.storage.files import decoding
from ngram_tui.text.sources.document import SourceDocument
from ngram_tui.text.sources.formats import replies

LARGEST_MESSAGE = 20_000_000  # bytes; what follows is nearly always the rest of an attachment
# Not every program escapes a line of prose that opens with "From ", so a header must follow.
_SEPARATOR = re.compile(rb"\nFrom (?:[^\n]{0,200}\d:\d\d[^\n]{0,50}|-? *\r?)\n(?=[!-9;-~]{1,99}:)")
_LONGEST_SEPARATOR = 400
_CODING = "Content-Transfer-Encoding"
_ESCAPED = re.compile(rb"\n>(>*From )")
_END_OF_HEADERS = re.compile(rb"\n\r?\n|\Z")
_EXPUNGED = re.compile(r"[0-9a-f]{3}[89a-f]").fullmatch  # Thunderbird's flag on deleted mail


def _split(blocks: Iterable[bytes]) -> Iterator[bytes]:
    message, rest = bytearray(), b"\n"
    for block in blocks:
        *ends, rest = _SEPARATOR.split(rest + block)
        for end in ends:
            yield bytes(message + end)
            message.clear()
        if len(message) <= LARGEST_MESSAGE:
            message += rest[:-_LONGEST_SEPARATOR]
        rest = rest[-_LONGEST_SEPARATOR:]
    yield bytes(message + rest)


def _messages(document: SourceDocument) -> Iterator[bytes]:
    blocks: Iterable[bytes] = document.blocks
    if decoding.has_mark(document.head):
        blocks = map(str.encode, document.pieces())
    if b"\n" not in document.head:
        blocks = (block.replace(b"\r", b"\n") for block in blocks)
    is_mbox = document.opening().lstrip().startswith("From ")
    for message in _split(blocks):
        message = message.lstrip()
        if document.file.suffix == ".emlx":  # Apple Mail: the length, the message, and its flags
            length, _, rest = message.partition(b"\n")
            message = rest[: int(length)] if length.strip().isdigit() else message
        if message:
            yield _ESCAPED.sub(rb"\n\1", message) if is_mbox else message


def _label(declared: str | None, document: SourceDocument) -> str:
    """ASCII is what programs declare when they do not know."""
    is_told = declared and declared != "us-ascii" and decoding.is_known(declared)
    return str(declared) if is_told else document.options.encoding


def _sender(headers: Message, document: SourceDocument) -> tuple[str, str]:
    raw = next((value for key, value in headers.raw_items() if key.lower() == "from"), "")
    plain = decoding.preview(raw.encode(errors="surrogateescape"), document.options.encoding)
    name, address = parseaddr(plain := " ".join(plain.split()))
    if "@" not in address:  # such as: Lee, Ann <ann@example.org>
        name, _, address = plain.removesuffix(">").partition("<")
    with suppress(MessageError, UnicodeError):
        name = "".join(
            part if isinstance(part, str) else decoding.preview(part, _label(charset, document))
            for part, charset in decode_header(name)
        )
    return name.strip(), address


def _bodies(part: Message) -> list[Message]:
    """The parts that a reader sees as the message. Of alternatives, the first that has text."""
    kind = part.get_content_type()
    if part.get_content_disposition() == "attachment" or part.get_filename():
        return []
    if kind.startswith("multipart/") and part.is_multipart():
        found = [_bodies(each) for each in part.get_payload() if isinstance(each, Message)]
        if kind == "multipart/mixed":
            return [body for bodies in found for body in bodies]
        return next(filter(None, found), [])
    return [part] if kind in ("text/plain", "text/html") and _payload(part).strip() else []


def _payload(part: Message) -> bytes:
    # Mail servers may pad lines with spaces, which Python's decoders do not allow for.
    if coding := str(part.get(_CODING, "")).strip().lower():
        part.replace_header(_CODING, coding)
    if coding == "quoted-printable" and (packed := str(part.get_payload())).isascii():
        part.set_payload(re.sub(r"=[ \t]+(?=\r?\n)", "=", packed))
    data = part.get_payload(decode=True)
    return data if isinstance(data, bytes) else b""


def _lines(part: Message, document: SourceDocument) -> list[str]:
    label = _label(part.get_content_charset(), document)
    pieces, _ = decoding.decode("", [_payload(part)], label, document.options.replace_bad_bytes)
    text = decoding.with_newlines("".join(pieces))
    if part.get_content_subtype() == "html":
        return replies.html_lines(document.name, text)
    if str(part.get_param("format")).lower() == "flowed":
        return replies.unflowed(text, str(part.get_param("delsp")).lower() == "yes")
    return text.split("\n")


def _is_repeated(message: Message, prose: list[str], document: SourceDocument) -> bool:
    """Gmail keeps a copy of a message in the folder of each of its labels."""
    mark = hashlib.sha256(ascii((str(message["Message-ID"]), prose)).encode()).digest()[:12]
    is_repeated = "Message-ID" in message and mark in document.mails_read
    document.mails_read.add(mark)
    return is_repeated


def _prose(data: bytes, name: str, document: SourceDocument) -> list[str]:
    message = email.message_from_bytes(data)
    if len(data) > LARGEST_MESSAGE:
        document.skipped.add(f"beyond the first {LARGEST_MESSAGE // 10**6} MB", name)
    if _EXPUNGED(str(message["X-Mozilla-Status"])):
        why = "deleted"
    elif str(message["Auto-Submitted"]).lower().startswith("auto-replied"):
        why = "automatic"
    else:
        lines = [line for part in _bodies(message) for line in [*_lines(part, document), ""]]
        prose = replies.own_prose(lines, document.options.wrapped)
        if prose and not _is_repeated(message, prose, document):
            return prose
        why = "read already" if prose else "without text of its own"
    document.skipped.add(why, name)
    return []


def read(document: SourceDocument) -> Iterator[str]:
    for number, data in enumerate(_messages(document), 1):
        name = f"{document.name} message {number}"
        try:
            headers = email.message_from_bytes(_END_OF_HEADERS.split(data, 1)[0])
            if not headers.keys():
                document.skipped.add("not mail", name)
            elif document.is_wanted(*_sender(headers, document)):
                yield from _prose(data, name, document)
        except EncodingError:
            document.skipped.add("in another encoding (see --encoding, --replace-bad-bytes)", name)
        except (BinaryFileError, RecursionError, ValueError):
            document.skipped.add("damaged", name)
