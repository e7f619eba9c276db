"""IBus's objects as D-Bus variants. Each begins with its type's name and a table of extras."""

from collections.abc import Sequence
from typing import Any

Variant = tuple[str, tuple[Any, ...]]

COMPONENT_NAME, ENGINE_NAME = "org.freedesktop.IBus.Ngram", "ngram"
# These fields are in the order that IBus serialises them, and have the names of its XML elements.
COMPONENT = {
    "name": COMPONENT_NAME,
    "description": "Private, offline predictive typing",
    "version": "",
    "license": "MIT",
    "author": "",
    "homepage": "",
    "exec": "",
    "textdomain": "",
}
ENGINE = {
    "name": ENGINE_NAME,
    "longname": "ngram",
    "description": COMPONENT["description"],
    "language": "en",
    "license": "MIT",
    "author": "",
    "icon": "",
    "layout": "default",  # the keyboard keeps the layout that it has
}
_FOREGROUND, _GREY, _VERTICAL = 2, 0x888888, 1


def component() -> Variant:
    engine = "(sa{sv}ssssssssussssssss)", ("IBusEngineDesc", {}, *ENGINE.values(), 0, *[""] * 8)
    return "(sa{sv}ssssssssavav)", ("IBusComponent", {}, *COMPONENT.values(), [], [engine])


def text(string: str, is_grey: bool = False) -> Variant:
    grey: Variant = "(sa{sv}uuuu)", ("IBusAttribute", {}, _FOREGROUND, _GREY, 0, len(string))
    attributes: Variant = "(sa{sv}av)", ("IBusAttrList", {}, [grey] if is_grey else [])
    return "(sa{sv}sv)", ("IBusText", {}, string, attributes)


def string_in(variant: Variant) -> str:
    """The characters of a text, or the name of an engine."""
    return variant[1][2]


def lookup_table(candidates: Sequence[tuple[str, str]], marked: int | None) -> Variant:
    """Each candidate is the label of its key, and its text."""
    labels = [text(label) for label, _ in candidates]
    words = [text(word) for _, word in candidates]
    page = max(len(words), 1), marked or 0, marked is not None, True, _VERTICAL
    return "(sa{sv}uubbiavav)", ("IBusLookupTable", {}, *page, words, labels)
