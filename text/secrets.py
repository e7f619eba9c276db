"""The one gate for what is stored: learning and training both pass their text through `mask`.

It removes street addresses and labelled passwords. Then it judges each run between spaces, and if
any part of a run is suspect, all of it goes. Training first looks for the signs with Polars, and
masks only what has one. So the signs use only syntax that Polars and `regex` read the same way.
"""

from functools import cache, lru_cache

import regex

from ngram_tui.text.addresses import street_pattern
from ngram_tui.text.tokens import MASKED, UNSPACED

_IN_RUN = rf"[[^\s\x1c-\x1f\u3001-\u303f\uff01-\uff0f\uff1a-\uff1f]--{UNSPACED}]"
_LETTER = rf"[[\p{{L}}\p{{M}}]--{UNSPACED}]"
_BETWEEN = rf"[{_IN_RUN}--[\p{{L}}\p{{M}}]]"
_SYMBOL = r"[!#$%\&()*+:;<=>?@\[\\\]\^_`{|}\~£€§]"  # not what joins words in prose: ' - , . /
_SHORTEST_KEY = 41  # so many letters in a row are a key; German compounds come near it
_ADDRESS_SIGNS = ["://", r"www\.[0-9A-Za-z]", r"[0-9A-Za-z]@[0-9A-Za-z\-]+\.[A-Za-z]"]
_SECRET_SIGNS = [
    rf"{_LETTER}{_BETWEEN}*\d",  # hunter2
    rf"\d{_BETWEEN}*[{_BETWEEN}--[\d'’\-]]{_LETTER}",  # 77.blue; but "2nd" is a number
    rf"\d{{4}}-{_LETTER}|\d-{_LETTER}+-{_LETTER}{{4}}",  # 77-blue-horse; but not 8-year-old
    rf"{_LETTER}{_BETWEEN}*{_SYMBOL}{_BETWEEN}*{_LETTER}",  # Pa$$word
    rf"[!$%\&+=@\\\^|\~]{_BETWEEN}*{_LETTER}{{3}}",  # $ecret, ~/diary
    rf"{_LETTER}{{3}}{_BETWEEN}*[#$%\&+=@\\\^|]",  # secret$
    rf"{_LETTER}\.\p{{Ll}}\p{{Ll}}|{_LETTER}\.{_LETTER}{{2,}}\.{_LETTER}",  # a host or a file
    rf"{_LETTER}\.(?:\p{{Lu}}\p{{Lu}}|(?:Com|Org|Net|Edu|Gov)(?:[^\p{{L}}]|$))",  # Clinic.COM
    rf"/{_IN_RUN}*/|\./{_LETTER}",  # a path
    rf"{_LETTER}{{4}}-{_LETTER}{{4,}}-{_LETTER}{{4}}",  # correct-horse-battery
    rf"{_LETTER}(?:-{_LETTER}+){{4}}",  # the-red-fox-is-mine
    rf"{_LETTER}-{_LETTER}+-[A-Za-z]{{9}}|-[a-z][A-Za-z]{{15}}",  # a key after a short prefix
    r"(?:^|[^\p{L}])(?:[sprh]k|xox[a-z]|glpat)-[A-Za-z\-]{6}",  # the commonest such prefixes
    rf"\p{{Ll}}\p{{Lu}}{_IN_RUN}*\p{{Ll}}\p{{Lu}}|[A-Za-z]{{{_SHORTEST_KEY}}}",  # a random key
]
_LONGEST_RUN = 200


RUN_SIGN = "|".join(_ADDRESS_SIGNS + _SECRET_SIGNS)  # within one run
STREET_SIGN = street_pattern(is_exact=False)  # across several runs, in a text that has a digit
PASSWORD_SIGN = (  # the word that labels one
    "(?i:pass(?:word|phrase|code|wort|wd|ord)|pwd?|kennwort|wachtwoord|contraseña|senha"
    r"|mot\sde\spasse|hasło|heslo|lösenord|adgangskode|salasana|jelszó|şifre|пароль)"
)
# Letters that follow digits go with them, as they do in a word model's token for a number.
NUMBER = rf"\d(?:[.,:]?\d)*[{_LETTER}\d]*(?:['’]{_LETTER}+)?"
_EXACT_STREET = street_pattern(is_exact=True)
_IS = r"(?i:(?:is|was|ist|lautet|est|es)(?:\h+(?:now|still))?)"
_LABELLED_PASSWORD = rf"""(?x)
    (?P<label> {PASSWORD_SIGN}
        # The label may say what the password is for, and may be bold or quoted.
        (?: \h+ (?i:for|to|für|pour|para|de|du|voor) (?:\h+[^\s:=,.!?]{{1,40}}){{1,3}}? )?
        [*_"'”]{{0,3}}
        (?: (?:\h+{_IS})? \h*[:=：] [*_]{{0,3}}
          | \h+ (?: [-–—] | {_IS} )
        ) \h+
    )
    # The secret is all that is quoted, or a passphrase up to the clause's end, or else one run.
    (?: ["“'‘][^"”'’\n]{{1,100}}["”'’](?!\S*\p{{L}})
      | (?<=(?i:passphrase)[^\n]{{1,60}}) [^\s]+(?:(?<![.,;!?])\h+[^\s]+){{0,23}}
      | [^\s]+
    )"""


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
            # The placeholder is read as one token. A full stop or a comma belongs to the sentence.
            return stand_in + run[len(run.rstrip(".,")) :]
    return run


def mask(text: str) -> str:
    """The text with a placeholder for each address and likely secret."""
    return mask_runs(mask_phrases(text))


def mask_phrases(text: str) -> str:
    """The first half of `mask`: what takes several words to recognise."""
    if _compiled(PASSWORD_SIGN).search(text):
        text = _compiled(_LABELLED_PASSWORD).sub(rf"\g<label>{MASKED}", text)
    return _compiled(_EXACT_STREET).sub("0", text) if _compiled("[0-9]").search(text) else text


def mask_runs(text: str) -> str:
    """The second half of `mask`: what is recognised within one run."""
    return _compiled(f"{_IN_RUN}+").sub(lambda run: _masked_run(run[0]), text)


def mask_numbers(text: str) -> str:
    """Put 0 for each number, in text that is stored as text and not as tokens."""
    return _compiled(NUMBER).sub("0", text)


def is_password_label(heading: str) -> bool:
    """Whether a column with this heading, such as "login_password", holds passwords."""
    return bool(_compiled(rf"(?:\p{{L}}+[ _])?{PASSWORD_SIGN}").fullmatch(heading.strip()))
