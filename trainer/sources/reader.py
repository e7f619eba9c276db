"""Reads each file of each source by its format."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from ngram_tui.errors import BinaryFileError, SourceError
from ngram_tui.progress import Report
from ngram_tui.storage.files.decoding import decode
from ngram_tui.storage.files.locations import real
from ngram_tui.trainer.options import ReadOptions
from ngram_tui.trainer.sources import records
from ngram_tui.trainer.sources.files import File, Finder, reading
from ngram_tui.trainer.sources.lines import paragraphs, split_lines

_RECORDS = {
    ".csv": records.csv_texts,
    ".tsv": records.csv_texts,
    ".jsonl": records.jsonl_texts,
    ".ndjson": records.jsonl_texts,
}
MARKED_UP = (".md", ".markdown", ".html", ".htm", ".xhtml")
_ARPA_HEADER = re.compile(r"^\\data\\\s+ngram +1 *=", re.MULTILINE)
_MEANT_FOR = {"--column": "a CSV or JSON Lines file", "--include": "a folder or an archive"}
_JUDGED = 20_000  # characters


def _is_url(source: str) -> bool:
    return source.startswith(("http://", "https://"))


def _name(source: str) -> str:
    """A model should reveal neither where its owner keeps things, nor a URL's token."""
    if _is_url(source):
        host, _, path = re.split("[?#;]", source)[0].partition("://")[2].partition("/")
        return Path(path).name if Path(path).suffix else host.rpartition("@")[2]
    return "standard input" if source == "-" else Path(source).name or real(Path(source)).name


class Reader:
    def __init__(self, sources: Sequence[str], options: ReadOptions, report: Report) -> None:
        self._sources, self._options, self._report = sources, options, report
        self._finder = Finder(options.include, report)
        self.skipped = self._finder.skipped
        self.files = 0
        self.names = [_name(source.encode(errors="replace").decode()) for source in sources]
        self._unused = {"--column": options.column, "--include": options.include}
        for source in sources:
            if source != "-" and not _is_url(source):
                with reading(source):
                    Path(source).stat()

    def _files(self, source: str) -> Iterator[File]:
        if _is_url(source):
            from ngram_tui.trainer.sources.download import download

            return self._finder.files(download(source, self._report))
        return self._finder.files(None if source == "-" else Path(source))

    def arpa(self) -> tuple[str, Iterator[list[str]]] | None:
        """The name and lines of the only source, if that is an ARPA model."""
        source = self._sources[0]
        if len(self._sources) > 1 or not (_is_url(source) or Path(source).is_file()):
            return None
        files = Reader([source], self._options, self._report)._files(source)
        file = next(files, None)
        if file is None or file.is_member or file.suffix == ".docx":
            return None
        pieces = self._decoded(file)
        head = next(pieces, "")
        if file.suffix != ".arpa" and not _ARPA_HEADER.search(head, 0, _JUDGED):
            return None
        # The file stays open for as long as its finder lives, so that is chained on too.
        return file.name, chain(split_lines(chain([head], pieces)), ([] for _ in files))

    def paragraphs(self) -> Iterator[tuple[int, list[str]]]:
        """Batches of paragraphs, each with the place of its source."""
        return ((place, batch) for place, _, batches in self.documents() for batch in batches)

    def documents(self) -> Iterator[tuple[int, str, Iterator[list[str]]]]:
        """Each text file's source, name and paragraphs."""
        for place, source in enumerate(self._sources):
            has_text = False
            for file in self._files(source):
                if file.is_member:
                    self._unused.pop("--include", None)
                if file.suffix in _RECORDS:
                    self._unused.pop("--column", None)
                batches = filter(None, self._read(file))
                try:
                    first = next(batches, None)
                except BinaryFileError:
                    if not file.is_member:
                        raise
                    self.skipped["binary"] += 1
                    continue
                if first:
                    has_text = True
                    self.files += 1
                    yield place, file.name, chain([first], batches)
            if not has_text and len(self._sources) > 1:
                self.skipped["empty"] += 1
        if not self.files:
            hint = "Check --include." if self._options.include else "Give a source that holds some."
            raise SourceError(f"{', '.join(self._sources[:3])}: empty, no text found. {hint}")
        for option in filter(self._unused.get, self._unused):
            raise SourceError(f"{option} is for {_MEANT_FOR[option]}, and no source is one.")

    def _decoded(self, file: File) -> Iterator[str]:
        options = self._options
        return decode(file.name, file.blocks, options.encoding, options.replace_bad_bytes)[0]

    def _read(self, file: File) -> Iterator[list[str]]:
        if file.suffix in (".docx", *MARKED_UP) and not self._options.verbatim:
            yield from _as_paragraphs(self._marked_up(file))
            return
        pieces = self._decoded(file)
        head = next(pieces, "")
        if _ARPA_HEADER.search(head, 0, _JUDGED):
            raise SourceError(
                f"{file.name}: an ARPA model, not text. Give its path as the only source."
            )
        is_text = file.suffix not in _RECORDS
        lines = split_lines(chain([head], pieces), cut=is_text)
        if not is_text:
            texts = _RECORDS[file.suffix](
                file.name, chain.from_iterable(lines), self._options.column
            )
            yield from _as_paragraphs(texts)
        elif self._options.verbatim:
            yield from lines
        else:
            yield from paragraphs(lines, self._options.wrapped)

    def _marked_up(self, file: File) -> list[str]:
        from ngram_tui.trainer.sources import markup

        if file.suffix == ".docx":
            with reading(file.name):
                return markup.docx_paragraphs(file.name, b"".join(file.blocks))
        pieces, size = [], 0
        for piece in self._decoded(file):
            pieces.append(piece)
            if (size := size + len(piece)) > markup.LARGEST_DOCUMENT:
                raise markup.too_large(file.name)
        return markup.marked_up_paragraphs(file.suffix, "".join(pieces))


def _as_paragraphs(texts: Iterable[str]) -> Iterator[list[str]]:
    texts = iter(texts)
    while batch := list(islice(texts, 2000)):
        yield from paragraphs(split_lines(["\n".join(batch)]), is_wrapped=False)
