"""The one definition of a token, for training and typing alike.

The patterns use only syntax that Polars (for training) and `regex` (for typing) read the same way.
A pattern finds surfaces, which are tokens as they are written. `spell` gives each its usual form.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain

import regex

from ngram_tui.storage.model.info import END, MARKERS, START, UNKNOWN
from ngram_tui.text.language import ENGLISH, Language
from ngram_tui.text.letters import LONGEST_WORD, lower

NUMBER, ADDRESS, SPACE = "<num>", "<url>", "▁"
MASKED = "\ufffc"  # stands in text for what must not be kept
OPENING_QUOTE, DASH = "“", "—"
_MOST_JOINED = 9  # tokens in one hyphenated word

# Scripts written without spaces are predicted a character at a time.
UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
_BLANK = r"[\s\x1c-\x1f]"  # what str.split splits at
_LETTER = rf"[\p{{L}}--{UNSPACED}]"
_INNER = rf"[[\p{{L}}\p{{Nd}}\p{{M}}\u200c\u200d\u00ad]--{UNSPACED}]"
_REST_OF_WORD = rf"{_INNER}*(?:['’‘·]{_LETTER}{_INNER}*)*"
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

# French, Italian and Catalan words that lose a vowel before another, and are words all the same.
ELIDED = (
    "(?i:[cdjlmnst]|un|(?:jus|lors|puis|quoi|quel)?qu|(?:a|da|de|ne|su|que|be)ll"
    "|quest|senz|tutt|anch|com|dov|cos|sant|nessun|quand|mezz)"
)
VOWELS = "aeiouyhàâéèêëìíîïòóôùúûœæ"
ELISION = rf"(^|[^\p{{L}}\p{{M}}\p{{Nd}}])({ELIDED})['’ʼ]((?i:[{VOWELS}]))"
_PLAIN = str.maketrans(
    dict.fromkeys("’‘ʼ", "'")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("\u00a0\u202f\u2007", " ")
    | {"\u00ad": "", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
)
_is_elided = re.compile(f"{ELIDED}'").fullmatch
_is_unspaced = regex.compile(UNSPACED).match


@cache
def _elision() -> regex.Pattern[str]:
    return regex.compile(ELISION)


@cache
def _compiled(unit: str) -> regex.Pattern[str]:
    return regex.compile(SURFACES[unit], regex.VERSION1)


def part_elisions(text: str) -> str:
    """Part l'eau into two words.

    Polars cannot look ahead, so the apostrophe becomes ʼ, which counts as a letter, and a space.
    """
    return _elision().sub(r"\1\2ʼ \3", text) if "'" in text or not text.isascii() else text


def normalise(text: str) -> str:
    """Composed accents, straight quotes, ordinary spaces and no ligatures."""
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


def is_elided(token: str) -> bool:
    return token.endswith("'") and _is_elided(token) is not None


def is_unspaced(token: str) -> bool:
    return not token.isascii() and _is_unspaced(token) is not None


def is_punctuation(token: str) -> bool:
    return len(token) == 1 and not token.isalnum()


def is_mid_sentence(previous: str) -> bool:
    """Whether a capital after this token belongs to the word, not to its place."""
    return previous in (",", "-") or is_word(previous)


def ends_sentence(previous: str, token: str, language: Language) -> bool:
    is_abbreviation = token == "." and previous.lower() in language.abbreviations
    return token in language.sentence_ends and not is_abbreviation


def surfaces(piece: str) -> list[str]:
    """The surfaces in text that follows a blank."""
    return _compiled("words").findall(" " + part_elisions(piece))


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


def whole_words(text: str) -> list[str]:
    """The words of a text as a reader sees them: hyphenated ones whole, and without l' or d'."""
    joined = " ".join(split(text)).replace(" - ", "-")
    return [word for word in joined.split() if is_word(word) and not is_elided(word)]


def is_only_words(text: str) -> bool:
    return all(is_word(token) or token == "-" for token in split(text))


@dataclass(frozen=True)
class Tokeniser:
    """How one model reads text."""

    unit: str = "words"
    punctuation: bool = True
    fold_case: bool = True
    language: Language = ENGLISH
    keeps_numbers: bool = False  # for an imported model that has "10" and no <num>
    knows: Callable[[str], object] | None = None  # whether an imported model has a word

    def spell(self, surface: str) -> str:
        if self.unit == "words":
            return surface if self.keeps_numbers and surface[0].isdecimal() else spell(surface)
        if self.unit == "characters":
            return SPACE if surface.isspace() else normalise(surface) or SPACE
        # Text that looks like a marker is still text.
        return f"\\{surface}" if surface.lstrip("\\") in MARKERS else surface

    def fold(self, token: str) -> str:
        return lower(token, self.language) if self.fold_case else token

    def split(self, text: str) -> list[str]:
        if self.keeps_numbers:
            return list(map(self.spell, surfaces(text)))
        if self.unit == "words":
            return split(text)
        return [self.spell(surface) for surface in _compiled(self.unit).findall(text)]

    def stream(self, tokens: Sequence[str]) -> list[str]:
        """Tokens as the model counted them. With no punctuation, markers part the sentences."""
        if self.knows:
            tokens = self._as_known(tokens, self.knows)
        if self.punctuation:
            return list(map(self.fold, tokens))
        kept: list[str] = []
        for previous, token in zip(["", *tokens], tokens, strict=False):
            if not is_punctuation(token):
                kept.append(self.fold(token))
            elif ends_sentence(previous, token, self.language) and kept[-1:] != [START]:
                kept += [END, START]
        return kept

    def _as_known(self, tokens: Sequence[str], knows: Callable[[str], object]) -> list[str]:
        """Join "well-known" and "l'eau", and lower "The", if that is how the model has them."""
        found, place = [], 0
        while place < len(tokens):
            end = reach = place + 1
            while reach < min(len(tokens), place + _MOST_JOINED) and (
                tokens[reach] == "-" or tokens[reach - 1][-1] in "-'"
            ):
                reach += 1
                end = reach if knows(self.fold("".join(tokens[place:reach]))) else end
            word = "".join(tokens[place:end])
            is_missing = not (self.fold_case or knows(word))
            found.append(lower(word, self.language) if is_missing else word)
            place = end
        return found

    def history(self, tokens: Sequence[str], length: int) -> list[str]:
        """The last `length` tokens that the model can use, never from before a start marker."""
        spare = 0 if self.punctuation and not self.knows else 8  # some may be dropped or joined
        recent = self.stream(tokens[-length - spare :])[-length:]
        while START in recent[1:]:
            del recent[0]
        return recent

    def paragraph(self, text: str) -> list[str]:
        """A whole paragraph with its markers."""
        tokens = self.stream([START, *self.split(text.strip())])
        return tokens[:-1] if text.strip() and tokens[-1] == START else [*tokens, END]
