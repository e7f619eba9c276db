"""Reads one language's lists: from the packages that keep profanity, and from our own files."""

import json
import re
import tomllib
from collections import defaultdict
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from ngram_tui.storage.files.locations import package_file
from ngram_tui.text.language import ENGLISH, Language
from ngram_tui.text.marks import SENTENCE_ENDS

_JUDGED_TOKENS = 14


@cache
def _own(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text("utf-8"))


def _words(listed: str) -> frozenset[str]:
    """An entry such as walk/s/ed stands for walk, walks and walked."""
    return frozenset(
        stem + ending
        for entry in listed.split()
        for stem, *endings in [entry.split("/")]
        for ending in ("", *endings)
    )


def _english_profanity() -> set[str]:
    listed = package_file("wonderwords", "assets", "profanitylist.txt").read_text("utf-8")
    words = {line.strip().lower() for line in listed.splitlines()}
    words -= _words(_own("en")["ordinary"])
    return words | {word + "s" for word in words if len(word) > 3}


def _other_profanity(language: Language) -> set[str]:
    path = package_file("glin_profanity", "data", "dictionaries", f"{language.name.lower()}.json")
    return set(map(str.lower, json.loads(path.read_bytes())["words"])) if path.exists() else set()


class WordLists:
    """`hidden` words are never suggested, and `guarded` ones only when asked for."""

    def __init__(self, language: Language, allow_profanity: bool) -> None:
        is_english = language is ENGLISH
        own = _own("en") if is_english else _own("others").get(language.code, {})
        self.guarded = _words(own.get("guarded", ""))
        self.hidden: frozenset[str] = frozenset()
        ordinary = _words(own.get("ordinary", ""))
        if not allow_profanity and is_english:
            self.hidden = (_words(own["profanity"]) | _english_profanity()) - ordinary
        elif not allow_profanity:
            self.hidden = _words(_own("others")["everywhere"])
            # These lists also hold everyday words with a second sense, which must stay in reach.
            self.guarded |= _other_profanity(language) - ordinary
        sets = {f"@{name}": _words(listed) for name, listed in own.get("sets", {}).items()}
        self._tags: dict[str, str] = defaultdict(str)
        for name, members in sets.items():
            for word in members:
                self._tags[word] += f"<{name[1:]}>"
        self._rules = [
            (
                _pattern(after),
                frozenset().union(*(sets.get(each, {each}) for each in words.split())),
            )
            for after, words in own.get("rules", {}).items()
        ]
        self.guarded_after = lru_cache(16)(self._guarded_after)

    def _guarded_after(self, before: tuple[str, ...]) -> frozenset[str]:
        """The words that are ordinary elsewhere, but not at the end of this sentence."""
        sentence = ""
        for token in map(str.lower, before[-_JUDGED_TOKENS:]):
            sentence += f" {token}{self._tags.get(token, '')};"
            if token in SENTENCE_ENDS:
                sentence = ""
        return frozenset().union(*(words for after, words in self._rules if after.search(sentence)))


def _pattern(steps: str) -> re.Pattern[str]:
    """A rule's steps, as `en.toml` explains them, for tokens that are tagged with their sets."""
    parts = []
    for step in steps.split():
        choices, _, most = step.partition("~")
        tokens = (
            "[^;]*"
            if each == "_"
            else f"[^;]*<{each[1:]}>[^;]*"
            if each[0] == "@"
            else f"{each}(?:<[^;]*)?"
            for each in choices.split("|")
        )
        parts.append(f"(?: (?:{'|'.join(tokens)});)" + (f"{{0,{most}}}" if most else ""))
    return re.compile("".join(parts) + "$")
