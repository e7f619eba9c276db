"""Reads each file of each source by its format."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from ngram_tui.errors import ColumnError, SourceError, UnreadableError
from ngram_tui.progress import Report
from ngram_tui.storage.files.locations import STANDARD_INPUT, real
from ngram_tui.text.sources.document import SourceDocument
from ngram_tui.text.sources.files import SECRETS, Finder, reading
from ngram_tui.text.sources.formats import kinds
from ngram_tui.text.sources.lines import paragraphs, split_lines
from ngram_tui.text.sources.mailbox import Mailbox
from ngram_tui.text.sources.options import ReadOptions
from ngram_tui.text.sources.senders import Senders
from ngram_tui.text.sources.skipped import Skipped
from ngram_tui.text.sources.source import TextSource

_ARPA_HEADER = re.compile(r"^\\data\\\s+ngram +1 *=", re.MULTILINE)
_MEANT_FOR = {"--column": "a CSV or JSON file", "--include": "a folder or an archive"}


class NoTextError(SourceError):
    """Every source was gone through, and none gave a paragraph."""


class Reader:
    def __init__(
        self,
        sources: Sequence[str | TextSource],
        options: ReadOptions,
        report: Report,
        only_one_sender: bool = False,
    ) -> None:
        """`options` apply to the sources given as strings. A `TextSource` has its own."""
        self.sources = [TextSource.of(s, options) if isinstance(s, str) else s for s in sources]
        self.names = [source.name for source in self.sources]
        self._options, self._report = options, report
        self._skipped, self._senders = Skipped(), Senders(only_one_sender)
        self._mailbox = Mailbox()
        self._files = 0
        self.empty: list[str] = []  # the files that were read whole, and hold no prose
        self._first_fault: UnreadableError | None = None
        self._unused = {"--column": options.column, "--include": options.include}
        for source in self.sources:
            if source.path != STANDARD_INPUT and not source.is_download:
                with reading(source.path):
                    Path(source.path).stat()

    @property
    def has_skipped_secrets(self) -> bool:
        return SECRETS in self._skipped.counts

    def summary(self) -> list[str]:
        """Lines that say what was left out. Call this after everything is read."""
        return [*self._senders.lines(), *self._skipped.lines()]

    def _opened(
        self, source: TextSource, skipped: Skipped, taken: set[Path]
    ) -> Iterator[SourceDocument]:
        path, charset = None if source.path == STANDARD_INPUT else Path(source.path), ""
        if source.is_download:
            from ngram_tui.text.sources import download

            folder = Path(source.path)
            path = download.cached(folder) or download.download(source.url, self._report)
            charset = download.charset(folder)
        for file in Finder(source.options, self._report, skipped, taken).files(path):
            own_charset = "" if file.is_member else charset
            yield SourceDocument(
                file, source.options, skipped, self._senders, own_charset, self._mailbox, self._mail
            )

    def _mail(self) -> Iterator[SourceDocument]:
        """Every file of mail, for a look ahead. Faults are left for the real reading to report."""
        for source in self.sources:
            path = Path(source.path)
            if source.path != STANDARD_INPUT and (path.is_file() or path.is_dir()):  # not a pipe
                with suppress(SourceError):
                    for document in self._opened(source, Skipped(), set()):
                        with suppress(SourceError):
                            if kinds.kind_of(document) == "mail":
                                yield document

    def arpa(self) -> tuple[str, Iterator[str]] | None:
        """The name and text of the only source, if that is an ARPA model."""
        source = self.sources[0]
        if len(self.sources) > 1 or not (source.is_download or Path(source.path).is_file()):
            return None
        # A model is not text, so neither its name nor its folder makes it a file of secrets.
        as_it_is = replace(source, options=replace(source.options, verbatim=True))
        documents = self._opened(as_it_is, Skipped(), set())
        with _discarding_if_unreadable(source):
            document = next(documents, None)
        if document is None or document.file.is_member:
            return None
        if document.file.suffix != ".arpa" and not _ARPA_HEADER.search(document.opening()):
            return None

        def pieces() -> Iterator[str]:
            with _discarding_if_unreadable(source):
                yield from document.pieces()
            next(documents, None)  # the file stays open for as long as its finder lives

        return document.name, pieces()

    def paragraphs(self) -> Iterator[tuple[int, list[str]]]:
        """Batches of paragraphs, each with the index of its source."""
        return ((place, batch) for place, _, batches in self.documents() for batch in batches)

    def documents(self) -> Iterator[tuple[int, SourceDocument, Iterator[list[str]]]]:
        """Each file that holds prose, with the index of its source and its paragraphs."""
        # A file counts once, even if it is named and so is its folder.
        taken = {real(Path(source.path)) for source in self.sources}
        for place, source in enumerate(self.sources):
            files, messages, document = self._files, self._senders.messages, None
            skips = self._skipped.counts.total()
            with _discarding_if_unreadable(source):
                for document in self._opened(source, self._skipped, taken):
                    if batches := self._batches(source, document):
                        self._files += 1
                        yield place, document, batches
            if document is None and skips == self._skipped.counts.total():
                self._skipped.add("empty", source.name)
            is_empty = (files, messages) == (self._files, self._senders.messages)
            if is_empty and not (source.options.include or source.options.column):
                _discard(source)
        if self._files or self._senders.messages:
            self._senders.check(self._options.senders)
        if not self._files:
            raise self._first_fault or self._nothing_found()
        for option in filter(self._unused.get, self._unused):
            raise SourceError(f"{option} is for {_MEANT_FOR[option]}, and no source is one.")

    def _nothing_found(self) -> NoTextError:
        shown = [each.name if each.is_download else each.path for each in self.sources[:3]]
        hint = "Check --include." if self._options.include else "Give a source that holds some."
        skipped = [line for line in self.summary() if not line.startswith("Skipped, empty")]
        found = "no text found" if skipped else "empty, no text found"
        return NoTextError(" ".join([f"{', '.join(shown)}: {found}.", hint, *skipped]))

    def _batches(self, source: TextSource, document: SourceDocument) -> Iterator[list[str]] | None:
        """Start to read a file. Return None if it is empty, or is in a folder and unreadable."""
        is_member, messages = document.file.is_member, self._senders.messages
        if is_member:
            self._unused.pop("--include", None)
        secret_files = self._skipped.counts[SECRETS]
        batches = filter(None, self._read(source, document))
        try:
            first = next(batches, None)
        except UnreadableError as error:
            if not is_member:
                raise
            self._skipped.add(error.kind, document.name)
            if isinstance(error, ColumnError):
                self._first_fault = self._first_fault or error
            return None
        if first:
            return chain([first], batches)
        if not document.shortfall:
            self.empty.append(document.name)
            if (messages, secret_files) == (self._senders.messages, self._skipped.counts[SECRETS]):
                self._skipped.add("empty", document.name)
        return None

    def _read(self, source: TextSource, document: SourceDocument) -> Iterator[list[str]]:
        with _discarding_if_unreadable(None if document.file.is_member else source):
            kind = kinds.kind_of(document)
            if kind in kinds.WITH_COLUMNS:
                self._unused.pop("--column", None)
            if kind != kinds.TEXT:
                yield from _as_paragraphs(kinds.prose(kind, document))
            elif _ARPA_HEADER.search(document.opening()):
                raise SourceError(
                    f"{document.name}: an ARPA model, not text. Give its path as the only source."
                )
            elif source.options.verbatim:
                yield from split_lines(document.pieces())
            else:
                yield from paragraphs(split_lines(document.pieces()), source.options.wrapped)


def _discard(source: TextSource | None) -> None:
    """Delete a source's download, but only if its URL is known, so it can be fetched again."""
    if source and source.url:
        from ngram_tui.text.sources.download import discard

        discard(Path(source.path))


@contextmanager
def _discarding_if_unreadable(source: TextSource | None) -> Iterator[None]:
    """Delete a download that proves unreadable, unless --column would make it readable."""
    try:
        yield
    except UnreadableError as error:
        if not isinstance(error, ColumnError):
            _discard(source)
        raise


def _as_paragraphs(texts: Iterable[str]) -> Iterator[list[str]]:
    texts = iter(texts)
    while batch := list(islice(texts, 2000)):
        # JSON can spell half a surrogate pair, which is no text.
        text = "\n".join(batch).encode(errors="replace").decode()
        yield from paragraphs(split_lines([text]), is_wrapped=False)
