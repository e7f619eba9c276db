"""Identifiers and paths that the document has, offered whole. In code, nothing else is offered.

They come from the text round the cursor alone. The personal model never stores them.
"""

import re
from collections import Counter
from functools import lru_cache
from itertools import chain

from ngram_tui.predictor.contributors.request import Request
from ngram_tui.predictor.query import Query
from ngram_tui.predictor.suggestion import Explanation, Kind, Suggestion

_LEAST_TYPED, _LONGEST = 3, 200  # characters
_REACH = 20_000  # characters that are searched on each side of the cursor, at the least
_MOST_AMONG_WORDS = 2
_NAME = r"(?:\\|~?/|\.\.?/)?\w[\w./\\-]*"
_names = re.compile(_NAME).findall
_typed_name = re.compile(rf"(?:{_NAME}|\\|~/|\.\.?/)$").search
# What sets a name apart from prose. One slash does not: "and/or".
_is_compound = re.compile(r"[^\W_]_+[^\W_]|[a-z][A-Z]|\w\w\.[a-z]|^[~./]|\\|/.*/").search
_may_hold_compound = re.compile(r"[_/\\]|[a-z][A-Z]|\.[a-z]").search
_is_address = re.compile(r"://|@|www\.").search
_is_random = re.compile(r"\d[A-Za-z]+\d+[A-Za-z]").search  # a key or a checksum
_ends_in_command = re.compile(r"\\[^\W\d_]*$").search  # of LaTeX
_EXPLANATION = Explanation.in_words("This document has it. No model had a say.")


def add(request: Request, found: list[Suggestion]) -> list[Suggestion]:
    """A name takes the ghost from a word only once the typed letters look like no word."""
    if not request.pack.corrector:
        return found
    query, (line, column) = request.query, request.query.position
    before = query.document.lines[line][max(column - _LONGEST, 0) : column]
    last = before.rpartition(" ")[2]
    typed = match[0] if (match := _typed_name(last)) else ""
    block = query.document.fences.block_at(line)
    if block or _ends_in_command(last):
        snippets = [each for each in found if each.kind is Kind.SNIPPET]
        return [*snippets, *_suggestions(request, typed, block)] if typed else snippets
    # After a full stop, it is likelier that a sentence has ended.
    if len(typed) < _LEAST_TYPED or typed.endswith("."):
        return found
    names = _suggestions(request, typed, None)[:_MOST_AMONG_WORDS]
    kept = int(typed.isalpha() and not _is_compound(typed))
    return [*found[:kept], *names, *found[kept:]]


def _suggestions(request: Request, typed: str, block: range | None) -> list[Suggestion]:
    query = request.query
    above, below = _lines_around(query, len(typed))
    names = [*_compounds_in(above), *_compounds_in(below)]
    if block:  # every word of the code is a name
        line = query.position[0]
        own = above[-(line - block.start) :] if line > block.start else ()
        names += chain.from_iterable(map(_names_in, (*own, *below[: block.stop - line])))
    fitting = Counter(name for name in names if name.startswith(typed) and name != typed)
    if not fitting:
        return []
    is_allowed = request.pack.filter.anywhere()
    return [
        Suggestion(
            Kind.IDENTIFIER, name, typed, name[len(typed) :], 0, share, 0, lambda: _EXPLANATION
        )
        for name, count in fitting.most_common(request.room)
        if not _is_random(name) and all(map(is_allowed, re.findall(r"[^\W\d_]+", name.lower())))
        for share in [count / fitting.total()]
    ]


def _lines_around(query: Query, typed: int) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The lines before the typed name and after it. They stay the same while it is typed."""
    document, (line, column) = query.document, query.position
    start = line, column - typed
    offset = document.offset_of(start)
    first = document.position_of(max(offset // _REACH - 1, 0) * _REACH)
    last = document.position_of(min(offset + typed + _REACH, document.size))
    above, below = (
        document.lines_between(first, start),
        document.lines_between(query.position, last),
    )
    return tuple(above), tuple(below)


@lru_cache(4096)
def _names_in(line: str) -> list[str]:
    """A name counts whole, and so does each part of it that follows a slash or a dot."""
    whole = [name.rstrip(".-") for name in _names(line) if len(name) <= _LONGEST]
    tails = (name[mark.end() :] for name in whole for mark in re.finditer(r"[/.](?=\w)", name))
    return [*whole, *tails]


@lru_cache(4096)
def _compounds_of_line(line: str) -> list[str]:
    runs = (run for run in line.split() if not run.isalpha() or not run.islower())
    chosen = [run for run in runs if _may_hold_compound(run) and not _is_address(run)]
    return [name for name in _names_in(" ".join(chosen)) if _is_compound(name)]


@lru_cache(8)
def _compounds_in(lines: tuple[str, ...]) -> list[str]:
    return list(chain.from_iterable(map(_compounds_of_line, lines)))
