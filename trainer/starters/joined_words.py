"""Adds elisions and hyphenated words to a starter.

`wordfreq` counts "l'eau" and "peut-être" as two words each, so it cannot say which words are
joined. The lists here are model-written.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import islice

from ngram_tui.text.tokens import VOWELS, is_elided

Pairs = dict[tuple[str, str], float]

UNGRAMMATICAL = 1e-9
_JUDGED_WORDS, _LISTED_SHARE = 30_000, 0.7
_AFTER_ELISIONS = {  # commonest first
    "fr": {
        "c": "est était en",
        "j": "ai avais en étais y aime espère",
        "qu": "il on elle ils un une en à elles avec",
        "n": "est a y ai ont était en",
        "s": "est il en y ils",
        "m": "a en ont y",
        "t": "as es en ai a",
        "d": "un une être avoir autres ailleurs abord accord où en",
        "l": "on a un autre ai ont une",
        "jusqu": "à au en aux ici",
        "lorsqu": "il on elle un",
        "puisqu": "il on elle",
        "quelqu": "un",
    },
    "it": {"c": "è era", "l": "ha ho altro hanno", "un": "altra", "d": "accordo"},
    "ca": {"d": "un una aquest aquesta", "s": "ha han hi havia", "l": "any altre ha", "m": "ha he"},
}
_GRAMMAR_WORDS = frozenset(
    """à a au aux avec alors aussi après avant et en entre est était elle elles il ils on ou où un
    une y ad al alla anche e è ed i in io o una uno amb als el els es és ha hi ho""".split()
)
_ASPIRATED = re.compile(
    "h(?:ors|ont|aut|asard|ain|éros|all|ock|oll|ongr|ât|anche|aric|uit|url)"
).match
_BEFORE_VERBS, _VERB = ("c'", "j'", "m'", "n'", "s'", "t'"), re.compile(r".*(?:[aei]r|re)$").match
_BEFORE_ANYTHING = re.compile(r"d'|.*qu'").fullmatch

_HYPHENATED = {
    "fr": """peut-être est-ce rendez-vous là-bas au-dessus au-delà celui-ci celle-ci ceux-ci
        week-end après-midi lui-même elle-même moi-même eux-mêmes c'est-à-dire grand-mère
        grand-père États-Unis vis-à-vis avez-vous pouvez-vous allez-vous ci-dessous ci-joint""",
    "ru": """что-то кто-то как-то где-то когда-то какой-то какие-то почему-то из-за из-под всё-таки
        что-нибудь кто-нибудь по-моему по-прежнему по-другому во-первых во-вторых кое-что""",
    "de": "E-Mail E-Mails U-Bahn S-Bahn T-Shirt",
    "pt": "segunda-feira terça-feira quarta-feira quinta-feira sexta-feira bem-vindo trata-se",
}
_OF_RAREST_PART, _RAREST_LISTED, _COMMONEST_UNLISTED = 0.03, 1e-6, 3e-8


def _may_follow(elided: str, word: str, lemma: str, code: str) -> bool:
    if word in _GRAMMAR_WORDS or (code == "fr" and _ASPIRATED(word)):
        return False
    if elided in _BEFORE_VERBS:
        return bool(_VERB(lemma)) and (word != lemma or elided not in ("c'", "j'"))
    if elided in ("un'", "nessun'"):  # only the feminine loses its vowel
        return word.endswith(("a", "ione"))
    is_plural = word.endswith("i") if code == "it" else word != lemma and word.endswith(("s", "x"))
    return bool(_BEFORE_ANYTHING(elided)) or not is_plural


def after_elisions(words: Mapping[str, object], lemmas: Mapping[str, str], code: str) -> Pairs:
    """Give probabilities to the words that are likely, or impossible, after an elision like l'."""
    judged = [word for word in islice(words, _JUDGED_WORDS) if word[0] in VOWELS]
    pairs: Pairs = {}
    for elided in filter(is_elided, words):
        listed = _AFTER_ELISIONS.get(code, {}).get(elided[:-1], "").split()
        share = _LISTED_SHARE / (5 if elided in ("l'", "d'") else 1)  # most nouns may follow these
        pairs |= {
            (elided, word): UNGRAMMATICAL
            for word in judged
            if not _may_follow(elided, word, lemmas.get(word, word), code)
        }
        pairs |= {
            (elided, word): share / 2**place
            for place, word in enumerate(listed, 1)
            if word in words
        }
    return pairs


def hyphenated(
    frequencies: Mapping[str, float], lemmas: Mapping[str, str], code: str
) -> Iterator[tuple[str, float]]:
    """Yield hyphenated words, each with a guess at its frequency.

    Those that come from the dictionary are made so rare that they are offered only once the hyphen
    is typed.
    """

    def guess(word: str) -> float:
        return _OF_RAREST_PART * min(
            frequencies.get(part, 0) for part in word.casefold().split("-")
        )

    for word in lemmas:
        if "-" in word and word.replace("-", "").isalpha() and (frequency := guess(word)):
            yield word, _COMMONEST_UNLISTED * frequency / (frequency + _COMMONEST_UNLISTED)
    for word in _HYPHENATED.get(code, "").split():
        yield word, max(guess(word), _RAREST_LISTED)
