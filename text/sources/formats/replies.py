"""Tells what the sender of a mail wrote from what is quoted, forwarded or added by programs."""

import re
from itertools import chain

from ngram_tui.text.paragraphs import Wrapping

_QUOTE = ">"
_WROTE = """wrote|writes|schrieb|écrit|escribió|escreveu|scritto|schreef|skrev|kirjoitti|napisał
    |pisze|napsal|yazdı|írta|пишет|писал|написал|έγραψε|写道|작성|書きました"""
_SAYS_WROTE = re.compile("".join(_WROTE.split())).search
_DATE_OR_ADDRESS = re.compile(r"\d:\d\d|\d[/.-]\d+[/.-]\d|\w@\w").search
_YEAR = re.compile(r"\b(?:19|20)\d\d\b").search
_OPENS_WITH_DATE = re.compile(
    r"(?:On|Am|Le|El|Em|Il|Op|Den|W dniu|Dne) .*\d|\w{2,4}\.?,? \d|\d"
).match
_FROM = re.compile(
    r"\*?(?:From|Von|De|Da|Van|Fra|Från|Od|От|Lähettäjä|Kimden|发件人|差出人|보낸 사람) ?[:：]"
).match
_HEADER = re.compile(r"\*?[^\W\d][\w -]{0,20}[:：]").match
_ALL_THE_REST = re.compile(
    r"(?i)-{2,} ?[\w' ]{0,30}(?:original|forward|ursprüngl|weitergel|d'origine|transféré|reenviado"
    r"|inoltrato|oorspronk|doorgest|исходное|пересылаем)[\w' ]{0,30}(?:-{2,}|<.*)"
    r"|Begin forwarded message:|Anfang der weitergeleiteten Nachricht:"
    r"|Début du message (?:réexpédié|transféré) ?:|[\w.-]+ mailing list(?: -- .*)?"
    r"|You received this message because you are subscribed .*|-----BEGIN PGP (?!SIGNED).*"
).fullmatch
_BY_A_PROGRAM = re.compile(
    r"Sent from (?:my (?:iP|Android|Samsung|Galaxy|Black|phone|mobile)|Mail|Outlook|Yahoo).{0,40}"
    r"|Get Outlook for .*|Von meinem .{1,30} gesendet|Envoyé de mon .{1,30}|[-_=]{2,}"
    r"|-----BEGIN PGP SIGNED.*|Hash: SHA\d+"
).fullmatch
_LINK_OR_PICTURE = re.compile(
    r" ?<(?:https?|mailto|tel):[^<>\s]*>|\[(?:image|cid):[^\[\]]*\]|\ufffc"
)
_LONGEST_ATTRIBUTION = 250


def html_lines(name: str, text: str) -> list[str]:
    """As the same mail would read in plain text."""
    from ngram_tui.text.sources.formats import html

    page = html.parse(name, text)
    quotes = "blockquote, .yahoo_quoted, .protonmail_quote, .gmail_attr, .moz-forward-container"
    for quote in page.css(quotes):
        quote.insert_before(page.create_node("hr"))
        quote.insert_before(_QUOTE)
        quote.insert_before(page.create_node("hr"))
    return [
        line for lines in html.blocks(page, f"{quotes}, .moz-cite-prefix") for line in [*lines, ""]
    ]


def unflowed(text: str, deletes_space: bool) -> list[str]:
    """In format=flowed (RFC 3676), a line that ends in a space goes on in the next."""
    lines: list[list[str]] = []
    goes_on = False
    for line in text.split("\n"):
        if not goes_on or line.startswith(_QUOTE):
            lines.append([])
        goes_on = line.endswith(" ") and line != "-- " and not line.startswith(_QUOTE)
        lines[-1].append(line[: -1 if goes_on and deletes_space else None].removeprefix(" "))
    return list(map("".join, lines))


def _attribution(lines: list[str], end: int, is_before_quote: bool) -> int:
    """How many lines up to `end` say who wrote what follows, as in "On Monday, Ann wrote:"."""
    if not lines[end].endswith((":", "：")):
        return 0
    start = end
    for above in range(end, max(end - 3, -1), -1):  # a long one is wrapped
        if not lines[above] or lines[above].startswith(_QUOTE):
            break
        if _OPENS_WITH_DATE(lines[above]):
            start = above
            break
    said = " ".join(lines[start : end + 1])
    if len(said) > _LONGEST_ATTRIBUTION:
        return 0
    signs = [_SAYS_WROTE(said), _DATE_OR_ADDRESS(said)]
    is_one = any(signs) if is_before_quote else all(signs) and ("@" in said or _YEAR(said))
    return end + 1 - start if is_one else 0


def _opens_headers(following: list[str]) -> bool:
    """Outlook marks no quoted line, and only repeats the earlier mail's headers."""
    return (
        bool(_FROM(following[0]))
        and sum(bool(_HEADER(line)) for line in following) >= 3
        and any(_DATE_OR_ADDRESS(line) for line in following)
    )


def _own_lines(lines: list[str]) -> list[str]:
    kept = lines.copy()
    filled = [at for at, line in enumerate(lines) if line]
    for place, at in enumerate(filled):
        line = lines[at]
        following = [lines[each] for each in filled[place : place + 6]]
        if _ALL_THE_REST(line) or _opens_headers(following):
            return kept[:at]
        is_before_quote = "".join(following[1:2]).startswith(_QUOTE)
        if line.startswith(_QUOTE) or _BY_A_PROGRAM(line):
            kept[at] = ""
        elif size := _attribution(lines, at, is_before_quote):
            kept[at + 1 - size : at + 1] = [""] * size
            if not is_before_quote:
                return kept[:at]
    return kept


def own_prose(lines: list[str], is_wrapped: bool | None) -> list[str]:
    """Answers between quotations are kept, and so is a signature."""
    own = [_LINK_OR_PICTURE.sub("", line) for line in _own_lines([line.strip() for line in lines])]
    return list(chain.from_iterable(Wrapping.of(own, is_wrapped).paragraphs([own])))
