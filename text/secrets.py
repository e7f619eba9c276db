"""The one rule for what may be a secret, shared by learning and training.

A whole run between spaces is judged, and if any part of it is suspect, all of it goes. Training
looks for the signs with Polars, so they use only syntax that it and `regex` read the same way.
"""

from functools import cache, lru_cache

import regex

from ngram_tui.text.tokens import MASKED, UNSPACED

_IN_RUN = rf"[[^\s\x1c-\x1f\u3001-\u303f\uff01-\uff0f\uff1a-\uff1f]--{UNSPACED}]"
_LETTER = rf"[[\p{{L}}\p{{M}}]--{UNSPACED}]"
_BETWEEN = rf"[{_IN_RUN}--[\p{{L}}\p{{M}}]]"
_SYMBOL = r"[!#$%\&()*+:;<=>?@\[\\\]\^_`{|}\~£€§]"  # not what joins words in prose: ' - , . /
_SHORTEST_KEY = 41  # letters; German compounds come near it
_ADDRESS_SIGNS = ["://", r"www\.[0-9A-Za-z]", r"[0-9A-Za-z]@[0-9A-Za-z\-]+\.[A-Za-z]"]
_SECRET_SIGNS = [
    rf"{_LETTER}{_BETWEEN}*\d",  # hunter2
    rf"\d{_BETWEEN}*[{_BETWEEN}--[\d'’\-]]{_LETTER}",  # 77.blue; but "2nd" is a number
    rf"\d{{4}}-{_LETTER}|\d-{_LETTER}+-{_LETTER}{{4}}",  # 77-blue-horse; but not 8-year-old
    rf"{_LETTER}{_BETWEEN}*{_SYMBOL}{_BETWEEN}*{_LETTER}",  # Pa$$word
    rf"[!$%\&+=@\\\^|\~]{_BETWEEN}*{_LETTER}{{3}}",  # $ecret, ~/diary
    rf"{_LETTER}{{3}}{_BETWEEN}*[#$%\&+=@\\\^|]",  # secret$
    rf"{_LETTER}\.\p{{Ll}}\p{{Ll}}|{_LETTER}\.{_LETTER}{{2,}}\.{_LETTER}",  # a host or a file
    rf"/{_IN_RUN}*/|\./{_LETTER}",  # a path
    rf"{_LETTER}{{4}}-{_LETTER}{{4,}}-{_LETTER}{{4}}",  # correct-horse-battery
    rf"{_LETTER}(?:-{_LETTER}+){{4}}",  # the-red-fox-is-mine
    rf"\p{{Ll}}\p{{Lu}}{_IN_RUN}*\p{{Ll}}\p{{Lu}}|[A-Za-z]{{{_SHORTEST_KEY}}}",  # a random key
]
_LONGEST_RUN = 200

ANY_SIGN = "|".join(_ADDRESS_SIGNS + _SECRET_SIGNS)
# Word models never keep a number, but a character model would keep a card's or a phone's.
LONG_NUMBER = r"\d(?:[ .\-]?\d){5,}"


@cache
def _compiled(pattern: str) -> regex.Pattern[str]:
    return regex.compile(pattern, regex.VERSION1)


@lru_cache(20_000)
def _masked_run(run: str) -> str:
    if run.isalpha() and run.islower() and len(run) < _SHORTEST_KEY:
        return run
    if len(run) > _LONGEST_RUN:  # no word; and the patterns would take long over it
        return MASKED
    for signs, stand_in in (_ADDRESS_SIGNS, "www."), (_SECRET_SIGNS, MASKED):
        if _compiled("|".join(signs)).search(run):
            # What stands in is read as one token. A full stop or a comma belongs to the sentence.
            return stand_in + run[len(run.rstrip(".,")) :]
    return run


def mask(text: str) -> str:
    """The text with a placeholder for each address and likely secret."""
    return _compiled(f"{_IN_RUN}+").sub(lambda run: _masked_run(run[0]), text)


def mask_numbers(text: str) -> str:
    """For text that is kept as it was written. Letters that follow digits go with them."""
    return _compiled(rf"\d(?:[.,:]?\d)*[{_LETTER}\d]*(?:['’]{_LETTER}+)?").sub("0", text)
