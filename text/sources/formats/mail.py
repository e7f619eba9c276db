"""Reads the sender's own prose from each message of a mailbox, or from a single message."""

import email
import hashlib
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from email.errors import MessageError
from email.header import decode_header
from email.message import Message
from email.utils import mktime_tz, parseaddr, parsedate_tz
from itertools import chain, groupby

from ngram_tui.errors import BinaryFileError, EncodingError, SourceError
from ngram_tui.storage.files import decoding
from ngram_tui.text.paragraphs import Wrapping
from ngram_tui.text.sources.document import SourceDocument
from ngram_tui.text.sources.formats import replies
from ngram_tui.text.sources.formats.mail_signs import Envelope
from ngram_tui.text.sources.mailbox import ReceivedParagraphs
from ngram_tui.text.sources.senders import EVERYONE, Senders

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
    if decoding.has_byte_order_mark(document.head):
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
    """Return the encoding of a part. Programs declare ASCII when they do not know it."""
    is_declared = declared and declared != "us-ascii" and decoding.is_known(declared)
    return str(declared) if is_declared else document.options.encoding


def _header(headers: Message, name: str, document: SourceDocument) -> str:
    raw = next((value for key, value in headers.raw_items() if key.lower() == name), "")
    plain = decoding.preview(raw.encode(errors="surrogateescape"), document.options.encoding)
    return " ".join(plain.split())


def _decoded(text: str, document: SourceDocument) -> str:
    """Decodes words such as =?utf-8?q?Zo=C3=AB?= in a header."""
    with suppress(MessageError, UnicodeError):
        text = "".join(
            part if isinstance(part, str) else decoding.preview(part, _label(charset, document))
            for part, charset in decode_header(text)
        )
    return text.strip()


def _sender(headers: Message, document: SourceDocument) -> tuple[str, str]:
    name, address = parseaddr(plain := _header(headers, "from", document))
    if "@" not in address:  # such as: Lee, Ann <ann@example.org>
        name, _, address = plain.removesuffix(">").partition("<")
    return _decoded(name, document), address


def _time(message: Message) -> float | None:
    with suppress(ValueError, OverflowError):
        if date := parsedate_tz(str(message["Date"])):
            return mktime_tz(date)
    return None


def _bodies(part: Message) -> list[Message]:
    """Find the parts that make up the message. Of alternatives, take the first with text."""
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
    return replies.plain_lines(text)


def _is_repeated(message: Message, prose: list[str], document: SourceDocument) -> bool:
    """Gmail keeps a copy of a message in the folder of each of its labels."""
    mark = hashlib.sha256(ascii((str(message["Message-ID"]), prose)).encode()).digest()[:12]
    is_repeated = "Message-ID" in message and mark in document.mailbox.messages_read
    document.mailbox.messages_read.add(mark)
    return is_repeated


def _own_text(message: Message, address: str, document: SourceDocument) -> replies.OwnText:
    subject = _decoded(_header(message, "subject", document), document)
    envelope = Envelope(address, subject, "In-Reply-To" in message or "References" in message)
    lines = [line for part in _bodies(message) for line in [*_lines(part, document), ""]]
    return replies.own_text(lines, envelope)


def _paragraphs(lines: list[str], document: SourceDocument) -> list[str]:
    wrapping = Wrapping.of(lines, document.options.wrapped)
    return list(chain.from_iterable(wrapping.paragraphs([lines])))


def _runs(lines: list[str]) -> list[list[str]]:
    """The lines between blank lines, which stay together however a program wraps them."""
    return [list(run) for is_filled, run in groupby(lines, bool) if is_filled]


def _received(documents: Iterable[SourceDocument]) -> Iterator[tuple[list[str], float | None]]:
    """The paragraphs and the time of each message that `--from` leaves out."""
    senders = Senders()
    for document in documents:
        # What cannot be read is reported when the sources are read for their text.
        with suppress(SourceError):
            for data in _messages(document):
                with suppress(EncodingError, BinaryFileError, RecursionError, ValueError):
                    name, address = _sender(_headers(data), document)
                    if not senders.accepts(name, address, document.options.senders):
                        message = email.message_from_bytes(data)
                        lines = _own_text(message, address, document).lines
                        runs = map(" ".join, _runs(lines))
                        yield [*runs, *_paragraphs(lines, document)], _time(message)


def _not_received(lines: list[str], time: float | None, document: SourceDocument) -> list[str]:
    """The paragraphs of the lines, without those that someone else had sent before."""
    wanted, mailbox = document.options.senders, document.mailbox
    if not wanted or EVERYONE in wanted:
        return _paragraphs(lines, document)
    if mailbox.received is None:
        mailbox.received = ReceivedParagraphs(_received(document.all_mail()))
    holds = mailbox.received.holds
    kept = [line for run in _runs(lines) if not holds(" ".join(run), time) for line in [*run, ""]]
    return [each for each in _paragraphs(kept, document) if not holds(each, time)]


def _prose(data: bytes, name: str, address: str, document: SourceDocument) -> list[str]:
    message = email.message_from_bytes(data)
    if len(data) > LARGEST_MESSAGE:
        document.lose(f"beyond the first {LARGEST_MESSAGE // 10**6} MB", name)
    if _EXPUNGED(str(message["X-Mozilla-Status"])):
        why = "deleted"
    elif str(message["Auto-Submitted"]).lower().startswith("auto-replied"):
        why = "automatic"
    else:
        own = _own_text(message, address, document)
        prose = _not_received(own.lines, _time(message), document)
        if prose and not _is_repeated(message, prose, document):
            if own.is_cut or len(" ".join(prose).split()) < len(" ".join(own.lines).split()):
                document.skipped.add("in part, as a copy of another mail", name)
            return prose
        why = "read already" if prose else "without text of its own"
    document.skipped.add(why, name)
    return []


def _headers(data: bytes) -> Message:
    return email.message_from_bytes(_END_OF_HEADERS.split(data, 1)[0])


def read(document: SourceDocument) -> Iterator[str]:
    for number, data in enumerate(_messages(document), 1):
        name = f"{document.name} message {number}"
        try:
            headers = _headers(data)
            sender, address = _sender(headers, document)
            if not headers.keys():
                document.lose("not mail", name)
            elif document.is_wanted(sender, address):
                yield from _prose(data, name, address, document)
        except EncodingError:
            document.lose("in another encoding (see --encoding, --replace-bad-bytes)", name)
        except (BinaryFileError, RecursionError, ValueError):
            document.lose("damaged", name)
