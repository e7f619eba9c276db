"""All that depends on a text's language, as one value, and how to identify it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from ngram_tui.errors import NgramError
from ngram_tui.text.abbreviations import abbreviations_of
from ngram_tui.text.marks import SENTENCE_ENDS


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


# In these languages a letter goes on in lower case after a salutation that ends with a comma.
_SALUTATIONS = {
    "cs": "vážen[áéíý]|mil[áéíý]|dobrý (?:den|večer)|ahoj",
    "de": "sehr|(?:liebe|werte)[rs]?(?! grü)|guten|hallo|hi|hey|moin|servus",
    "it": "gentil\\w+|egregi[ao]?|car[aeio](?! salut)|buon(?:giorno|asera)|salve|ciao \\w+",
    "pl": "szanown[aiy]|drog[ai]|dzień dobry|witam|cześć",
    "sk": "vážen[áéíý]|mil[áéíý]|dobrý (?:deň|večer)|ahoj",
}
# These languages write a compound as one word, sometimes with such letters between its parts.
_COMPOUND_LINKS = {
    "da": ("s", "e"),
    "de": ("s", "es", "n", "en"),
    "fi": ("n",),
    "hu": ("i",),
    "is": ("s", "a", "ar"),
    "nb": ("s", "e"),
    "nl": ("s", "en"),
    "sv": ("s",),
}
BRITISH, AMERICAN = "en-GB", "en-US"
_VARIETIES = {"us": AMERICAN} | dict.fromkeys(("gb", "uk", "ie", "au", "nz", "za", "in"), BRITISH)
_LEAST_COMMON_SHARE = 0.04  # a language's common words must make up this share of a text
JUDGED_WORDS = 100


@dataclass(frozen=True, eq=False, repr=False)
class Language:
    code: str  # ISO 639-1
    name: str
    common_words: frozenset[str]  # by which a text in this language is recognised
    always_capital: frozenset[str] = frozenset()
    hesitations: frozenset[str] = frozenset()  # such as "um", which transcripts have
    one_letter_words: frozenset[str] = frozenset()
    clitics: tuple[str, ...] = ()  # endings after an apostrophe

    @cached_property
    def abbreviations(self) -> frozenset[str]:
        return abbreviations_of(self.code)

    @cached_property
    def sentence_ends(self) -> frozenset[str]:
        """The Greek question mark is typed as a semicolon, so Unicode cannot tell it."""
        return SENTENCE_ENDS | {";"} if self.code == "el" else SENTENCE_ENDS

    @cached_property
    def compound_links(self) -> tuple[str, ...]:
        return _COMPOUND_LINKS.get(self.code, ())

    def runs_on_after(self, line: str) -> bool:
        """Whether a line is a salutation, after which the next paragraph takes no capital."""
        opening = _SALUTATIONS.get(self.code)
        return bool(opening and re.match(rf"(?i)(?:{opening})\b.*,$", line))

    @property
    def elides(self) -> bool:
        """Whether a shortened word such as l' is a token of its own."""
        return self.code in ("ca", "fr", "it")

    @property
    def capitalises_nouns(self) -> bool:
        return self.code == "de"

    @property
    def has_dotless_i(self) -> bool:
        return self.code == "tr"


ENGLISH = Language(
    "en",
    "English",
    _words("the and of to a in is it that you i for with was we my this have not"),
    always_capital=_words("i i'm i'll i'd i've"),
    hesitations=_words("uh um umm uhm er eh ah hm hmm mm mhm"),
    one_letter_words=_words("a i"),
    clitics=("s", "d", "m", "t", "ll", "re", "ve"),
)
_OTHERS = {
    ("ar", "Arabic"): "في من على أن إلى عن التي الذي ما لا مع هذا كان",
    ("bg", "Bulgarian"): "на и да се е в от за не че си това ще са като",
    ("bn", "Bengali"): "এবং না করে এই ও আর যে থেকে একটি আমি হয় তার",
    ("ca", "Catalan"): "de la i el que a en les els per amb és un una del no meva",
    ("cs", "Czech"): "a se v na je že to s z do o jsem ale jako pro by",
    ("da", "Danish"): "og i at det er en til på jeg af for med ikke som har den mig hvad",
    ("de", "German"): "der die und in das ist ich nicht zu den mit ein es sie du auch wir",
    ("el", "Greek"): "και το να του η με την της για ο που τα από σε δεν είναι",
    ("es", "Spanish"): "de la que el en y a los no las un por con una es para del muy",
    ("fa", "Persian"): "و در به از که این را با است برای آن یک",
    ("fi", "Finnish"): "ja on ei että se oli mutta kun niin myös ole hän ovat tai kuin",
    ("fil", "Filipino"): "ang ng sa na mga at ay ako hindi ko ka naman siya",
    ("fr", "French"): "de la le et les des à en un une est que je pas pour dans du il vous",
    ("he", "Hebrew"): "את של לא על זה הוא אני כל עם מה גם אם",
    ("hi", "Hindi"): "के में की है और से को का ने पर कि एक हैं",
    ("hu", "Hungarian"): "a az és hogy nem is egy van meg de csak ez már volt",
    ("id", "Indonesian"): "yang dan di ini itu dengan untuk tidak dari saya bisa karena",
    ("is", "Icelandic"): "og að í á er það sem ekki ég til með var við",
    ("it", "Italian"): "di e il la che in a un per è non una del sono con le i mi",
    ("ja", "Japanese"): "の に は を た が で て と し い る",
    ("ko", "Korean"): "이 그 수 있다 있는 한 것이 등 및 더 하는 내가",
    ("lt", "Lithuanian"): "ir kad į yra su tai iš o bet kaip buvo aš ar",
    ("lv", "Latvian"): "un ir ka ar no par uz bet kā arī tas nav es",
    ("mk", "Macedonian"): "на и да се во од за не е со го ќе што дека",
    ("ms", "Malay"): "yang dan di ini itu dengan untuk tidak saya boleh kerana tak",
    ("nb", "Norwegian"): "og i det er på en som til å jeg av for med ikke har at meg hva",
    ("nl", "Dutch"): "de het een van en in is ik dat niet op te je zijn voor met",
    ("pl", "Polish"): "w i nie na się z to że do jest o jak ale a co",
    ("pt", "Portuguese"): "de a o que e do da em não um uma para é com os no eu",
    ("ro", "Romanian"): "de și în la a cu nu pe că un o este să din mai",
    ("ru", "Russian"): "и в не на что я с он это а как по но то",
    ("sh", "Serbo-Croatian"): "je u i da se na od za su ne sa što koji ali nije",
    ("sk", "Slovak"): "a sa v na je že to s z do som ale ako aj pre",
    ("sl", "Slovene"): "je in da se v na za ne so pa ki tudi sem bi kot",
    ("sv", "Swedish"): "och i att det är en som på jag för med inte av till har den vi",
    ("ta", "Tamil"): "ஒரு இந்த என்று மற்றும் இது நான் என்ற அந்த அவர் உள்ள",
    ("tr", "Turkish"): "bir ve bu da de için ile çok ne ben ama gibi daha var",
    ("uk", "Ukrainian"): "і в не на що я з у це та як до але й",
    ("ur", "Urdu"): "کے میں کی ہے اور سے کو کا نے پر کہ ہیں",
    ("vi", "Vietnamese"): "là và của có không được trong một người tôi các những",
    ("zh", "Chinese"): "的 一 是 了 在 不 有 我 人 这 他 们",
}
LANGUAGES = {ENGLISH.code: ENGLISH} | {
    code: Language(code, name, _words(common)) for (code, name), common in _OTHERS.items()
}
# What a writer can choose, by the value that the setting then has.
NAMES = {code: each.name for code, each in LANGUAGES.items()} | {
    BRITISH: "British English",
    AMERICAN: "American English",
}
_OTHER_CODES = {"no": "nb", "tl": "fil", "bs": "sh", "hr": "sh"}


def language_of(code: str) -> Language:
    """An unknown code, which a later release may have stored, gives a language with no rules."""
    return LANGUAGES.get(code) or Language(code, code, frozenset())


def codes_in(given: str) -> tuple[str, ...]:
    """The codes in a list such as "en,de". An English name, or a tag such as de-AT, will do."""
    known = {each.name.lower(): code for code, each in LANGUAGES.items()} | _OTHER_CODES
    codes = []
    for name in given.lower().replace(",", " ").split():
        code = re.split("[-_]", name)[0]
        if (code := known.get(code, code)) not in LANGUAGES:
            raise NgramError(
                f"{name}: no such language. Choose from {', '.join(sorted(LANGUAGES))}."
            )
        codes.append(code)
    return tuple(dict.fromkeys(codes))


def variety_in(given: str) -> str:
    """The English spelling that a list such as "en-GB,de" asks for, if any."""
    regions = re.findall(r"\ben[-_](\w\w)\b", given.lower())
    return _VARIETIES.get(regions[0], "") if regions else ""


def identify(shares: Mapping[str, float]) -> Language:
    """Tell a text's language from the shares of its commonest words. In doubt, it is English."""

    def evidence(language: Language) -> float:
        found = [shares[word] for word in language.common_words if word in shares]
        # One word proves little: "die" and "den" are English too.
        is_enough = len(found) > 1 and sum(found) >= _LEAST_COMMON_SHARE
        return round(sum(found) * len(found), 9) if is_enough else 0

    return max(LANGUAGES.values(), key=evidence)
