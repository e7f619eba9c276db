"""Tells what the sender of a mail wrote from what is quoted, forwarded or added by programs."""

import re
from itertools import takewhile, zip_longest
from typing import NamedTuple

from ngram_tui.text.sources.formats import mail_signs as signs
from ngram_tui.text.sources.formats.mail_signs import LONGEST_SIGN, QUOTE, Envelope

# These two have no shape of their own when no headers follow them.
_is_bare_separator = re.compile(
    r"(?i)(?:begin )?forwarded message:|-{2,} ?(?:original|forwarded) message ?-*"
).fullmatch
# This looks like a quoted line, but the mail that follows it has no marks.
_is_groupwise_attribution = re.compile(r">>> ?[^\s>].*\d:\d\d.{0,12} ?>>>").fullmatch
# Some programs quote with a bar, or with a name before ">". A table's row also ends in a bar.
_OTHER_QUOTE_MARK = re.compile(r"^(?=\|(?: .*[^|])?$|[^\W\d]{1,20}>(?: |$))")
_is_by_a_program = re.compile(
    r"Sent from (?:my (?:iP|Android|Samsung|Galaxy|Black|phone|mobile)|Mail|Outlook|Yahoo).{0,40}"
    r"|Get Outlook for .*|Von meinem .{1,30} gesendet|Envoyé de mon .{1,30}"
    r"|-----BEGIN PGP SIGNED.*|Hash: SHA\d+"
).fullmatch
# Mailman, Google Groups and ezmlm give such an address in a list's footer.
_has_list_address = re.compile(r"/listinfo/|[+-](?:unsubscribe|leave)@").search
_LINK_OR_PICTURE = re.compile(
    r" ?<(?:https?|mailto|tel):[^<>\s]*>|\[(?:image|cid):[^\[\]]*\]|[\ufffc\ufeff\u200e\u200f]"
)
_HTML_QUOTES = "blockquote, .yahoo_quoted, .protonmail_quote, .moz-forward-container"
_LINES_AHEAD = 10  # enough for a mail's headers, or for a list's footer
_FULL_LINE = 55  # characters, from which a program may have wrapped a line


class OwnText(NamedTuple):
    lines: list[str]
    is_cut: bool  # whether the end was left out as someone else's, though no ">" marked it


def html_lines(name: str, text: str) -> list[str]:
    """The lines that the same mail would have in plain text."""
    from ngram_tui.text.sources.formats import html

    page = html.parse(name, text)
    marks = [(rule, "____") for rule in page.css('hr, div[style*="border-top"]')]
    for number, quote in enumerate(page.css(_HTML_QUOTES)):
        # How the first quotation opens tells whether the line above it announces a forward.
        opening = "" if number else quote.text()[:LONGEST_SIGN]
        marks.append((quote, QUOTE + opening))
    for node, mark in marks:
        node.insert_before(page.create_node("hr"))
        node.insert_before(" ".join(mark.split()))
        node.insert_before(page.create_node("hr"))
    return [line for lines in html.blocks(page, _HTML_QUOTES) for line in [*lines, ""]]


def plain_lines(text: str) -> list[str]:
    """Some programs indent their ">" marks."""
    return [line.lstrip() for line in text.split("\n")]


def unflowed(text: str, deletes_space: bool) -> list[str]:
    """In format=flowed (RFC 3676), a line that ends in a space goes on in the next.

    A space before ">" is kept, because it shows that the sender typed that character.
    """
    lines: list[list[str]] = []
    goes_on = False
    for line in text.split("\n"):
        is_quoted = line.startswith(QUOTE)
        if not goes_on or is_quoted:
            lines.append([])
        goes_on = line.endswith(" ") and line != "-- " and not is_quoted
        line = line[: -1 if goes_on and deletes_space else None]
        lines[-1].append(line.removeprefix(" ") if lines[-1] else line)
    return list(map("".join, lines))


def _is_list_footer(ahead: list[str]) -> bool:
    footer = takewhile(lambda line: not signs.is_rule(line) and line[0] != QUOTE, ahead[1:6])
    return bool(signs.is_rule(ahead[0])) and any(map(_has_list_address, footer))


def _with_lost_marks(lines: list[str]) -> list[str]:
    """Puts ">" back where a program has wrapped a quoted line and left the rest unmarked."""
    marked: list[str] = []
    has_quoted = is_forward = False
    for line, below in zip_longest(lines, lines[1:], fillvalue=""):
        above = marked[-1] if marked else ""
        if line.startswith(QUOTE):
            if not has_quoted and (text := line[:LONGEST_SIGN].lstrip(f"{QUOTE} ")):
                # Nobody answers between the lines of a forward, which opens with its headers.
                is_forward, has_quoted = signs.is_address_header(text), not signs.is_title(text)
        elif line and above.startswith(QUOTE):
            is_cut = len(above) >= _FULL_LINE and not above.endswith(signs.STOPS)
            if is_forward or (is_cut and below.startswith(QUOTE)):
                line = QUOTE + line
        marked.append(line)
    return marked


def _attribution(lines: list[str], end: int, quote: str, envelope: Envelope) -> int | None:
    """The first line of the attribution that ends at line `end`, if one does."""
    if not (lines[end].endswith(signs.COLONS) or "@" in lines[end]):
        return None
    last = [line[:LONGEST_SIGN].strip() for line in lines[max(end - 2, 0) : end + 1]]
    length = signs.attribution_length(last)
    text = " ".join(" ".join(last[-length:]).split())
    is_one = signs.is_attribution(text, envelope) or (quote and signs.introduces_quote(text, quote))
    return end + 1 - length if is_one else None


def _without_quotations(lines: list[str], envelope: Envelope) -> OwnText:
    kept = lines.copy()
    filled = [at for at, line in enumerate(lines) if line]
    openings = [" ".join(lines[at][:LONGEST_SIGN].split()) for at in filled]
    for place, at in enumerate(filled):
        line, ahead = lines[at], openings[place : place + _LINES_AHEAD]
        if _is_groupwise_attribution(ahead[0]) or signs.are_bare_headers(ahead, envelope):
            return OwnText(kept[:at], is_cut=True)
        if line.startswith(QUOTE) or _is_by_a_program(ahead[0]):
            kept[at] = ""
            continue
        if line.startswith("-----BEGIN PGP") or _is_list_footer(ahead):
            return OwnText(kept[:at], is_cut=False)
        if signs.is_labelled(ahead[0]):
            title = openings[place - 1] if place and signs.is_title(openings[place - 1]) else ""
            is_under_rule = title not in ("", "--") and not title.endswith(signs.COLONS)
            if signs.are_headers(ahead, is_under_rule, envelope):
                return OwnText(kept[: filled[place - 1] if title else at], is_cut=True)
        quote = ahead[1] if ahead[1:] and lines[filled[place + 1]].startswith(QUOTE) else ""
        rule = 0 if _is_bare_separator(ahead[0]) else signs.titled_rule(line.strip(), envelope)
        if rule is not None:
            kept[at] = line.strip()[:rule]
        elif (first := _attribution(lines, at, quote, envelope)) is not None:
            kept[first : at + 1] = [signs.before_attribution(lines[first]), *[""] * (at - first)]
        else:
            kept[at] = "" if signs.is_rule(ahead[0]) else line
            continue
        if not quote:  # Nothing will mark the end of the other mail.
            return OwnText(kept[: at + 1], is_cut=True)
    return OwnText(kept, is_cut=False)


def own_text(lines: list[str], envelope: Envelope) -> OwnText:
    """Answers between quotations are kept, and so is a signature."""
    cleaned = [_LINK_OR_PICTURE.sub("", line).rstrip() for line in lines]
    if envelope.subject and envelope.may_quote:
        cleaned = [_OTHER_QUOTE_MARK.sub(QUOTE, line) for line in cleaned]
    own = _without_quotations(_with_lost_marks(cleaned), envelope)
    return own._replace(lines=[line.strip() for line in own.lines])
