"""The forms in which one word turns up, for forgetting, blocking and hiding it in all of them."""

import re

from ngram_tui.text.language import ENGLISH, LANGUAGES
from ngram_tui.text.letters import lower
from ngram_tui.text.tokens import is_word, normalise, split

_CLITIC = re.compile(r"^\w{1,2}'(?=\w{3})|'(?:s|d|ll|re|ve)$")  # l'amie, Ann's; but not don't
_SHORTEST_PLURAL_STEM = 3  # "his" is no form of "hi"


def bases(token: str) -> set[str]:
    """The lower-case words that a token holds, with and without their clitics."""
    folded = lower(token)
    if folded.isalpha():
        return {folded}
    words = [folded, *(word for word in split(folded) if is_word(word))]
    return {*words, *(_CLITIC.sub("", word) for word in words)}


def legacy_spellings(word: str) -> list[str]:
    """The spellings under which version 0.1.0 stored a forgotten Turkish word with a capital."""
    firsts = {"i": "İ", "ı": "I"}
    return [firsts[word[0]].lower() + word[1:]] if word[:1] in firsts else []


def _plurals(word: str) -> set[str]:
    if word.endswith(("s", "x", "z", "sh")):
        return {word + "es"}
    irregular = re.sub(
        r"(?<=[^aeiou])y$", "ie", re.sub(r"fe?$", "ve", re.sub(r"(o|ch)$", r"\1e", word))
    )
    return {word + "s", irregular + "s"}


def inflections(word: str) -> set[str]:
    """A word in lower case, with the plural and the bare forms that it may have."""
    found = {lower(normalise(word), language) for language in (ENGLISH, LANGUAGES["tr"])}
    found |= {_CLITIC.sub("", each) for each in found}
    for base in [each for each in found if len(each) >= _SHORTEST_PLURAL_STEM and each.isalpha()]:
        found |= _plurals(base)
    return found
