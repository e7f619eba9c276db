"""The running transformer, with a cache of its recent answers."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from ngram_tui.arrays import Floats
from ngram_tui.errors import NeuralError
from ngram_tui.notices import tell
from ngram_tui.predictor.document.document import Document
from ngram_tui.predictor.neural import window
from ngram_tui.predictor.neural.pieces import NextToken, Pieces
from ngram_tui.predictor.neural.runs import (
    CAPACITIES,
    LONG,
    MOST_BRANCH_TOKENS,
    PRIMER_ROOM,
    SHORT,
    Lane,
    Run,
    Tokens,
)
from ngram_tui.predictor.query import Query
from ngram_tui.storage.files import locations

if TYPE_CHECKING:
    from ngram_tui.predictor.neural.process import Process

# It is given the document whose question was answered, or None once the transformer is ready.
AnswerListener = Callable[[Document | None], object]

_REMEMBERED = 64  # answers, of 200 KB each
_TOKENS_A_RUN = 128
# Every passage begins with this. The start token would suggest a title, and on tuning text it is
# worse by 0.12 nats a token.
BEFORE_ALL = "\n"


class Passage(NamedTuple):
    """The text before a word, as tokens, and the lane in which to read it."""

    lane: int
    tokens: Tokens
    lead: str  # the space before the word, if there is one
    document: Document | None = None  # tells one writer's questions from another's


class Transformer:
    """Each question waits for its answer. A fault gives one notice, and ends the answers."""

    is_background = False

    @property
    def is_busy(self) -> bool:
        """Whether questions about the next word are waiting. Here none ever is."""
        return False

    def __init__(self, on_answer: AnswerListener = lambda _: None) -> None:
        self.pieces: Pieces | None = None  # None until it is ready, and after a fault
        self._on_answer = on_answer  # called on another thread, if answers come late
        self._lanes = Lane(LONG), Lane(SHORT)
        self._answers: OrderedDict[Tokens, NextToken] = OrderedDict()
        self._lock = threading.Condition()
        self.is_closed = False
        self._process: Process | None = None
        self._begin()

    def _begin(self) -> None:
        self._guarded(self._load)

    def _load(self) -> None:
        from ngram_tui.predictor.neural.process import Process

        with self._lock:
            if self.is_closed:
                return
            self._process = Process(locations.transformer(), self.is_background)
        self._process.wait_until_ready()
        self.pieces = Pieces(locations.transformer())

    def _guarded(self, work: Callable[[], object]) -> None:
        try:
            work()
        except Exception as error:
            if not self.is_closed:
                cause = (
                    error
                    if isinstance(error, NeuralError)
                    else f"The transformer failed: {error!r}."
                )
                tell(f"{cause} The n-grams carry on.", is_fault=True)
            self.close()

    def close(self) -> None:
        with self._lock:
            self.is_closed, self.pieces = True, None
            self._lock.notify()
        if self._process:
            self._process.close()

    def passage(self, query: Query, pieces: Pieces) -> Passage:
        return self._passage(query, pieces, LONG)

    def _passage(self, query: Query, pieces: Pieces, lane: int) -> Passage:
        text, lead = window.text_before_word(query, window.FAR if lane == LONG else window.NEAR)
        # Before a word, the last line end is a token by itself. If a blank line's two were read as
        # one token, the transformer would expect a third, and its words would be mere noise.
        cut = len(text) - text.endswith("\n")
        tokens = pieces.encode(text[:cut]) + pieces.encode(text[cut:])
        room = CAPACITIES[lane] - PRIMER_ROOM - MOST_BRANCH_TOKENS - 1
        if len(tokens) > room:  # other scripts take several tokens a character
            step = room // 2
            tokens = tokens[(len(tokens) - step) // step * step :]
        return Passage(lane, (*pieces.of_run(BEFORE_ALL), *tokens), lead, query.document)

    def read(self, passage: Passage, branches: Sequence[Tokens]) -> list[NextToken] | None:
        """What follows each branch after a passage. None if any answer is late, or has failed."""
        if missing := self._missing(passage, branches):
            self._ask(passage, missing)
        with self._lock:
            found = [self._answers.get(passage.tokens + branch) for branch in branches]
        return list(filter(None, found)) if all(found) else None

    def read_ahead(self, query: Query, inserts: Sequence[str]) -> None:
        """Prepare for the word after this one, which may end in any of these ways."""

    def run(self, run: Run) -> Floats:
        """For the tree's lane. It waits for the answer, and may be called from any one thread."""
        found: list[Floats] = []
        if (process := self._process) and (pieces := self.pieces):
            self._guarded(lambda: found.append(process.run(run, pieces.size)))
        if not found:
            raise NeuralError("The transformer has stopped.")
        return found[0]

    def _missing(self, passage: Passage, branches: Sequence[Tokens]) -> list[Tokens]:
        missing = []
        with self._lock:
            for branch in branches:
                if (key := passage.tokens + branch) in self._answers:
                    self._answers.move_to_end(key)
                else:
                    missing.append(branch)
        return missing

    def _ask(self, passage: Passage, branches: list[Tokens]) -> None:
        self._guarded(lambda: self._compute(passage, branches))

    def _catch_up(self, passage: Passage, most: int) -> None:
        if self._process and (pieces := self.pieces):
            self._process.run(self._lanes[passage.lane].catch_up(passage.tokens, most), pieces.size)

    def _compute(self, passage: Passage, branches: list[Tokens]) -> None:
        lane, pieces = self._lanes[passage.lane], self.pieces
        while self.pieces and lane.unread(passage.tokens) > _TOKENS_A_RUN:
            self._catch_up(passage, _TOKENS_A_RUN)
        if not (pieces and self._process and branches):
            return
        rows = self._process.run(lane.plan(passage.tokens, branches), pieces.size)
        answers = list(map(pieces.next_of, rows))
        with self._lock:
            for branch, answer in zip(branches, answers, strict=True):
                self._answers[passage.tokens + branch] = answer
            while len(self._answers) > _REMEMBERED:
                self._answers.popitem(last=False)
