"""The transformer's tokens, as pieces of words."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ngram_tui.arrays import Floats, Ints
from ngram_tui.predictor.neural import installation
from ngram_tui.predictor.neural.runs import Tokens
from ngram_tui.storage.model.file import AFTER_ALL_TEXT

_IS_PIECE = re.compile(r" ?[^\W\d_]+|'[^\W\d_]+").fullmatch
_CONTINUES_WORD = re.compile(r"'?[^\W_]|’|\ufffd").match  # U+FFFD is part of a character
_CURLY_APOSTROPHE = "’"
# Byte-level BPE never joins across the start of a run of blanks.
_runs = re.compile(r"\s*\S+|\s+").findall


class NextToken(NamedTuple):
    """What the transformer expects after some tokens."""

    probabilities: Floats
    word_ends: float  # the chance that the next token does not go on with the same word


def _tokenizer(folder: Path) -> Any:
    from tokenizers import Tokenizer

    return Tokenizer.from_file(str(folder / installation.TOKENIZER)).compile()


def _encoded(tokenizer: Any, text: str) -> Tokens:
    """Text that looks like a special token is still text."""
    text = text.encode(errors="replace").decode()
    return tuple(tokenizer.encode(text, add_special_tokens=False, encode_special_tokens=True).ids)


def write_pieces(folder: Path, size: int, words: Sequence[tuple[str, float]]) -> None:
    """Record how often each token begins a word, and how often it is the whole word."""
    tokenizer = _tokenizer(folder)
    known = range(min(size, tokenizer.get_vocab_size()))
    texts = [tokenizer.decode([id]) for id in known] + [""] * (size - len(known))
    begins, whole = np.zeros((2, size), np.float32)
    for word, frequency in words:
        for form in {
            lead + each for lead in ("", " ") for each in (word, word.capitalize(), word.upper())
        }:
            first, *rest = _encoded(tokenizer, form)
            begins[first] += frequency
            whole[first] += frequency * (not rest)
    pieces = sorted((id for id in known if _IS_PIECE(texts[id])), key=lambda id: texts[id].lower())
    np.savez(
        folder / installation.PIECES,
        ids=pieces,
        texts=np.frombuffer("\n".join(texts[id] for id in pieces).encode(), np.uint8),
        ends_word=np.array([not _CONTINUES_WORD(text) for text in texts], np.float32),
        begins=begins,
        wholeness=whole / np.maximum(begins, 1e-12),
    )


class Pieces:
    def __init__(self, folder: Path) -> None:
        tokenizer = _tokenizer(folder)
        self.text_of: Callable[[Tokens], str] = lambda tokens: tokenizer.decode(list(tokens))
        self.of_run = lru_cache(50_000)(lambda run: _encoded(tokenizer, run))
        with np.load(folder / installation.PIECES) as file:
            self._ids: Ints = file["ids"]
            joined = file["texts"].tobytes().decode()
            self._ends_word: Floats = file["ends_word"]
            # In general English: the frequency of the words that a token begins, and the share of
            # that in which it is the whole word.
            self.begins: Floats = file["begins"]
            self.wholeness: Floats = file["wholeness"]
        self.size = len(self.begins)
        self._texts, self._folded = joined.split("\n"), joined.lower().split("\n")
        self._clitics = self._ids[self._starting_with("'")]
        self._curly = self.of_run(_CURLY_APOSTROPHE)

    def encode(self, text: str) -> Tokens:
        return tuple(chain.from_iterable(map(self.of_run, _runs(text))))

    def next_of(self, probabilities: Floats) -> NextToken:
        probabilities = self.without_curly_apostrophes(probabilities)
        return NextToken(probabilities, float(probabilities @ self._ends_word))

    def without_curly_apostrophes(self, probabilities: Floats) -> Floats:
        """Give the curly apostrophe's chance to "'s", "'t" and the like, as we spell those."""
        probabilities = probabilities.copy()
        if len(self._curly) == 1:
            straight = probabilities[self._clitics]
            probabilities[self._clitics] *= 1 + probabilities[self._curly[0]] / (
                straight.sum() + 1e-12
            )
        return probabilities

    def _starting_with(self, start: str) -> slice:
        """The pieces that begin so. An empty start gives all that have no space before them."""
        folded = self._folded
        return slice(bisect_left(folded, start or "!"), bisect_left(folded, start + AFTER_ALL_TEXT))

    def likeliest(
        self, after: NextToken, start: str, count: int
    ) -> tuple[list[tuple[int, str, float]], float]:
        """Some pieces that begin with lower-case text, and the probability of all such pieces."""
        among = self._starting_with(start)
        ids = self._ids[among]
        chances = after.probabilities.take(ids)
        places = chances.argpartition(-count)[-count:] if len(ids) > count else np.arange(len(ids))
        texts = [self._texts[among.start + place] for place in places.tolist()]
        found = zip(ids[places].tolist(), texts, chances[places].tolist(), strict=True)
        return list(found), float(chances.sum())
