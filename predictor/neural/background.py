"""The transformer for writers at the keys. No question waits, and each answer is announced."""

import threading
import time
from collections.abc import Callable, Sequence
from weakref import WeakKeyDictionary, ref

from ngram_tui.predictor.document.document import Document
from ngram_tui.predictor.neural.pieces import Pieces
from ngram_tui.predictor.neural.runs import LONG, MOST_BRANCH_TOKENS, SHORT, Tokens
from ngram_tui.predictor.neural.transformer import Passage, Transformer
from ngram_tui.predictor.query import Query
from ngram_tui.text.tokens import normalise

# With more unread tokens than this, the long lane would answer too late, so the short one is asked.
_READ_IN_TIME = 16
# Between keys the long lane catches up in runs this small, since the next key must wait for one.
_IDLE_TOKENS = 8
# No run starts for so long after a key, since it would take the cores from the screen.
_DRAWING_SECONDS = 0.015


class BackgroundTransformer(Transformer):
    is_background = True

    def _begin(self) -> None:
        self._questions: list[tuple[Passage, list[Tokens]]] = []
        self._behind: Passage | None = None  # the long passage, while it is not yet read
        self._last_keys: WeakKeyDictionary[Document, object] = WeakKeyDictionary()
        self._last_writer: Callable[[], Document | None] = lambda: None
        self._is_computing, self._drawn_by = False, 0.0
        threading.Thread(target=self._guarded, args=[self._work], daemon=True).start()

    @property
    def is_busy(self) -> bool:
        with self._lock:
            return not self.is_closed and bool(
                self._is_computing or self._questions or self._behind
            )

    def passage(self, query: Query, pieces: Pieces) -> Passage:
        passage = self._passage(query, pieces, LONG)
        is_behind = self._lanes[LONG].unread(passage.tokens) > _READ_IN_TIME
        if not query.accepted:
            self._note_key(query, passage, is_behind)
        return self._passage(query, pieces, SHORT) if is_behind else passage

    def _note_key(self, query: Query, passage: Passage, is_behind: bool) -> None:
        """A new key makes that writer's earlier questions pointless. Other writers' questions stay.

        There is one long lane, and it goes to whoever pressed a key last. If asking again about
        the same key could claim it, two writers would keep taking it from each other.
        """
        document, key = query.document, (passage.tokens, passage.lead, query.cursor.typed)
        with self._lock:
            if self._last_keys.get(document) != key:
                self._last_keys[document], self._last_writer = key, ref(document)
                self._questions = [
                    each for each in self._questions if each[0].document is not document
                ]
                self._drawn_by = time.monotonic() + _DRAWING_SECONDS
            if self._last_writer() is document:
                self._behind = passage if is_behind else None
            self._lock.notify()

    def read_ahead(self, query: Query, inserts: Sequence[str]) -> None:
        if pieces := self.pieces:
            passage, typed = self.passage(query, pieces), query.cursor.typed
            words = dict.fromkeys(normalise(typed + insert.lstrip()) for insert in inserts)
            branches = [pieces.encode(passage.lead + word) for word in words if word]
            if sum(map(len, branches)) <= MOST_BRANCH_TOKENS:
                self.read(passage, branches)

    def _ask(self, passage: Passage, branches: list[Tokens]) -> None:
        with self._lock:
            if (passage, branches) not in self._questions:
                self._questions.append((passage, branches))
                self._lock.notify()

    def _work(self) -> None:
        self._load()
        self._on_answer(None)
        while True:
            with self._lock:
                self._is_computing = False
                self._lock.wait_for(lambda: self.is_closed or self._questions or self._behind)
                if self.is_closed:
                    return
                if (left := self._drawn_by - time.monotonic()) > 0:
                    self._lock.wait(left)
                    continue
                self._is_computing = True
                question, behind = self._questions.pop(0) if self._questions else None, self._behind
                if behind and not self._lanes[LONG].unread(behind.tokens):
                    behind = self._behind = None
            if question and (missing := self._missing(*question)):
                self._compute(question[0], missing)
                self._on_answer(question[0].document)
            elif behind and not question:
                self._catch_up(behind, _IDLE_TOKENS)
