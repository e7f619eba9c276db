"""One file on its way to a format's reader: its bytes or text, and the state of the run."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain

from ngram_tui.errors import SourceError, UnreadableError, reason
from ngram_tui.storage.files import decoding
from ngram_tui.text.sources.files import FAULTS, File
from ngram_tui.text.sources.lines import split_lines
from ngram_tui.text.sources.mailbox import Mailbox
from ngram_tui.text.sources.options import ReadOptions
from ngram_tui.text.sources.senders import Senders
from ngram_tui.text.sources.skipped import Skipped

LARGEST_DOCUMENT = 50_000_000  # bytes of markup, in a format that is parsed whole
MOST_TAGS = 3_000_000  # each tag takes a parser a few hundred bytes
_LARGEST_WITH_PICTURES = 500_000_000
_JUDGED = 65_536  # bytes at the start, which are searched for the format and the encoding
# Stands for a formula or a cross-reference. It is counted as a number, and never suggested.
PLACEHOLDER = "0"
# A reader adds this after its markup. If it does not come out as prose, then something that was
# left open has swallowed the rest of the file. Unicode keeps this code point out of real text.
END_MARK = "\ufdd0"


def too_large(name: str, limit: str = f"{LARGEST_DOCUMENT // 10**6} MB of markup") -> SourceError:
    return UnreadableError(
        f"{name}: a document may hold {limit} at most. Split it, or save it as plain text.",
        "too large",
    )


@dataclass
class SourceDocument:
    file: File
    options: ReadOptions = field(default_factory=ReadOptions)
    skipped: Skipped = field(default_factory=Skipped)
    senders: Senders = field(default_factory=Senders)
    charset: str = ""  # as a server declared it
    mailbox: Mailbox = field(default_factory=Mailbox)
    all_mail: Callable[[], Iterable["SourceDocument"]] = tuple  # opens the run's mail once more

    def __post_init__(self) -> None:
        self.name = self.file.name
        first = next(self.file.blocks, b"")
        self.head = first[:_JUDGED]
        self.blocks: Iterator[bytes] = chain([first], self.file.blocks)
        self.shortfall = ""  # why some of the file was not read, if that is so

    def read_in_part(self, why: str) -> None:
        """Record that prose may be missing. The summary says so, and nothing is unlearned."""
        if not self.shortfall:
            self.shortfall = why
            self.skipped.add("in part", f"{self.name} ({why})")

    def lose(self, kind: str, part: str) -> None:
        """Record that a named part could not be read, such as a damaged message in a mailbox."""
        self.shortfall = self.shortfall or kind
        self.skipped.add(kind, part)

    def until_end_mark(self, paragraphs: Iterable[str], why: str) -> Iterator[str]:
        """Pass paragraphs on without END_MARK. If it never comes, the file was read in part."""
        is_whole = False
        for paragraph in paragraphs:
            is_whole |= END_MARK in paragraph
            if rest := paragraph.replace(END_MARK, "").strip():
                yield rest
        if not is_whole:
            self.read_in_part(why)

    def opening(self) -> str:
        """The start of the text, from which its format can be recognised."""
        return decoding.preview(self.head, self._encoding())

    def _encoding(self, declaration: re.Pattern[bytes] | None = None) -> str:
        """Prefer the user's --encoding, then the server's charset, then the file's declaration."""
        if self.options.encoding != ReadOptions.encoding:
            return self.options.encoding
        found = declaration and declaration.search(self.head)
        own = found[found.lastindex or 0].decode() if found else ""
        # A declaration that could be read as ASCII is not in UTF-16, whatever it says.
        labels = (self.charset, "" if "16" in own and "utf" in own.lower() else own)
        return next(filter(decoding.is_known, labels), self.options.encoding)

    def pieces(self, declaration: re.Pattern[bytes] | None = None) -> Iterator[str]:
        """The decoded text, as a stream. `declaration` finds the file's own encoding."""
        label, replace = self._encoding(declaration), self.options.replace_bad_bytes
        return decoding.decode(self.name, self.blocks, label, replace)[0]

    def lines(self) -> Iterator[str]:
        return chain.from_iterable(split_lines(self.pieces(), cut=False))

    def text(self, declaration: re.Pattern[bytes] | None = None) -> str:
        return decoding.with_newlines("".join(self.limited(self.pieces(declaration))))

    def limited(self, pieces: Iterable[str]) -> Iterator[str]:
        size = 0
        for piece in pieces:
            if (size := size + len(piece)) > LARGEST_DOCUMENT:
                raise too_large(self.name)
            yield piece

    def data(self) -> bytes:
        whole = bytearray()
        for block in self.blocks:
            whole += block
            if len(whole) > _LARGEST_WITH_PICTURES:
                raise too_large(self.name, f"{_LARGEST_WITH_PICTURES // 10**6} MB")
        return bytes(whole)

    def is_wanted(self, sender: str, address: str) -> bool:
        return self.senders.accepts(sender, address, self.options.senders)

    @contextmanager
    def parsing(self, kind: str) -> Iterator[None]:
        """Turn the many errors that parsers raise for a damaged file into one clear message."""
        try:
            yield
        except (*FAULTS, ValueError, LookupError, RuntimeError, SyntaxError, TypeError) as error:
            raise UnreadableError(
                f"{self.name}: not {kind}, or damaged ({reason(error)[:80]}). Save it again."
            ) from error
