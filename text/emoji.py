"""Emoji by their names in Rich's table, and by the tokens that text is split into."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from itertools import islice, takewhile

import regex

FIRST_EMOJI = "\u203c"  # no earlier token is an emoji, but for © and ®
_AS_PICTURE = "\ufe0f"
_NO_TOKENS = str.maketrans("", "", f"\u200d{_AS_PICTURE}")
# Such a character is drawn as small plain text unless a selector follows it.
_LOOKS_LIKE_TEXT = regex.compile(
    rf"(?V1)[\p{{Extended_Pictographic}}--\p{{Emoji_Presentation}}](?![{_AS_PICTURE}\p{{Emoji_Modifier}}])"
)
_EMOJI = regex.compile(r"(?![©®])[\p{Extended_Pictographic}\p{Emoji_Presentation}]")


def is_emoji(token: str) -> bool:
    """Whether a token is an emoji or a part of one, such as a skin tone."""
    return _EMOJI.fullmatch(token) is not None


@cache
def _by_name() -> dict[str, str]:
    from rich._emoji_codes import EMOJI  # Rich has no public list of the names.

    return EMOJI


@cache
def _name_endings() -> list[tuple[str, str]]:
    """Each name from each of its words on, with the whole name, in alphabetical order."""
    return sorted(
        ("_".join(words[at:]), name)
        for name in _by_name()
        for words in [name.split("_")]
        for at in range(len(words))
    )


@cache
def _by_tokens() -> dict[str, str]:
    return {emoji.translate(_NO_TOKENS): emoji for emoji in _by_name().values()}


def _as_picture(emoji: str) -> str:
    return _LOOKS_LIKE_TEXT.sub(rf"\g<0>{_AS_PICTURE}", emoji)


def named(typed: str) -> Iterator[tuple[str, str]]:
    """Yield the names and emoji that have a word with this beginning, the closest names first."""
    endings = _name_endings()
    later = islice(endings, bisect_left(endings, (typed, "")), None)
    names = {name for _, name in takewhile(lambda each: each[0].startswith(typed), later)}
    for name in sorted(names, key=lambda name: (not name.startswith(typed), len(name), name)):
        yield name, _as_picture(_by_name()[name])


def of_tokens(tokens: str) -> str | None:
    """The emoji that splits into these tokens. A flag or a skin tone makes two, a family more."""
    return _as_picture(emoji) if (emoji := _by_tokens().get(tokens)) else None
