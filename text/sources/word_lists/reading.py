"""Tells the format of a word list, and hands it to its reader."""

from pathlib import Path

from ngram_tui.errors import SourceError
from ngram_tui.storage.files.decoding import text_of
from ngram_tui.text.sources.files import File, files_in
from ngram_tui.text.sources.word_lists import aosp, espanso, gboard, hunspell
from ngram_tui.text.sources.word_lists.word_list import WordList

_LARGEST = 100_000_000  # bytes; a keyboard's whole dictionary has about 10 MB


def read_word_list(path: Path, encoding: str = "utf-8") -> WordList:
    """The file may be packed. Text in no known format is taken as a plain list of words."""
    found = WordList()
    files = [(file, _bytes_of(file)) for file in files_in(path)]
    affixes = {file.name: data for file, data in files if file.suffix == ".aff"}
    for file, data in files:
        if file.suffix == ".dic":
            hunspell.read(file.name, data, affixes, encoding, found)
        elif file.suffix in (".yml", ".yaml"):
            espanso.read(file.name, text_of(file.name, data, encoding), found)
        elif not file.is_member or file.suffix in ("", ".txt", ".combined"):
            _read_text(file, text_of(file.name, data, encoding), len(files) == 1, found)
    return found


def _bytes_of(file: File) -> bytes:
    data = bytearray()
    for block in file.blocks:
        data += block
        if len(data) > _LARGEST:
            raise SourceError(f"{file.name}: a word list has at most {_LARGEST // 10**6} MB.")
    return bytes(data)


def _read_text(file: File, text: str, is_alone: bool, found: WordList) -> None:
    if gboard.HEADER.search(text):
        gboard.read(text, found)
    elif aosp.ENTRY.search(text):
        aosp.read(text, found)
    elif is_alone:
        found.entries.append(text)
    else:  # such as the licence that comes with a dictionary
        found.skipped.add("in no known format", file.name)
