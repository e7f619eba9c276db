"""The prose of Markdown, with the additions of Obsidian, pandoc and site generators."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from ngram_tui.text.secrets import is_password_label
from ngram_tui.text.sources.document import END_MARK, PLACEHOLDER, SourceDocument, too_large
from ngram_tui.text.sources.formats import html

MOST_LINES = 1_000_000
PARSED_AT_ONCE = 100_000  # characters; their tokens can take a thousand times the memory

_KEY = r"""(?:[\w"'.-]+ ){0,2}[\w"'.-]+ ?:(?: .*)?\n"""
_FRONT_MATTER = re.compile(
    rf"\s*---[ \t]*\n(?:#.*\n|\n)*+{_KEY}(?:{_KEY}|(?:[ \t#\]}}]|- ).*\n|\n)*+(?:---|\.\.\.) *$"
    r"""|\s*\+\+\+[ \t]*\n(?=\s*(?:[\w"'.-]+ *=|[\[#]))(?s:.*?)\n\+\+\+ *$""",
    re.MULTILINE,
)
_CODE_OR_COMMENT = re.compile(r"(?s)(```.*?```|~~~.*?~~~|`[^`\n]*`)|(?<!\d)%%.*?%%")
_WIKI_LINK = re.compile(r"(!?)\[\[([^\[\]\n]+)\]\]")
# A tag that a sentence only mentions may be wrapped to the start of a line, where it opens a block.
_MENTIONED_TAG = re.compile(
    r"(?im)^ {0,3}(?=<(script|style|pre|textarea|title)>[.,;:]?(?: [^\W\d]+\b(?![(=.]\S| [={])"
    r"(?!.*</\1)|(?<=[.,;:])$))"
)
# Marks inside a run are kept, so that a password is still judged as one.
_INNER_MARKS = re.compile(r"(?<=[^\W_])(?<![\u2e80-\ud7ff])(?:\*|\$+)(?=[^\W_])")
_LINK_DEFINITION = re.compile(r"(?m)^ {0,3}\[[^\[\]\n^]+\]: .*")
_LEFT_OVER = re.compile(
    r"^\[(?:![\w-]+\][+-]?|[ xX]\])"  # a callout, or a task's box
    r"|(?<!\S)\^[A-Za-z0-9-]+$|\^(?=\[)"  # a block's name, or a note in the line
    r"|(?<![^\s(])==(?=\w)|(?<=[\w.,!?])==(?![\w=])"  # a highlight
    r"|\{\{[^{}]*\}\}|\{%[^{}]*%\}|\{[#.:][^{}]*\}|(?<!\S):{3,}(?: ?[a-z-]+$)?| ?\[@[^\[\]]*\]",
    re.MULTILINE,
)


@cache
def _parser() -> MarkdownIt:
    return (
        MarkdownIt()
        .enable(["table", "strikethrough"])
        .use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
        .use(
            dollarmath_plugin,
            allow_space=False,
            allow_digits=False,
            allow_blank_lines=False,
            double_inline=True,
        )
    )


def _link_text(link: re.Match[str]) -> str:
    """What a wiki link shows in its sentence: its alias, or else the note's name."""
    target, _, alias = link[2].partition("|")
    return "" if link[1] else alias or target.partition("#")[0].rpartition("/")[2]


def _prepared(text: str) -> str:
    if front := _FRONT_MATTER.match(text):
        text = text[front.end() :]
    text = _WIKI_LINK.sub(_link_text, _CODE_OR_COMMENT.sub(r"\1", text))
    text = _MENTIONED_TAG.sub("<span>", text)
    return _INNER_MARKS.sub(lambda marks: "".join(f"\\{mark}" for mark in marks[0]), text)


def _tokens(text: str) -> Iterator[Token]:
    """Parse a stretch at a time. Its last block may be unfinished, so that joins the next one."""
    links: dict[str, Any] = {}
    if len(text) > PARSED_AT_ONCE:
        for definition in _LINK_DEFINITION.finditer(text):
            _parser().parse(definition[0], links)
    start, carried = 0, ""
    while start < len(text):
        end = start + PARSED_AT_ONCE
        if end < len(text):
            end = text.rfind("\n", start, end) + 1 or text.rfind(" ", start, end) + 1 or end
        stretch, start, carried = carried + text[start:end], end, ""
        tokens = _parser().parse(stretch, links)
        tops = [at for at, token in enumerate(tokens) if token.map and not token.level]
        if start < len(text) and tops:
            last = tokens[tops[-1]]
            lines = stretch.split("\n")[(last.map or [0])[0] :]
            if sum(map(len, lines)) < PARSED_AT_ONCE // 2:
                tokens, carried = tokens[: tops[-1]], "\n".join(lines)
            elif last.type == "fence" and not stretch.rstrip().endswith(last.markup):
                carried = f"{last.markup}\n"
        yield from tokens


def _shown(token: Token) -> str:
    if token.type in ("text", "code_inline"):
        return token.content
    if token.type.startswith("math"):
        return PLACEHOLDER
    return "\n" * (token.type.endswith("break") or token.content.lower().startswith("<br"))


def _without_passwords(tokens: Iterator[Token]) -> Iterator[Token]:
    """Leave out the cells of a table that stand under a heading such as "Password"."""
    secret_columns: set[int] = set()
    column, previous = 0, ""
    for token in tokens:
        if token.type == "table_open":
            secret_columns = set()
        column = 0 if token.type == "tr_open" else column + (token.type in ("th_open", "td_open"))
        if previous == "th_open" and is_password_label(token.content.strip("*_")):
            secret_columns.add(column)
        if not (previous == "td_open" and column in secret_columns):
            yield token
        previous = token.type


def _paragraphs(name: str, text: str) -> Iterator[str]:
    for token in _without_passwords(_tokens(_prepared(text))):
        if token.type == "html_block":
            yield from html.paragraphs(name, token.content)
        elif token.children:
            yield " ".join(_LEFT_OVER.sub("", "".join(map(_shown, token.children))).split())


def read(document: SourceDocument) -> Iterator[str]:
    text = document.text()
    if text.count("\n") > MOST_LINES:
        raise too_large(document.name, f"{MOST_LINES:,} lines of Markdown")
    found = _paragraphs(document.name, f"{text}\n\n{END_MARK}\n")
    return document.until_end_mark(found, "a code block or a comment is never closed")
