"""Words that are not suggested unless the user allows them."""

from functools import cache

from ngram_tui.storage.files.locations import package_file

# The list also blocks everyday and medical words that a writer may well need.
_ORDINARY = frozenset(
    """anus balls bareback bloody breasts cox dike domination erotic escort eunuch fecal flange
    genitals hardcore hoe incest intercourse knob labia lust nazi nipple nipples nude nudity pawn
    pedophile penis pollock rape rapist rectum sadism santorum semen sex snatch testicle vagina
    vulva wang willy""".split()  # noqa: SIM905
)


@cache
def profanity() -> frozenset[str]:
    listed = package_file("wonderwords", "assets", "profanitylist.txt").read_text("utf-8")
    words = {line.strip().lower() for line in listed.splitlines()} - _ORDINARY
    inflected = {word + ending for word in words if len(word) > 3 for ending in ("s", "'s")}
    return frozenset(words | inflected | {"retarded", "bitched", "bitchy", "damned"})
