"""A chat that WhatsApp has exported as text.

An iPhone writes "[date, time] Name: text" and Android "date, time - Name: text". The date and
time follow the phone's region. A line without them continues the message above.
"""

import re
from collections.abc import Iterable, Iterator
from pathlib import PurePath

from ngram_tui.text.sources.document import SourceDocument
from ngram_tui.text.sources.formats import chats

_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]")
# An iPhone puts a left-to-right mark before its own text: a whole notice, or the end of a line.
_IPHONE_NOTICE = re.compile(r"\A\u200e(?!.*\.\w+ \(.*\)\n)(?s:.*)|(?:\A|(?<=\s))\u200e.*")
_DATE = r"\d{1,4}[./-] ?\d\d?[./-] ?\d{1,4}|\d\d? [^\W\d]{3,12}\.? \d{2,4}|\w{3,9} \d\d?, \d{4}"
_TIME = r"\d\d?[:.]\d\d(?:[:.]\d\d)?"
_WORDS = r"[^\d\[\]:-]{0,20}?"  # such as ", ", " klo ", " p. m." or " 下午"
_STAMP = rf"(?:(?:{_DATE}){_WORDS}{_TIME}{_WORDS}|{_WORDS}{_TIME}{_WORDS}(?:{_DATE}))"
_FORMS = (re.compile(rf"\[{_STAMP}\]:? (?:- )?"), re.compile(rf"{_STAMP}(?: [-–]|:) "))
_SENDER = re.compile(r"([^:]{1,80}?):(?: |$)")
# Copying several messages gives each a stamp, often without the year, and its sender's name.
_PASTED = re.compile(r"(?m)^\[(?=[^\]\n]*\d[:.]\d\d)(?=[^\]\n]*\d[/.-]\d)[^\]\n]{8,40}\] .{1,80}: ")
_FILE = r".{1,200}(?:-WA\d+\.\w*|\.(?:pdf|vcf|docx?|xlsx?|pptx?|zip|txt|jpe?g|png|mp[34]))"
_NOT_TYPED = re.compile(
    r"(?m)<[^\W\d][^<>\n]{3,200}>$"  # <Media omitted>, <attached: 1.jpg>, <This message was edited>
    rf"|\A({_FILE})(?: \([^()\n]+\)$(?:\n\1$)?| •.*| *$)"  # a file; any caption follows it
    r"|\A.{1,30}: https://maps\.google\.com/\?q=.*"
    r"|\A[^\Wa-z]+:\n(?s:.*)\(\d+ \w+\)\s*\Z"  # a poll, with the votes for each option
    r"|@\+?\d{6,}"
)
# Nothing but their words marks these. Android writes the first ones, in the phone's language.
_is_unmarked_notice = re.compile(
    r"null|You deleted this message\.?|This message was deleted\.?|Missed (?:voice|video) call"
    r"|Waiting for this message.*|live location shared|\w+(?: card)? omitted"
    r"|.{1,60} created this group|Messages (?:and calls|to this \w+) .*end-to-end encrypt.*"
).fullmatch
_JUDGED_LINES = 200


def _unmarked(text: str) -> str:
    return _DIRECTION_MARKS.sub("", text)


def _form(line: str) -> re.Pattern[str] | None:
    return next((form for form in _FORMS if form.match(_unmarked(line))), None)


def _messages(lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each message's sender and text. A notice has no sender."""
    form, sender, parts = None, "", list[str]()
    for line in lines:
        form = form or _form(line)
        if form and (stamp := form.match(plain := _unmarked(line))):
            if parts:
                yield sender, "\n".join(parts)
            named = _SENDER.match(plain, stamp.end())
            # An open quotation mark shows a notice, as in: Ann changed the subject to "Plan: May".
            is_named = named and not len(re.findall('["“”„«»]', named[1])) % 2
            sender = " ".join(named[1].lstrip("~").split()) if named and is_named else ""
            # The text is taken from the line as it was, with its marks.
            colons = plain.count(":", 0, named.end()) if named else 0
            parts = [line.split(":", colons)[-1].removeprefix(" ")]
        elif form:
            parts.append(line)
    if parts:
        yield sender, "\n".join(parts)


def is_chat(document: SourceDocument) -> bool:
    """A diary may have stamps too, but few of its entries begin with a name and a colon."""
    lines = document.opening().lstrip().split("\n", _JUDGED_LINES)[:_JUDGED_LINES]
    if not _form(lines[0]):
        return False
    senders = [sender for sender, _ in _messages(lines)]
    name = PurePath(document.name).name
    is_named = name == "_chat.txt" or "WhatsApp" in name + lines[0]
    return is_named or 2 * sum(map(bool, senders)) >= len(senders)


def _typed(text: str) -> str:
    """The part of a message that its sender typed."""
    text = _unmarked(_IPHONE_NOTICE.sub("", text)).strip()
    if _is_unmarked_notice(text):
        return ""
    return _NOT_TYPED.sub("", _PASTED.split(text, maxsplit=1)[0]).strip()


def read(document: SourceDocument) -> Iterator[str]:
    left_out = 0
    for sender, text in _messages(document.lines()):
        if not sender or not (typed := _typed(text)):
            left_out += 1
        elif document.is_wanted(sender, ""):
            yield from chats.prose_lines(typed)
    if left_out:
        document.skipped.add("as notices or attachments", f"{left_out:,} in {document.name}")
