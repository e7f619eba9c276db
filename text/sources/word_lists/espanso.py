"""espanso's match files. Those that need a form, a script or a pattern are left out."""

import re
from typing import Any

import yaml

from ngram_tui.errors import SourceError
from ngram_tui.text import placeholders
from ngram_tui.text.sources.word_lists.word_list import WordList

_VARIABLE = re.compile(r"\{\{\s*(\w+(?:\.\w+)?)\s*\}\}")
_CURSOR = "$|$"


def read(name: str, text: str, found: WordList) -> None:
    try:
        # This loader builds nothing but strings, so "no" and "007" stay as they were written.
        group = yaml.load(text, yaml.BaseLoader) or {}
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        raise SourceError(
            f"{name}{f', line {mark.line + 1}' if mark else ''}: not valid YAML."
        ) from error
    if not isinstance(group, dict):
        found.entries.append(text)  # a plain list of words
        return
    shared = _dates(group.get("global_vars"))
    for match in _mappings(group.get("matches")):
        triggers = [match.get("trigger"), *_items(match.get("triggers")), match.get("regex")]
        names = [each for each in triggers if isinstance(each, str)]
        body = None if "regex" in match else _body(match, shared | _dates(match.get("vars")))
        for each in names:
            if body is None:
                found.skipped.add("as no plain match", each)
            else:
                found.snippets.append((each.strip(), body))
    for each in _items(group.get("imports")):
        found.skipped.add("as a file to add by itself", each if isinstance(each, str) else name)


def _items(listed: object) -> list[Any]:
    return listed if isinstance(listed, list) else []


def _mappings(listed: object) -> list[dict[str, Any]]:
    return [each for each in _items(listed) if isinstance(each, dict)]


def _dates(variables: object) -> dict[str, str | None]:
    """Map each variable to our placeholder if it is today's date, and otherwise to None."""
    found: dict[str, str | None] = {}
    for variable in _mappings(variables):
        match variable:
            case {"name": str(name), "type": "global"}:
                pass
            case {"name": str(name), "type": "date", "params": {"format": str(layout), **rest}}:
                found[name] = None if rest else placeholders.date(layout)
            case {"name": str(name)}:
                found[name] = None
    return found


def _body(match: dict[str, Any], dates: dict[str, str | None]) -> str | None:
    if not isinstance(text := match.get("replace"), str):
        return None
    parts = _VARIABLE.split(text)
    for place, part in enumerate(parts):
        if place % 2 == 0:
            literal = placeholders.as_literal(part.replace(r"\{\{", "{{").replace(r"\}\}", "}}"))
            parts[place] = literal.replace(_CURSOR, placeholders.CURSOR)
        elif date := dates.get(part):
            parts[place] = date
        else:
            return None
    return "".join(parts)
