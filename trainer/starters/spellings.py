"""Gives `wordfreq`'s case-folded words their capitals and their ß again, from `simplemma`."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import islice

from simplemma.strategies import DefaultDictionaryFactory

from ngram_tui.text.casing import capitalised
from ngram_tui.text.language import Language
from ngram_tui.text.letters import UMLAUTS, bare, lower

_SIMPLEMMA_CODES = {"fil": "tl", "sh": "hbs"}
# A word with two senses gets a capital if that sense is used this many times as often.
_CAPITAL_FACTOR = 4
# Inflected forms count only above this share of a word's use: "Abers" does not make "aber" a noun.
_LEAST_INFLECTED = 0.02
# A spelling without accents is a mistake if the accented one is this many times as common.
_ACCENT_FACTOR = 3
# Since 1996 ß follows only a long vowel, but the dictionary also has "muß", and the Swiss "gross".
_LONG_BEFORE_SHARP_S = re.compile(
    "(?:ei|ie|eu|äu|gr[oöuü]|f[uü]|s[üäa]|m[aä]|st[oö]|[bk]l[oö]|b[uü]|fra|gefä|verga)ß"
    "|auße[nr]|strauß|straß|soß|muße|müßig|sp[aä]ß|^aß"
)
_SHARP_IN_COMPOUNDS = re.compile("(stra(?=sse)|^gro|^fu|spa|^ma(?=ssnahm|ssst))ss")
_WITH_EITHER_S = ("masse", "massen", "busse")
_RARELY_NOUNS = ("bitte", "danke", "glaube", "halt", "liebe", "schau", "weiß")
_ENDINGS = re.compile("(?:e[mnrs]?|s)$")
_SHORTEST_PART = 4  # of a compound
_SLIP_FACTOR = 50  # A word is at least this many times as common as a slip in typing it.
_OFTEN_MISTYPED = 20_000  # Only so many of the commonest words are checked for a lost letter.
# From this frequency on, a word with an apostrophe is real: "aujourd'hui" but not "peut'être".
_WHOLE_WITH_APOSTROPHE = 1e-5
_UMLAUTS = str.maketrans(UMLAUTS)


def _lemmas(code: str) -> Mapping[str, str]:
    """Map each form in the dictionary to its lemma."""
    try:
        return DefaultDictionaryFactory().get_dictionary(_SIMPLEMMA_CODES.get(code, code))
    except ValueError:  # it has no such language
        return {}


def _shortened(word: str) -> list[str]:
    return [word[:at] + word[at + 1 :] for at in range(len(word))]


class SpellingRestorer:
    def __init__(self, frequencies: dict[str, float], language: Language) -> None:
        self._frequencies, self._language = frequencies, language
        self._is_german = language.capitalises_nouns
        self.lemmas, self._english = _lemmas(language.code), _lemmas("en")
        self._forms: dict[str, list[str]] = defaultdict(list)
        for form in self.lemmas:
            if (folded := lower(form, language).casefold()) in frequencies:
                self._forms[folded].append(form)
        # The frequency of each lemma, summed over the forms that belong to no other lemma.
        self._use: Counter[str] = Counter()
        for folded, forms in self._forms.items():
            if len(lemmas := {self.lemmas[form] for form in forms}) == 1:
                self._use[lemmas.pop()] += frequencies[folded]  # type: ignore[assignment]
        self._accented: dict[str, float] = {}
        for word in reversed(frequencies):
            for plain in {bare(word), word.translate(_UMLAUTS)} - {word}:
                self._accented[plain] = frequencies[word]
        self._one_longer = {
            shorter: frequencies[word]
            for word in reversed(list(islice(frequencies, _OFTEN_MISTYPED)))
            for shorter in _shortened(word)
        }

    def is_known(self, folded: str) -> bool:
        return folded in self._forms

    def spellings(self, folded: str) -> list[str]:
        """Return a word's spellings: none for a misspelling, two for "Masse" and "Maße"."""
        forms = self._forms.get(folded, [])
        if self._accented.get(folded, 0) > _ACCENT_FACTOR * self._frequencies[folded] and all(
            self._use[self.lemmas[form]] <= self._frequencies[folded]
            or bare(self.lemmas[form]) == folded != self.lemmas[form]
            for form in forms
        ):
            return []
        if not forms and self._is_slip(folded):
            return []
        if not forms:
            return [self._unknown(re.sub("σ$", "ς", folded))]
        sharp = [form for form in forms if "ß" in form]
        current = [form for form in sharp if _LONG_BEFORE_SHARP_S.search(form.lower())]
        plain = [form for form in forms if form not in sharp]
        if not current:
            return [self._cased(plain or [form.replace("ß", "ss") for form in sharp], folded)]
        kept = [current, plain] if folded in _WITH_EITHER_S and plain else [current]
        return [self._cased(each, folded) for each in kept]

    def _is_slip(self, word: str) -> bool:
        """Whether a word that the dictionary lacks is one letter away from a far commoner word."""
        if not self.lemmas:
            return False
        if "'" in word and self._language.elides:
            return self._frequencies[word] < _WHOLE_WITH_APOSTROPHE
        swapped = (
            word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1)
        )
        near = [self._frequencies.get(each, 0) for each in (*_shortened(word), *swapped)]
        commonest = max(*near, self._one_longer.get(word, 0), self._accented.get(bare(word), 0))
        return len(word) > _SHORTEST_PART and commonest > _SLIP_FACTOR * self._frequencies[word]

    def _used(self, form: str) -> float:
        return self._use[self.lemmas.get(form, form)]

    def _cased(self, forms: list[str], folded: str) -> str:
        """Choose among forms that differ in case. In doubt take lower case."""
        small = next((form for form in forms if form.islower()), None)
        large = [form for form in forms if not form.islower()]
        best = max(large, key=lambda form: (self._used(form), not form.isupper()), default="")
        if not (small and best):
            return small or best
        return (
            best
            if self._is_german and best.istitle() and self._is_noun(small, best, folded)
            else small
        )

    def _is_noun(self, small: str, large: str, folded: str) -> bool:
        frequency, lemma = self._frequencies[folded], self.lemmas.get(small, small)
        stem = _ENDINGS.sub("", small)
        is_adjective = (
            self.lemmas.get(stem) == stem and self._use[stem] > _LEAST_INFLECTED * frequency
        )
        if small in _RARELY_NOUNS or is_adjective:
            return False
        if not lemma.islower():  # The dictionary gives "Ende" as the lemma of "ende".
            return True
        if lemma.endswith((f"{small}en", f"{small}n")) and self.lemmas.get(large) == large:
            # If "arbeit" were the imperative, it would not outnumber its verb's other forms.
            return frequency > self._used(small)
        return self._used(large) > max(
            _CAPITAL_FACTOR * self._used(small), _LEAST_INFLECTED * frequency
        )

    def _unknown(self, word: str) -> str:
        """Spell a word that the dictionary lacks.

        A German compound gets a capital if its last part has one. Any other word gets one if the
        English dictionary has it as a name.
        """
        if self._is_german:
            word = _SHARP_IN_COMPOUNDS.sub(r"\1ß", word)
        name = capitalised(word, self._language)
        tails = (
            word[at:].casefold() for at in range(_SHORTEST_PART - 1, len(word) - _SHORTEST_PART + 1)
        )
        if self._is_german and (tail := next(filter(self.is_known, tails), None)):
            return name if self._cased(self._forms[tail], tail).istitle() else word
        return name if name in self._english and word not in self._english else word
