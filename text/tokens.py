"""The one definition of a token, for training and typing alike.

The patterns use only syntax that Polars (for training) and `regex` (for typing) read the same way.
A pattern finds surfaces; `spell` gives each one its canonical form.
"""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain

import regex

from ngram_tui.storage.model.info import END, MARKERS, START, UNKNOWN
from ngram_tui.text.language import ENGLISH, Language

NUMBER, ADDRESS, SPACE = "<num>", "<url>", "▁"
MASKED = "\ufffc"  # stands in text for what must not be kept
OPENING_QUOTE, DASH = "“", "—"
SENTENCE_ENDS = frozenset(".!?。！？।؟")
LONGEST_WORD = 64

# Scripts written without spaces are predicted a character at a time.
UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
_BLANK = r"[\s\x1c-\x1f]"  # what str.split splits at
_LETTER = rf"[\p{{L}}--{UNSPACED}]"
_INNER = rf"[[\p{{L}}\p{{Nd}}\p{{M}}\u200c\u200d\u00ad]--{UNSPACED}]"
_REST_OF_WORD = rf"{_INNER}*(?:['’‘]{_LETTER}{_INNER}*)*"
_WORDS = "|".join(
    [
        r"(?:https?://|www\.)(?:[!#-&*-;=?-Z_a-z~]*[0-9A-Za-z/])?",
        r"[0-9A-Za-z]+(?:[._+\-][0-9A-Za-z]+){0,4}@[0-9A-Za-z.\-]*[0-9A-Za-z]",
        _LETTER + _REST_OF_WORD,
        r"\p{Nd}+(?:[.,:]\p{Nd}+)*" + _REST_OF_WORD,
        UNSPACED + r"\p{M}*",
        # The blank tells an opening quote from a closing one, and a dash from a hyphen.
        _BLANK + r"""(?:["“”„'‘’]|[\-–—]+)""",
        r"\.\.+|--+|[!?]+|[\p{P}\p{S}]\p{M}*",
    ]
)
SURFACES = {
    "words": _WORDS,
    "raw": r"[^ \t\r\n\x00]+",
    "characters": rf"{_BLANK}+|[^\p{{Cc}}]\p{{M}}*",
}

_PLAIN = str.maketrans(
    dict.fromkeys("’‘ʼ", "'")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("\u00a0\u202f\u2007", " ")
    | {"\u00ad": ""}
)
_is_unspaced = regex.compile(UNSPACED).match


@cache
def _compiled(unit: str) -> regex.Pattern[str]:
    return regex.compile(SURFACES[unit], regex.VERSION1)


def normalise(text: str) -> str:
    """Composed accents, straight quotes and ordinary spaces."""
    return text if text.isascii() else unicodedata.normalize("NFC", text.translate(_PLAIN))


def spell(surface: str) -> str:
    """The token for a surface of the word pattern, with its letter case."""
    if not (surface.isascii() and surface.isalpha()):
        surface = normalise(surface)
        first = surface[0]
        if first.isspace():
            return {'"': OPENING_QUOTE, "'": "‘"}.get(surface[1], DASH)
        if surface.startswith(("http:", "https:", "www.")) or "@" in surface[1:]:
            return ADDRESS
        if first.isdecimal():
            return NUMBER
        if not first.isalpha():
            if first in "–—" or surface.startswith("--"):
                return DASH
            if first == MASKED:
                return UNKNOWN
            return "…" if surface.startswith("..") else first
    return surface if len(surface) <= LONGEST_WORD else UNKNOWN


def is_word(token: str) -> bool:
    return token[:1].isalpha()


def is_unspaced(token: str) -> bool:
    return not token.isascii() and _is_unspaced(token) is not None


def is_punctuation(token: str) -> bool:
    return len(token) == 1 and not token.isalpha()


def is_mid_sentence(previous: str) -> bool:
    """Whether a capital after this token belongs to the word, not to its place."""
    return previous == "," or is_word(previous)


def ends_sentence(previous: str, token: str, language: Language) -> bool:
    is_abbreviation = token == "." and previous.lower() in language.abbreviations
    return token in SENTENCE_ENDS and not is_abbreviation


def surfaces(piece: str) -> list[str]:
    """The surfaces in text that follows a blank."""
    return _compiled("words").findall(" " + piece)


@lru_cache(50_000)
def _short_piece(piece: str) -> tuple[str, ...]:
    return tuple(map(spell, surfaces(piece)))


def split(text: str) -> list[str]:
    """The word and punctuation tokens of a text, with their letter case."""
    # No token spans a blank, and most pieces between blanks have been met before.
    return list(
        chain.from_iterable(
            [
                _short_piece(piece) if len(piece) < 32 else map(spell, surfaces(piece))
                for piece in text.split()
            ]
        )
    )


@dataclass(frozen=True)
class Tokeniser:
    """How one model reads text."""

    unit: str = "words"
    punctuation: bool = True
    fold_case: bool = True
    language: Language = ENGLISH

    def spell(self, surface: str) -> str:
        if self.unit == "words":
            return spell(surface)
        if self.unit == "characters":
            return SPACE if surface.isspace() else normalise(surface) or SPACE
        # Text that looks like a marker is still text.
        return f"\\{surface}" if surface.lstrip("\\") in MARKERS else surface

    def fold(self, token: str) -> str:
        return token.lower() if self.fold_case else token

    def split(self, text: str) -> list[str]:
        if self.unit == "words":
            return split(text)
        return [self.spell(surface) for surface in _compiled(self.unit).findall(text)]

    def stream(self, tokens: Sequence[str]) -> list[str]:
        """Tokens as the model counted them: folded, and by sentence if it has no punctuation."""
        if self.punctuation:
            return [token.lower() for token in tokens] if self.fold_case else list(tokens)
        kept: list[str] = []
        for previous, token in zip(["", *tokens], tokens, strict=False):
            if not is_punctuation(token):
                kept.append(self.fold(token))
            elif ends_sentence(previous, token, self.language) and kept[-1:] != [START]:
                kept += [END, START]
        return kept

    def history(self, tokens: Sequence[str], length: int) -> list[str]:
        """The last `length` tokens that the model can use, never from before a start marker."""
        recent = self.stream(tokens[-length - (0 if self.punctuation else 8) :])[-length:]
        while START in recent[1:]:
            del recent[0]
        return recent

    def paragraph(self, text: str) -> list[str]:
        """A whole paragraph with its markers."""
        tokens = self.stream([START, *self.split(text.strip())])
        return tokens[:-1] if tokens[-1] == START else [*tokens, END]
