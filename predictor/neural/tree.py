"""Many readings of one text as a tree of tokens, of which the transformer reads each once."""

import math
from collections import deque
from collections.abc import Iterable, Sequence

from ngram_tui.arrays import Floats
from ngram_tui.errors import NeuralError
from ngram_tui.predictor.neural.pieces import Pieces
from ngram_tui.predictor.neural.runs import CAPACITIES, PRIMER_ROOM, TREE, Run, Tokens
from ngram_tui.predictor.neural.transformer import Transformer

ROOM = CAPACITIES[TREE] - PRIMER_ROOM
_TEXTS_KEPT = 100
_REMEMBERED = 32  # distributions, of 200 KB each


class Node:
    __slots__ = ("children", "depth", "log", "next", "parent", "token")

    def __init__(self, parent: "Node | None" = None, token: int = 0) -> None:
        self.parent, self.token = parent, token
        self.depth: int = parent.depth + 1 if parent else 0
        self.children: dict[int, Node] = {}
        self.log: float | None = None  # the log probability of its token, once that is known
        self.next: Floats | None = None  # the probabilities of the next token, for a while

    def after(self, tokens: Tokens) -> "Node":
        node = self
        for token in tokens:
            node = node.children.get(token) or node.children.setdefault(token, Node(node, token))
        return node

    def since(self, depth: int) -> list["Node"]:
        """The nodes that lead to this one from a depth, itself last."""
        path, node = [], self
        while node.parent and node.depth > depth:
            path.append(node)
            node = node.parent
        return path[::-1]


class TokenTree:
    def __init__(self, transformer: Transformer) -> None:
        self._transformer = transformer
        self._root, self._texts_read = Node(), 0
        self._last_text: Tokens = ()
        self._places: dict[Node, int] = {}  # in the lane
        self._parents: list[int] = []  # of each place
        self._remembered: deque[Node] = deque()

    @property
    def pieces(self) -> Pieces | None:
        """None while the transformer is loading, and after a fault."""
        return self._transformer.pieces

    def after(self, tokens: Tokens) -> Node:
        """The node of a text. Now and then all earlier nodes are dropped, which bounds memory."""
        self._texts_read += 1
        # Not while a sentence grows, since all of it would have to be read again.
        if self._texts_read >= _TEXTS_KEPT and tokens != self._last_text:
            self._root, self._texts_read = Node(), 0
        self._last_text = tokens
        return self._root.after(tokens)

    def score(self, nodes: Sequence[Node], soon: Iterable[Node] = ()) -> None:
        """Give each node its `log`. If that takes a run, it also reads the nodes in `soon`."""
        unscored = [(node, node.parent) for node in nodes if node.log is None and node.parent]
        wanted = [parent for _, parent in unscored if parent.next is None]
        if wanted:
            self._read(
                list(dict.fromkeys([*wanted, *(each for each in soon if each.next is None)]))
            )
        for node, parent in unscored:
            assert parent.next is not None
            node.log = math.log(parent.next.item(node.token) + 1e-30)
        while len(self._remembered) > _REMEMBERED:
            self._remembered.popleft().next = None

    def _read(self, wanted: list[Node]) -> None:
        if len(self._parents) + len(new := self._unread(wanted)) > ROOM:
            self._places, self._parents = {}, []
            if len(new := self._unread(wanted)) > ROOM:
                raise NeuralError("The sentence is too long for the transformer.")
        held = len(self._parents)
        for node in new:
            self._parents.append(self._places.get(node.parent, -1) if node.parent else -1)
            self._places[node] = len(self._parents) - 1
        tokens, places = (
            [node.token for node in new],
            [self._places[node] - held for node in wanted],
        )
        rows = self._transformer.run(Run(TREE, 0, tokens, self._parents, places))
        for node, row in zip(wanted, rows, strict=True):
            node.next = row
        self._remembered += wanted

    def _unread(self, wanted: list[Node]) -> list[Node]:
        """A wanted node is read even if the lane has it: only its keys and values were kept."""
        new = set(wanted)
        for node in wanted:
            while (parent := node.parent) and parent.depth and parent not in self._places:
                new.add(node := parent)
        return sorted(new, key=lambda node: (node.depth, node.token))
