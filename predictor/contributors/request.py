"""What a contributor is given, and what it gives."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from ngram_tui.predictor.language_pack import LanguagePack
from ngram_tui.predictor.opening.options import Options
from ngram_tui.predictor.opening.resources import Resources
from ngram_tui.predictor.query import Query
from ngram_tui.predictor.suggestion import Suggestion


class Request(NamedTuple):
    query: Query
    pack: LanguagePack  # of the query's language
    options: Options
    resources: Resources
    slots: int  # how many suggestions are wanted, not counting a phrase
    wants_phrase: bool = False
    typed_past: Collection[str] = ()  # ghosts of this word that the writer ignored, in lower case

    @property
    def room(self) -> int:
        """How many to gather, so that enough remain once those typed past have given way."""
        return self.slots + len(self.typed_past)


# It takes the suggestions so far, best first, and returns the new list. It keeps no state.
Contributor = Callable[[Request, list[Suggestion]], list[Suggestion]]
