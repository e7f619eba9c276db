"""Writes a reading as it should stand in its sentence, with its capitals and apostrophes."""

from collections.abc import Mapping

from ngram_tui.predictor.spelling.lattice import Reading
from ngram_tui.predictor.spelling.sentences import Sentence
from ngram_tui.text.casing import capitalised
from ngram_tui.text.language import Language
from ngram_tui.text.letters import upper
from ngram_tui.text.tokens import is_elided


def written(
    sentence: Sentence,
    last: int,
    reading: Reading,
    spellings: Mapping[str, str],
    language: Language,
    adds_capitals: bool,
) -> str:
    """`last` is the place of the reading's last token. `spellings` are those that have capitals."""
    first = last + 1 - reading.span
    token = sentence.tokens[first]
    if not token.is_open:
        return token.typed
    text = token.typed
    if reading.is_change:
        head, *tail = (spellings.get(word, word) for word in reading.words)
        text = ("" if is_elided(head) else " ").join([head, *tail])
        if len(token.typed) > 1 and token.typed.isupper():
            text = upper(text, language)
        text = text.replace("'", sentence.apostrophe)
    # A right word gets only a first capital. "ok" and "tv" are the writer's choice.
    word = reading.words[0]
    is_name = not reading.is_change and spellings.get(word) == capitalised(word, language)
    is_name &= len(word) > 2 or word in language.always_capital  # "ur" is seldom the city
    begins = sentence.takes_capital and first == sentence.first_word
    wants_capital = token.typed[0].isupper() or (adds_capitals and (is_name or begins))
    return capitalised(text, language) if wants_capital and text[:2].islower() else text
