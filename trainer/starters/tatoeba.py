"""Fetches and reads Tatoeba's export of one language's sentences (CC BY 2.0 FR).

A line of the export has an id, the language's ISO 639-3 code and the sentence. Tabs stand between
them, and nothing is quoted.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path

from ngram_tui.errors import SourceError
from ngram_tui.progress import Report
from ngram_tui.storage.files.decoding import decode
from ngram_tui.text.language import Language
from ngram_tui.text.sources import download
from ngram_tui.text.sources.files import files_in
from ngram_tui.text.sources.lines import split_lines

CREDIT = "Tatoeba (tatoeba.org, CC BY 2.0 FR)"
_EXPORTS = "https://downloads.tatoeba.org/exports/per_language"
# Tatoeba has no Serbo-Croatian. Its Croatian is all in Latin letters, as the starter is.
CODES = dict(
    pair.split(":")
    for pair in """ar:ara bg:bul bn:ben ca:cat cs:ces da:dan de:deu el:ell es:spa fa:pes fi:fin
        fil:tgl fr:fra he:heb hi:hin hu:hun id:ind is:isl it:ita ja:jpn ko:kor lt:lit lv:lvs mk:mkd
        ms:zsm nb:nob nl:nld pl:pol pt:por ro:ron ru:rus sh:hrv sk:slk sl:slv sv:swe ta:tam tr:tur
        uk:ukr ur:urd vi:vie zh:cmn""".split()
)


def address(language: Language) -> str:
    exports, code = os.environ.get("NGRAM_TATOEBA") or _EXPORTS, CODES[language.code]
    return f"{exports.rstrip('/')}/{code}/{code}_sentences.tsv.bz2"


@contextmanager
def downloaded(language: Language, report: Report) -> Iterator[Path]:
    """The export changes every week, so the download is not kept."""
    url = address(language)
    try:
        yield download.download(url, report)
    finally:
        download.discard(download.folder_of(url))


def read_sentences(export: Path, language: Language, report: Report) -> list[str]:
    """Return the distinct sentences of one language. The export may be packed, and hold others."""
    wanted = CODES[language.code]
    sentences: dict[str, None] = {}
    others: dict[str, str] = {}  # for each other code, a file that has it
    for file in files_in(export, report):
        for line in chain.from_iterable(split_lines(decode(file.name, file.blocks)[0])):
            match line.split("\t"):
                case [id, code, sentence, *_] if id.strip().isdecimal() and sentence.strip():
                    if code.strip() == wanted:
                        sentences[" ".join(sentence.split())] = None
                    else:
                        others[code] = file.name
    if not sentences and others:
        code, name = next(iter(others.items()))
        raise SourceError(
            f"{name}: has sentences marked {code[:20]}, but none in {language.name} ({wanted})."
        )
    if not sentences:
        raise SourceError(
            f"{export}: is no export of Tatoeba's, whose lines have an id, a language and a "
            "sentence with tabs between. For other text, use ngram-train."
        )
    return list(sentences)
