"""Gives a suggested word its capitals."""

from collections.abc import Sequence
from itertools import takewhile

from ngram_tui.storage.model.info import START
from ngram_tui.text.cursor import Cursor
from ngram_tui.text.language import ENGLISH, Language
from ngram_tui.text.letters import has_dotless_i, upper
from ngram_tui.text.marks import CLOSING_BRACKETS, OPENING_BRACKETS, QUOTATION_MARKS
from ngram_tui.text.tokens import OPENING_QUOTE, ends_sentence, is_mid_sentence, is_word

# After a capitalised word, a word takes an unusual spelling if it has that spelling in at least
# this share of the pair's uses, as in "White House".
LEAST_BIGRAM_SHARE = 0.15
_AROUND_SENTENCES = QUOTATION_MARKS | OPENING_BRACKETS | CLOSING_BRACKETS | set("*_¿¡")


def capitalised(word: str, language: Language = ENGLISH) -> str:
    is_dotted = word[:1] == "i" and has_dotless_i(word, language)
    return ("İ" if is_dotted else word[:1].title()) + word[1:]


def starts_sentence(cursor: Cursor) -> bool:
    before = cursor.before
    if before[-1] == OPENING_QUOTE and before[-2:-1] in ((",",), (":",)):
        return True
    place = len(before) - 1
    while place > 0 and before[place] in _AROUND_SENTENCES:
        place -= 1
    if before[place] == START and before[place - 1] == ",":
        line = [*takewhile(START.__ne__, reversed(before[:place]))][:0:-1]
        return not cursor.language.runs_on_after(" ".join(line) + ",")
    return before[place] == START or ends_sentence(
        before[place - 1], before[place], cursor.language
    )


def follows_capital(cursor: Cursor) -> bool:
    """Whether the last word has a capital by choice, as the first word of a name does."""
    before, last = cursor.before, cursor.before[-1]
    return (
        last.istitle()
        and len(before) > 1
        and is_mid_sentence(before[-2])
        and last.lower() not in cursor.language.always_capital
    )


def _is_shouting(before: Sequence[str]) -> bool:
    last = before[-2:]
    return all(word.isupper() and is_word(word) for word in last) and len("".join(last)) > 4


def placed(spelling: str, cursor: Cursor) -> str:
    """The whole word as it should stand at the cursor, ignoring any typed letters."""
    if (len(cursor.typed.rstrip("'’-")) > 1 and cursor.typed.isupper()) or (
        not cursor.typed.islower() and _is_shouting(cursor.before)
    ):
        return upper(spelling, cursor.language)
    wants_capital = cursor.typed[0].isupper() if cursor.typed else starts_sentence(cursor)
    return (
        capitalised(spelling, cursor.language) if wants_capital and spelling.islower() else spelling
    )


def _with_typed_apostrophes(text: str, cursor: Cursor) -> str:
    return text.replace("'", "’") if "’" in cursor.typed else text


def corrected(spelling: str, cursor: Cursor) -> str:
    """A correction as it should replace the typed letters, with their case and apostrophes."""
    return _with_typed_apostrophes(placed(spelling, cursor), cursor)


def _is_shift_late(typed: str) -> bool:
    """Whether Shift was still held for the second letter, as in "PLease"."""
    return typed[:2].isupper() and typed[2:].islower() and typed[1].isalpha() and typed[2:] != "s"


def respelled(word: str, spelling: str, cursor: Cursor) -> str | None:
    """The usual spelling, if the typed letters lack capitals that it has."""
    typed = cursor.typed
    if _is_shift_late(typed) and spelling[1:].islower():
        return _with_typed_apostrophes(capitalised(spelling, cursor.language), cursor)
    if (
        not typed
        or len(spelling) != len(word)
        or len(typed) != len(cursor.prefix)
        or typed[1:] != typed[1:].lower()
    ):
        return None
    begins = spelling[: len(typed)]
    lacks = any(
        wanted.isupper() and got.islower() for wanted, got in zip(begins, typed, strict=True)
    )
    return _with_typed_apostrophes(spelling, cursor) if lacks else None


def completion(word: str, spelling: str, cursor: Cursor) -> str:
    """What to add to the typed letters to make the word."""
    if not cursor.typed:
        return placed(spelling, cursor)
    size = len(cursor.prefix)
    if word in cursor.language.always_capital:
        return word[size:]
    if placed("ab", cursor).isupper() and not spelling.startswith(cursor.typed):
        return upper(word, cursor.language)[len(upper(word[:size])) :]
    # "tV" helps nobody: inner capitals apply only if the typed letters agree with the spelling.
    agrees = len(spelling) == len(word) and spelling[0] == cursor.typed[0]
    return _with_typed_apostrophes((spelling if agrees else word)[size:], cursor)
