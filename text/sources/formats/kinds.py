"""Tells a file's format by its name or, where that says nothing, by how it opens."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from importlib import import_module
from pathlib import PurePath

from ngram_tui.errors import UnreadableError
from ngram_tui.text.markdown import MARKDOWN_SUFFIXES
from ngram_tui.text.sources.document import SourceDocument
from ngram_tui.text.sources.formats import whatsapp

TEXT = "text"
_SUFFIXES = {
    "markdown": " ".join(MARKDOWN_SUFFIXES),
    "html": ".html .htm .xhtml .shtml",
    "latex": ".tex .ltx .latex",
    "rtf": ".rtf",
    "subtitles": ".srt .vtt .ass .ssa",
    "mail": ".mbox .mbx .eml .emlx",
    "word": ".docx .docm .dotx",
    "odt": ".odt .ott .fodt",
    "epub": ".epub",
    "pdf": ".pdf",
    "table": ".csv .tsv",
    "records": ".json .jsonl .ndjson",
}
BY_SUFFIX = {suffix: kind for kind, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
MARKED_UP = ("markdown", "html", "latex", "subtitles")  # as people write by hand
BINARY = ("word", "odt", "epub", "pdf")
WITH_COLUMNS = ("table", "records")

_HEADER = r"[!-9;-~]+:.*\n(?:[ \t].*\n)*"
_OPENINGS = {
    "pdf": r"%PDF-\d",
    "rtf": r"\s*\{\\rtf",
    "html": r"(?is)(?:\s|<\?xml[^>]*>|<!--.*?-->)*+<(?:!doctype html|html|head|body)\b",
    "latex": r"(?:[ \t]*(?:%.*)?\n)*+\s*\\documentclass\b",
    "subtitles": r"WEBVTT\b|\[Script Info\]|\s*\d+ *\n[\d:,.]+ --> \d",
    "mail": rf"From (?:.*\d:\d\d.*|-? *)\n{_HEADER}",
    "records": r'(?:window\.YTD\.[\w.]+ = )?\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:',
    "xml": r"\s*<\?xml\s",
}
_MESSAGE = rf"(?i)(?=(?:{_HEADER})*?from:)(?:{_HEADER})*?(?:date|message-id|received|mime-version):"
_OTHER_DOCUMENTS = """.doc .pages .wpd .xls .xlsx .ods .ppt .pptx .odp .mobi .azw3 .msg .pst .ost
    .olm""".split()
# What lies beside people's writing: settings, indexes, styles and programs.
_NOT_PROSE = """*.base *.canvas *.excalidraw *.excalidraw.md *.yml *.yaml *.toml *.ini *.cfg *.conf
    *.lock *.plist *.xml *.svg *.opf *.ncx *.css *.scss *.js *.mjs *.ts *.tsx *.jsx *.map *.py
    *.ipynb *.sh *.bat *.c *.h *.cpp *.java *.go *.rs *.rb *.php *.sql *.bib *.bbl *.blg *.bst *.aux
    *.toc *.sty *.cls *.fls *.fdb_latexmk *.eps *.ps *.ics *.vcf *.msf msgfilterrules.dat
    popstate.dat dovecot* courierimap* maildirsize maildirfolder subscriptions mimetype
    archive_browser.html""".split()

# What lies beside the chats of an export: files that anyone attached, and the account's records.
_is_beside_chats = re.compile(
    r"WhatsApp[ -][^/]*/[^/]*$|/0000\d{4}-[^/]*$|-WA\d{4}[^/]*$"
    r"|(?:Chat|Data)Export_[^/]*/(?:.*/)?files/|/inbox/[^/]*_\w+/files/"  # Telegram, Facebook
    r"|(?i:(?:messages|servers)/index|account/user|activity/\w+/events-[\d\w-]*|servers/\d+/[\w-]*)"
    r"\.json$"  # Discord
).search


def _is_export_extra(document: SourceDocument) -> bool:
    is_readme = document.name.endswith("README.txt")
    return bool(_is_beside_chats(document.name)) or (
        is_readme and "Discord Data Package" in document.opening()
    )


def _by_opening(document: SourceDocument) -> str:
    opening = document.opening()
    kind = next((kind for kind, mark in _OPENINGS.items() if re.match(mark, opening)), TEXT)
    if kind == TEXT and whatsapp.is_chat(document):
        return "whatsapp"
    # A text file that opens with a mail's headers may go on with anything.
    is_message = kind == TEXT and document.file.suffix != ".txt" and re.match(_MESSAGE, opening)
    is_in_maildir = PurePath(document.name).parent.name in ("cur", "new") and re.match(
        _HEADER * 2, opening
    )
    return "mail" if is_message or is_in_maildir else kind


def kind_of(document: SourceDocument) -> str:
    file, options = document.file, document.options
    kind = BY_SUFFIX.get(file.suffix, TEXT)
    if options.verbatim:
        return kind if kind in (*BINARY, *WITH_COLUMNS) else TEXT
    if kind == TEXT:
        kind = _by_opening(document)
    name = PurePath(file.name).name.lower()
    is_asked_for = any(each.lower().endswith(file.suffix or name) for each in options.include)
    if file.is_member and not is_asked_for and kind != "whatsapp":
        hint = "To read it anyway, name it in --include."
        if _is_export_extra(document):
            raise UnreadableError(f"{file.name}: not a chat. {hint}", "beside an exported chat")
        if kind not in ("mail", "records") and any(fnmatchcase(name, each) for each in _NOT_PROSE):
            raise UnreadableError(f"{file.name}: not prose. {hint}", "not prose")
    if kind == "xml" or (kind == TEXT and file.suffix in _OTHER_DOCUMENTS):
        raise UnreadableError(
            f"{file.name}: this format is not read. Save it as text, .docx, .csv or .mbox.",
            "in a format that is not read",
        )
    return kind


def prose(kind: str, document: SourceDocument) -> Iterable[str]:
    """Each reader, with its library, is imported when it is first needed."""
    return import_module(f"{__package__}.{kind}").read(document) if document.head else ()
