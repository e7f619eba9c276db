"""Recognises, by shape and so in any language, where a mail starts to repeat another one.

Mail programs introduce the other mail in one of three ways: with its headers as "label: value"
lines, with an attribution such as "On 4 Jan 2027, Ann <ann@example.org> wrote:", or with a title
between dashes. People write such lines too, so each shape needs a second sign.
"""

import re
from typing import NamedTuple

from ngram_tui.text.marks import SENTENCE_ENDS

QUOTE = ">"
COLONS = (":", "：")
STOPS = tuple(SENTENCE_ENDS)
LONGEST_SIGN = 300  # characters; a longer line is judged by its beginning
_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)*")
# People type an address bare. Programs put it in angle brackets, or after "[mailto:".
_has_bracketed_address = re.compile(r"(?:<|\[mailto:) ?[\w.+=-]+@").search
_has_time = re.compile(r"\d:\d\d|\d,? (?:\w{1,3}\.? )?\d\d?\.\d\d(?!\.?\d)").search
_YEAR = r"(?<!\d)(?:19|20)\d\d(?!\d)"
_has_date = re.compile(
    rf"(?<![\d.-])(?:\d\d?|{_YEAR})([/.-]) ?\d\d?\1 ?(?:{_YEAR}|\d\d?)(?![.-]?\d)"  # in figures
    rf"|(?<!\d)\d\d?[^\d:]{{1,20}}{_YEAR}|{_YEAR}[^\d:]{{1,20}}\d\d?(?!\d)"  # a day beside a year
    r"|[^\W\d]-\d\d-\d\d(?!\d)|\d-[^\W\d]{3}-\d\d"  # March-19-11, 19-Mar-11
).search
_is_bare_stamp = re.compile(r"\d+[/.-]\d+[/.-]\d+ \d\d?:\d\d(?::\d\d)?(?: \w{2,4})?").fullmatch
_LABELLED = re.compile(r"\*?[^\W\d][^\s:：]{0,24}(?: [^\s:：]{1,15}){0,2} ?\*?[:：](?!//)\*?(.*)")
_SUBJECT_PREFIXES = re.compile(r"(?:\[[^\]]*\] *)?(?:[^\W\d]{1,12}\.?(?:\[\d+\])? ?[:：] *)+")
_TITLED_RULE = re.compile(r"(?<![-_])([-_]{2,}+) ?([^\W_].{0,200}?) ?(?<![-_])([-_]{2,}+)")
_LEAST_DASHES = 4  # around a title that has no other sign
_USUAL_HEADERS = 4  # sender, date, recipient and subject
_END_OF_SENTENCE = re.compile(r"[^\W\d]{4}[.!?]+ |\S   ")
is_rule = re.compile(r"[-_=*—]{2,}").fullmatch


class Envelope(NamedTuple):
    """What a mail's own headers tell about its text."""

    address: str = ""
    subject: str = ""
    refers_to_another: bool = False  # it has In-Reply-To or References

    @property
    def may_quote(self) -> bool:
        """Only a subject without a prefix such as "Re:" or "Fwd:" shows that a mail is new."""
        has_prefix = bool(_SUBJECT_PREFIXES.match(self.subject))
        return self.refers_to_another or has_prefix or not self.subject


def _topic(subject: str) -> str:
    subject = " ".join(subject.split())
    prefixes = _SUBJECT_PREFIXES.match(subject)
    return subject[prefixes.end() if prefixes else 0 :].casefold()


def is_labelled(line: str) -> bool:
    return bool(_LABELLED.match(line))


def is_address_header(line: str) -> bool:
    return is_labelled(line) and bool(_ADDRESS.search(line))


def _header_values(lines: list[str]) -> list[str]:
    """The values of the "label: value" lines at the start. A value may wrap onto a second line."""
    values: list[str] = []
    may_wrap = False
    for line in lines:
        if labelled := _LABELLED.match(line):
            values.append(labelled[1].strip())
            may_wrap = len(line) >= 50 or line.endswith((*COLONS, "<", ",", ";"))
        elif may_wrap and not line.startswith(QUOTE):
            values[-1] += f" {line}"
            may_wrap = "@" in line
        else:
            break
    return values


def are_headers(lines: list[str], is_under_rule: bool, envelope: Envelope) -> bool:
    """Whether the lines begin with a mail's headers, rather than an itinerary or a signature."""
    values = _header_values(lines)
    if len(values) < 2 or not values[0]:
        return False
    addressed = [value for value in values if _ADDRESS.search(value)]
    names_another = any(
        address.lower() != envelope.address.lower()
        for address in _ADDRESS.findall(" ".join(values))
    )
    is_by_program = len(addressed) > 1 or any(map(_has_bracketed_address, addressed))
    timed = [value for value in values if _has_time(value)]
    has_date = any(map(_has_date, values))
    is_dated = has_date or bool(timed)
    # A mail is sent at one moment, while a journey has a departure and an arrival.
    is_complete = len(values) >= _USUAL_HEADERS and len(timed) == 1 and bool(_has_date(timed[0]))
    topic = _topic(envelope.subject)
    if topic and envelope.may_quote and topic in map(_topic, values) and (addressed or is_dated):
        return True
    if addressed and (has_date or (timed and names_another)):
        opens_with_address = values[0] in addressed and is_complete
        return is_by_program or is_under_rule or envelope.may_quote or opens_with_address
    if addressed:
        has_subject = 2 < len(values) > len(addressed)
        return names_another and is_by_program and (has_subject or is_under_rule)
    return envelope.may_quote and (is_complete or (is_under_rule and len(values) > 2 and is_dated))


def are_bare_headers(lines: list[str], envelope: Envelope) -> bool:
    """Whether the lines begin with a sender and a time that have no labels, as in Lotus Notes.

    The second sign is the mail's own subject, a few lines further down.
    """
    if not (envelope.subject and envelope.may_quote and lines[2:] and _is_bare_stamp(lines[1])):
        return False
    return not lines[0].endswith(STOPS) and _topic(envelope.subject) in map(_topic, lines[2:])


def titled_rule(line: str, envelope: Envelope) -> int | None:
    """Where a separator such as "----- Original Message -----" starts, if the line has one.

    Yahoo and Samsung put the sender's own text, the separator and the headers on one line.
    """
    for rule in _TITLED_RULE.finditer(line):
        title, rest = rule[2], line[rule.end() : rule.end() + LONGEST_SIGN].strip()
        is_long = min(len(rule[1]), len(rule[3])) >= _LEAST_DASHES
        is_stamped = _has_date(title) and _has_time(title)
        if (
            ((is_long or not rule.start()) and (is_stamped or _has_bracketed_address(title)))
            or (is_labelled(rest) and (_ADDRESS.search(rest) or (is_long and _has_time(rest))))
            or (is_long and envelope.may_quote and not rule.start() and rest[:1] in ("", "<"))
        ):
            return rule.start()
    return None


def is_title(line: str) -> bool:
    """Whether a line just above some headers belongs to them, as "Forwarded message:" does."""
    is_short_lead = line.endswith(COLONS) and len(line.split()) <= 5
    return is_short_lead or bool(is_rule(line) or _TITLED_RULE.fullmatch(line))


def _has_name(words: list[str]) -> bool:
    return any(word.lstrip('"«„')[:1].isupper() and word.split("'")[0] != "I" for word in words)


def attribution_length(lines: list[str]) -> int:
    """How many of the last lines an attribution would fill, since a long one is wrapped."""
    for sign in (_has_date, _ADDRESS.search):
        for length, line in enumerate(reversed(lines), 1):
            is_wrapped = (len(line) >= 40 or line.endswith(("<", ">"))) and not line.endswith(STOPS)
            if length > 1 and (not is_wrapped or line.startswith(QUOTE)):
                break
            if sign(line):
                return length
    return 1


def is_attribution(text: str, envelope: Envelope) -> bool:
    """Whether the text says who wrote what follows, even though no ">" marks that."""
    address, date, time = _ADDRESS.search(text), _has_date(text), _has_time(text)
    is_bracketed = bool(_has_bracketed_address(text))
    if not text.endswith(COLONS):
        goes_on = time and any(colon + " " in text[text.find("@") :] for colon in COLONS)
        return bool(is_bracketed and date and (goes_on or not text.endswith(STOPS)))
    is_brief = len(text.split()) <= (6 if is_bracketed else 3)
    if address:
        is_unsure = (date or time or is_brief) and (envelope.may_quote or is_bracketed)
        return bool((date and time) or is_unsure)
    opens_with_date = date and len(text[: date.start()].split()) <= 3
    after_date = [word for word in re.split(r"\d", text)[-1].split() if not word.isupper()]
    return bool(envelope.may_quote and opens_with_date and _has_name(after_date))


def introduces_quote(text: str, quote: str) -> bool:
    """Whether the text above a ">" line is the program's. A mistake loses only that text."""
    if not text.endswith(COLONS):
        return False
    if _ADDRESS.search(text) or _has_date(text) or _has_time(text):
        return True
    words = text.rstrip("".join(COLONS)).split()
    is_forward = is_address_header(quote.lstrip(f"{QUOTE} "))
    return len(words) <= 2 or (len(words) <= 6 and (is_forward or _has_name(words[1:])))


def before_attribution(line: str) -> str:
    """The sender's own sentences, where a program has run them into the attribution's line."""
    before_signs = re.split(r"[\d<@]", line, maxsplit=1)[0]
    return line[: max((end.end() for end in _END_OF_SENTENCE.finditer(before_signs)), default=0)]
