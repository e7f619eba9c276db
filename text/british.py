"""British and American spellings of one word. The English starter's n-grams are American."""

import re

# These lists are model-written. A rule may give a word that does not exist, which does no harm.
_OUR = """arb ard arm behavi cand clam col demean endeav fav ferv flav glam harb hon hum lab neighb
    od parl ranc rig rum sav savi splend tum val vap vig"""
_RE = "calib cent fib lit lust meag met sab somb spect theat"
_DOUBLE_L = """cancel channel counsel dial fuel label level marvel model quarrel signal total travel
    tunnel wool"""
_OTHERS = """aeroplane:airplane ageing:aging aluminium:aluminum anaem:anem anaesth:anesth
    artefact:artifact cheque:check cosy:cozy diarrhoea:diarrhea enrol:enroll foetus:fetus
    fulfil:fulfill grey:gray haem:hem instalment:installment jewellery:jewelry judgement:judgment
    kerb:curb leukaem:leukem manoeuvre:maneuver maths:math mould:mold moustache:mustache mum:mom
    oestrogen:estrogen orthopaed:orthoped paed:ped plough:plow practis:practic programme:program
    pyjama:pajama sceptic:skeptic skilful:skillful storey:story tyre:tire whisky:whiskey"""


def _any_of(listed: str) -> str:
    return f"({'|'.join(listed.split())})"


_RULES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (rf"{_any_of(_OUR)}our(?!ous)", r"\1or"),
        (rf"{_any_of(_RE)}r(?:e(?=s?$)|(?=ed$))", r"\1er"),
        (rf"{_any_of(_DOUBLE_L)}l(?=[eio])", r"\1"),
        (r"(?<=\w{3}[iy])s(?=e[sd]?$|ers?$|ing$|ation|able$)", "z"),
        (r"(def|off|lic|pret)enc", r"\1ens"),
        (r"(anal|catal|dial)ogue", r"\1og"),
    )
]
_STEMS = dict(pair.split(":") for pair in _OTHERS.split())
_STEM = re.compile(f"^(?:{'|'.join(_STEMS)})")


def american(word: str) -> str:
    """The American spelling of a word in lower case, if it looks like a British one."""
    word = _STEM.sub(lambda found: _STEMS[found[0]], word)
    for pattern, replacement in _RULES:
        word = pattern.sub(replacement, word)
    return word


# The other way needs stricter rules: "honorary" and "cluster" are the same in Britain. Words
# whose spelling goes by their sense, such as "check", "program" and "meter", are left alone.
_AFTER_OUR = "s|ed|ings?|ers?|ful|fully|less|abl[ey]|ites?|itism|hoods?|ly|y|ies|al|ally"
_WHOLE_WORDS = _any_of(
    """airplanes? aging aluminum anemi[ac] anesth.+ artifacts? cozy diarrhea enroll(s|ments?)?
    fulfill(s|ment)? gray(s|er|ing|ish)? hem(orrh|oglob|ophil|atol).+ installments? jewelry
    leukemia maneuvers? math mold(s|y|ed|ings?)? mustaches? moms? estrogens? orthopedics?
    ped(iatr|ophil).+ plow(s|ed|ing)? practic(ed|ing) pajamas? skeptic.* skillful(ly)?"""
)
_BRITISH_STEMS = {us: gb for gb, us in _STEMS.items()}
_RULES_TO_BRITISH = [
    (rf"{_any_of(_OUR)}or(?=(?:{_AFTER_OUR})?$)", r"\1our"),
    (r"((?:^|lack|epi|amphi)(?:calib|cent|fib|lust|meag|sab|somb|spect|theat))er(?=s?$)", r"\1re"),
    (r"((?:kilo|centi|milli|nano)met|(?:^|milli)lit)er(?=s?$)", r"\1re"),
    (r"^centered$", "centred"),
    (rf"{_any_of(_DOUBLE_L)}(?=(?:ed|ing|[eo]rs?|ous|ously|en)$)", r"\1l"),
    (
        r"^(?!(?:as|cap|down|over|under|out|mid|super|re)siz)(\w{3,}[iy])z(?=e[sd]?$|ers?$|ing$|ation)",
        r"\1s",
    ),
    (r"^(def|off|pret)ens(?=e)", r"\1enc"),
    (r"^(anal|catal)og(?=s?$)", r"\1ogue"),
]


def british(word: str) -> str:
    """The British spelling of an American word in lower case. It is too slow to use at each key."""
    if re.fullmatch(_WHOLE_WORDS, word):
        stem = next(filter(word.startswith, _BRITISH_STEMS))
        word = _BRITISH_STEMS[stem] + word.removeprefix(stem)
    for pattern, replacement in _RULES_TO_BRITISH:
        word = re.sub(pattern, replacement, word)
    return word
