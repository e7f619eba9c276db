"""Hunspell's dictionaries and personal word lists, as hunspell(5) describes them.

Only the listed words are taken, and not the forms that their flags would make of them.
"""

import io
import re
from collections.abc import Mapping
from pathlib import Path

from spylls.hunspell.readers import read_aff, read_dic
from spylls.hunspell.readers.file_reader import BaseReader

from ngram_tui.errors import SourceError
from ngram_tui.storage.files.decoding import lookup, text_of
from ngram_tui.text.sources.files import reading
from ngram_tui.text.sources.word_lists.word_list import WordList

_ENCODING = re.compile(rb"(?m)^(?:\xef\xbb\xbf)?SET[ \t]+(?:microsoft-)?(\S+)")
# Comments begin with a blank or a hash, and an asterisk forbids a word.
_NO_ENTRY = re.compile(r"(?m)^(?:\t| {2}|#|\*).*")
# LibreOffice puts this before its writer's words.
_LIBREOFFICE = re.compile(r"(?s)\AOOoUserDict1\n(.*?)\n---")


class _Lines(BaseReader):  # type: ignore[misc]
    def __init__(self, text: str) -> None:
        super().__init__(io.StringIO(text))

    def reset_encoding(self, encoding: str) -> None:
        """The text has been decoded already."""


def read(
    name: str, data: bytes, packed_affixes: Mapping[str, bytes], encoding: str, found: WordList
) -> None:
    """The affix file of the same name, if there is one, tells the encoding and the flags."""
    beside = Path(name).with_suffix(".aff")
    with reading(str(beside)):
        rules = beside.read_bytes() if beside.is_file() else packed_affixes.get(str(beside), b"")
    if declared := _ENCODING.search(rules):
        encoding = declared[1].decode("latin-1")
    text = text_of(name, data, encoding)
    if header := _LIBREOFFICE.match(text):
        if "type: negative" in header[1]:
            raise SourceError(f"{name}: lists words to avoid, so none of them is added.")
        text = text[header.end() :]
    try:
        # Comments in an affix file are often in another encoding than it declares.
        affixes, context = read_aff(_Lines(lookup(encoding).codec_info.decode(rules, "replace")[0]))
        entries = read_dic(_Lines(_NO_ENTRY.sub("", text).strip()), aff=affixes, context=context)
    except (ValueError, LookupError, TypeError, re.error) as error:
        raise SourceError(f"{name}: does not fit its affix file, {beside.name}.") from error
    unwanted = {affixes.FORBIDDENWORD, affixes.NOSUGGEST, affixes.NEEDAFFIX, affixes.ONLYINCOMPOUND}
    for entry in entries.words:
        if unwanted.isdisjoint(entry.flags):
            found.add_entry(entry.stem)
