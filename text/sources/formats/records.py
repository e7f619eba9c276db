"""Reads one field of a JSON file or of JSON Lines, however deeply it is nested."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

from ngram_tui.errors import UnreadableError
from ngram_tui.text.sources.document import SourceDocument
from ngram_tui.text.sources.formats import chats, columns
from ngram_tui.text.sources.formats.columns import JUDGED_ROWS, Amount, key

_USUAL_FIELDS = ("text", "full_text", "content", "body", "message", "parts")
_is_id = re.compile(r"\d+|(?=.*\d)[0-9a-fA-F-]{16,}").fullmatch
_ASSIGNMENT = re.compile(r"\Awindow\.[\w.]+ = ")  # opens each file of a Twitter archive


class Record(NamedTuple):
    """An object in a list, or a top-level value. Nested fields have dotted names, as in "a.b"."""

    path: str
    fields: dict[str, list[str]]
    source: Any
    numbers: dict[str, str]  # whole numbers, one of which may be the sender's id
    parent: "Record | None"


def _records(value: Any, path: str = "", parent: Record | None = None) -> Iterator[Record]:
    numbers: dict[str, str] = {}
    fields: defaultdict[str, list[str]] = defaultdict(list)
    inner: list[tuple[Any, str]] = []

    def gather(each: Any, name: str) -> None:
        if isinstance(each, str):
            fields[name or "text"].append(each)
        elif type(each) is int:
            numbers[name] = str(each)
        elif isinstance(each, dict):
            for label, item in each.items():
                if not _is_id(label):
                    gather(chats.joined(label, item), f"{name}.{label}" if name else label)
                elif isinstance(item, dict):
                    inner.append((item, name))
                else:
                    gather(item, name)
        elif isinstance(each, list):
            for item in each:
                if isinstance(item, dict):
                    inner.append((item, name))
                else:
                    gather(item, name)

    gather(value, "")
    record = Record(path, fields, value, numbers, parent)
    yield record
    for item, name in inner:
        yield from _records(item, f"{path}{name}." if name else path, record)


def _parse(document: SourceDocument, text: str, line: int = 1) -> Any:
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        line += getattr(error, "lineno", 1) - 1
        raise UnreadableError(
            f"{document.name}, line {line}: not valid JSON. Give one JSON value, or one a line."
        ) from error


def _values(document: SourceDocument) -> tuple[Iterator[Any], bool]:
    """Return the file's values, and whether it has one on each line, whatever its suffix says."""
    first, _, rest = document.opening().lstrip().partition("\n")
    is_lines = document.file.suffix in (".jsonl", ".ndjson") and first.strip() not in ("[", "{")
    if is_lines or (first.rstrip().endswith("}") and rest.lstrip().startswith("{")):
        numbered = enumerate(document.lines(), 1)
        return (_parse(document, line, at) for at, line in numbered if line.strip()), True
    text = _ASSIGNMENT.sub("", document.text())
    return iter([_parse(document, text)] if text.strip() else []), False


def _sender(record: Record, field: str) -> tuple[str, str]:
    """The sender that is named beside a field, or else in the nearest object around it."""
    cells = record.numbers | {name: texts[0] for name, texts in record.fields.items()}
    while field := field.rpartition(".")[0]:
        start = f"{field}."
        near = {name.removeprefix(start): cells[name] for name in cells if name.startswith(start)}
        if any(found := columns.sender(near)):
            return found
    return columns.sender(cells)


def _inherited_sender(record: Record | None, field: str) -> tuple[str, str]:
    """Some exports split a message into a list of parts, which do not repeat its sender."""
    while record is not None:
        if any(found := _sender(record, field)):
            return found
        record, field = record.parent, ""
    return "", ""


def _called(names: Iterable[str], wanted: Iterable[str]) -> set[str]:
    """Find the outermost fields with a wanted name. Exports repeat their text deeper down."""
    endings = tuple(f".{key(each)}" for each in wanted)
    found = [name for name in names if f".{key(name)}".endswith(endings)]
    depth = min((name.count(".") for name in found), default=0)
    return {name for name in found if name.count(".") == depth}


def _fields(document: SourceDocument, sample: list[Any], is_lines: bool) -> set[str]:
    """Choose the fields to read, from a sample of the values."""
    amounts: defaultdict[str, Amount] = defaultdict(Amount)
    in_messages: set[str] = set()
    discord: set[str] = set()
    for record in chain.from_iterable(map(_records, sample)):
        for name, texts in record.fields.items():
            for text in texts:
                amounts[record.path + name].add(text)
        if chats.is_discord_package([*record.fields, *record.numbers]):
            discord.add(record.path + chats.DISCORD_TEXT)
        elif not is_lines:
            usual = [name for name in record.fields if _called([name], _USUAL_FIELDS)]
            in_messages |= {record.path + name for name in usual if any(_sender(record, name))}
    names, column = list(amounts), document.options.column
    if discord and not column:
        return discord
    if found := _called(names, [column]) if column else _called(in_messages, _USUAL_FIELDS):
        return found
    if not names:
        return set()
    # Most JSON that lies in a folder is some program's settings.
    if document.file.is_member and not is_lines and not _called(names, _USUAL_FIELDS):
        raise columns.unclear(document, names)
    return {names[columns.choose(document, names, list(amounts.values()))]}


def read(document: SourceDocument) -> Iterator[str]:
    values, is_lines = _values(document)
    sample = list(islice(values, JUDGED_ROWS))
    # JSON Lines may be a corpus of countless authors, who are not counted unless someone asks.
    heeds_senders = not is_lines or document.senders.matter(document.options.senders)
    with document.parsing("JSON"):
        chosen = _fields(document, sample, is_lines)
        for record in chain.from_iterable(map(_records, chain(sample, values))):
            found = [name for name in record.fields if record.path + name in chosen]
            texts = [text for name in found for text in record.fields[name]]
            if not any(texts):
                continue
            name, address = _inherited_sender(record, found[0]) if heeds_senders else ("", "")
            name = chats.mended(name, record.source)
            if (name or address) and not document.is_wanted(name, address):
                continue
            if chats.is_passed_on(record.source):
                document.skipped.add("forwarded or automatic", f"a message in {document.name}")
                continue
            for text in texts:
                yield from chats.paragraphs(document.name, text, record.source)
