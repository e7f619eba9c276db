"""Whether a word is a name, and whether the place and the first typed letter call for one."""

from typing import Self

from ngram_tui.arrays import Floats
from ngram_tui.predictor.blend.source import Candidates, Context, Source
from ngram_tui.text.casing import follows_capital, starts_sentence

# In German every noun looks like a name. After a small letter that counts for less, so that "zei"
# finds both "Zeit", for a writer who spares Shift, and "zeigt".
_NOUN_AS_NAME = 0.4


class Capitals(Source):
    name = "capitals"
    features = ("is a name", "log length")
    facts = ("typed upper", "typed lower", "no blank before", "starts sentence", "follows capital")

    @classmethod
    def at(cls, context: Context) -> Self:
        return cls()

    def describe(self, candidates: Candidates, rows: Floats) -> list[float]:
        rows[0], rows[1] = candidates.known.is_name, candidates.known.log_length
        cursor = candidates.query.cursor
        first = cursor.typed[:1]
        if first.islower() and cursor.language.capitalises_nouns:
            rows[0] *= _NOUN_AS_NAME
        place = cursor.glued, starts_sentence(cursor), follows_capital(cursor)
        return [first.isupper(), first.islower(), *place]
