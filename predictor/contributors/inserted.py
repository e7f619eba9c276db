"""A word that is typed straight in front of another, as in "meet on Wedn‸tomorrow"."""

import re

from ngram_tui.predictor.language_pack import LanguagePack
from ngram_tui.predictor.query import Query
from ngram_tui.text.letters import LONGEST_WORD, lower

_first_word = re.compile(r"[^\W_]+").match
_FAMILIAR = 1e-6  # the starter also lists fragments of words, as rarities


def _word_after(query: Query) -> str:
    line, column = query.position
    found = _first_word(query.document.lines[line], column, column + LONGEST_WORD)
    return found[0] if found else ""


def is_before_word(query: Query, pack: LanguagePack) -> bool:
    """Whether the letters after the cursor are a word of their own, and not the rest of one."""
    typed, rest = query.cursor.typed, _word_after(query)
    if not (typed and rest):
        return bool(rest) and not query.cursor.glued

    def is_familiar(word: str) -> bool:
        return any(
            model.frequency_of(model.tokeniser.fold(word)) > _FAMILIAR
            for model in pack.method.models
        )

    return not is_familiar(typed + rest) and (not rest[0].islower() or is_familiar(rest))


def run_together(query: Query) -> str:
    """The two words as one, which the document holds for the moment and must not offer."""
    rest = _word_after(query)
    return rest and lower(query.cursor.typed + rest, query.language)
