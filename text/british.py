"""British spellings. The English starter is American, and must not take them for slips."""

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
