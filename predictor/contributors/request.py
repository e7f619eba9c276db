"""What a contributor is given, and what it gives."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from ngram_tui.predictor.language_pack import LanguagePack
from ngram_tui.predictor.opening.options import Options
from ngram_tui.predictor.opening.resources import Resources
from ngram_tui.predictor.query import Query
from ngram_tui.predictor.suggestion import Suggestion

_LONGEST_TURN = 160  # characters; a longer line is a paragraph
_SPARE_IN_A_REPLY = 3  # more words are gathered there, since they are ranked again


class Request(NamedTuple):
    query: Query
    pack: LanguagePack  # of the query's language
    options: Options
    resources: Resources
    slots: int  # how many suggestions are wanted, not counting a phrase
    wants_phrase: bool = False
    typed_past: Collection[str] = ()  # ghosts of this word that the writer ignored, in lower case
    wants_several: bool = False  # whether a slot may hold several words, or a whole sentence
    proofread: Sequence[Suggestion] = ()  # what proofreading has found at the cursor

    @property
    def room(self) -> int:
        """How many to gather, so that enough remain once some have given way."""
        return self.slots + len(self.typed_past) + _SPARE_IN_A_REPLY * bool(self.turn_above)

    @property
    def turn_above(self) -> str:
        """The line above, if it looks like a turn of a conversation that needs the tables of talk.

        Those are English, and fit the starter. The transformer reads the line above for itself.
        """
        line, pack = self.query.position[0], self.pack
        if not (self.wants_several and line):
            return ""
        above = self.query.document.lines[line - 1]
        is_turn = len(above) <= _LONGEST_TURN and above.rstrip().endswith((".", "?", "!"))
        is_wanted = is_turn and pack.model.info.starter and pack.method.could_be_neural
        return above if is_wanted and not self.query.document.wrapping.width else ""


# It takes the suggestions so far, best first, and returns the new list. It keeps no state.
Contributor = Callable[[Request, list[Suggestion]], list[Suggestion]]
