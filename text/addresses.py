"""The shapes of a street address: a house number, a name, and a word for a street."""

from ngram_tui.text.language import ENGLISH

_STREET = "street|st|road|rd|avenue|ave|lane|ln|boulevard|blvd|parkway|pkwy"
# These have other senses, so they count only with a capital.
_CAPITAL_STREET = """Drive Dr Court Ct Place Pl Terrace Crescent Close Square Way Highway Hwy Circle
    Trail Gardens Grove Mews Row Alley Plaza Parade Hill Walk Green Park Rise Quay Loop""".split()
_STREET_AFTER_NUMBER = "rue|avenue|boulevard|chemin|allée|impasse|quai|place|route"
_STREET_BEFORE_NAME = (
    r"[Cc]alle|[Aa]venida|[Pp]aseo|[Cc]arrer|[Rr]ua|Via|[Vv]iale|[Pp]iazza|Corso"
    r"|[Uu]l\.|[Uu]lica|[Уу]л\.|[Уу]лица"
)
_STREET_ENDING = (
    r"straße|strasse|str\.|weg|gasse|platz|allee|straat|laan|gracht|gatan|vägen|gade|vej|veien|katu"
)
_GAP = r"[\t\p{Zs}]+"


def street_pattern(is_exact: bool) -> str:
    """Polars cannot look ahead, so it gets a looser pattern that finds all the exact one does."""
    edge = r"\b" if is_exact else ""
    no_common_word = rf"(?!(?:{'|'.join(sorted(ENGLISH.common_words))})\b)" if is_exact else ""
    # With no limit to a word's length, one huge word would take quadratic time.
    rest = r"[\p{L}\p{M}'’.\-]" + ("{0,40}" if is_exact else "*")
    number = rf"{edge}[0-9]+[A-Za-z]?"
    name = rf"(?:\p{{Lu}}{rest}|[0-9]+(?:st|nd|rd|th))"
    names = rf"{name}(?:{_GAP}(?:of{_GAP})?{name}){{0,3}}"
    particles = rf"(?:{_GAP}(?:d[eiaou]\p{{Ll}}{{0,3}}|l[aeo]s?)){{0,2}}{_GAP}(?:[dl]['’])?"
    capital_street = "|".join([*_CAPITAL_STREET, *map(str.upper, _CAPITAL_STREET)])
    shapes = [
        # 12 Mill Close
        rf"{number},?{_GAP}{names}{_GAP}(?:{capital_street}|(?i:{_STREET}))",
        # 12 mill lane, but not "2 kids down the road"
        rf"{number},?(?i:(?:{_GAP}{no_common_word}[\p{{L}}0-9]{rest}){{1,2}}{_GAP}(?:{_STREET}))",
        # 12 rue de la Paix
        rf"{number}(?:{_GAP}bis)?,?{_GAP}(?i:{_STREET_AFTER_NUMBER}){particles}{names}",
        # Calle Mayor, 12
        rf"{edge}(?:{_STREET_BEFORE_NAME}){particles}{names},?{_GAP}{number}",
        # Hauptstraße 12, Berliner Straße 12
        rf"{edge}\p{{Lu}}{rest}(?:{_STREET_ENDING}|{_GAP}(?:{_STREET_ENDING.title()})){_GAP}{number}",
    ]
    return f"(?:{'|'.join(shapes)}){edge}"
