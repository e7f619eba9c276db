"""Bytes to text, the same way for the trainer and the editor.

Nothing is guessed: a byte order mark wins, otherwise the encoding given.
"""

import codecs
import io
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import webencodings

from ngram_tui.errors import BinaryFileError, EncodingError, SourceError, reason

_SNIFFED = 8192  # bytes in which binary data is looked for
_NOT_FOR_FILES = ("idna", "punycode", "unicode-escape", "raw-unicode-escape", "utf-7", "undefined")
_CONTROLS = dict.fromkeys({*range(32)} - {*b"\t\n\v\f\r\x1b"})
_FEW_CONTROLS, _MOST_CONTROL_SHARE = 8, 0.05


def lookup(label: str) -> "webencodings.Encoding":
    """Find an encoding by its name, as either the web or Python spells it."""
    try:
        codec = codecs.lookup(label)
        "".encode(codec.name)  # refuses codecs such as "hex", which are not for text
        if codec.name in _NOT_FOR_FILES:
            raise LookupError
        own = webencodings.Encoding(codec.name, codec)
    except (LookupError, ValueError):
        own = None
    found = (label.isascii() and webencodings.lookup(label)) or (
        own and (webencodings.lookup(own.name) or own)
    )
    if not found:
        raise SourceError(f"--encoding {label}: unknown encoding. Try windows-1252 or utf-16.")
    return found


def is_known(label: str) -> bool:
    try:
        return bool(lookup(label))
    except SourceError:
        return False


def has_byte_order_mark(head: bytes) -> bool:
    return head.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))


def preview(data: bytes, label: str) -> str:
    """Decode text that is only inspected and never kept, so bad bytes are replaced."""
    return with_newlines(webencodings.decode(data, lookup(label))[0])


def _refuse_binary(name: str, head: bytes, encoding: "webencodings.Encoding") -> None:
    """Text may hold a stray control character. Binary data holds one in ten bytes, or more."""
    text = webencodings.decode(head[:_SNIFFED], encoding)[0]
    controls = len(text) - len(text.translate(_CONTROLS))
    is_dense = controls > _MOST_CONTROL_SHARE * len(text)
    is_dense &= controls > _FEW_CONTROLS or controls * 4 > len(text)
    if is_dense or head.startswith(b"%PDF-"):
        raise BinaryFileError(
            f"{name}: binary data, not text. Give a text file; "
            "if this is UTF-16 without a byte order mark, add --encoding utf-16le.",
            "binary",
        )


def decode(
    name: str, blocks: Iterable[bytes], label: str = "utf-8", replace: bool | None = None
) -> tuple[Iterator[str], str]:
    """The text in pieces, without its byte order mark, and the name of its codec.

    `replace` says whether to replace bad bytes. It is None for a command with no such option.
    """
    encoding, blocks = lookup(label), iter(blocks)
    head = next(blocks, b"")
    _refuse_binary(name, head, encoding)
    codec: str = webencodings.decode(head[:3], encoding)[1].codec_info.name

    def pieces() -> Iterator[str]:
        lines = 1
        try:
            errors = "replace" if replace else "strict"
            for piece in webencodings.iter_decode(chain([head], blocks), encoding, errors)[0]:
                lines += piece.count("\n")
                yield piece
        except UnicodeError as error:
            if isinstance(error, UnicodeDecodeError):
                lines += error.object[: error.start].decode(codec, "replace").count("\n")
            raise EncodingError(
                f"{name}, line {lines}: not valid {codec}. Name its encoding, "
                "as in --encoding windows-1252"
                + ("." if replace is None else ", or add --replace-bad-bytes.")
            ) from error

    return pieces(), codec


def read_text(path: Path, label: str = "utf-8") -> str:
    """A whole file, with every line end as a newline."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise SourceError(f"{path}: cannot be read ({reason(error)}). Check the path.") from error
    return text_of(str(path), data, label)


def text_of(name: str, data: bytes, label: str = "utf-8") -> str:
    return with_newlines("".join(decode(name, [data], label)[0]))


def with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def pieces_with_newlines(pieces: Iterable[str]) -> Iterator[str]:
    """Like `with_newlines`, for a stream, where a line end may lie across two pieces."""
    return map(io.IncrementalNewlineDecoder(None, translate=True).decode, pieces)
