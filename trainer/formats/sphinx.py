"""Reads the trigram model in CMU Sphinx's binary trie format.

After the header come three tables of quantised values, the unigrams, the bit-packed bigrams and
trigrams, and the words. A node's children are the words that precede it.
"""

import math
import struct
from pathlib import Path

import numpy as np

from ngram_tui.arrays import Ints
from ngram_tui.errors import ModelError
from ngram_tui.trainer.formats.stored_model import Ngrams

_HEADER = struct.Struct("<19sB3II")
_INDEX_BITS = 16
_TO_LOG10 = math.log10(1.0001)
_UNIGRAM = np.dtype([("probability", "<f4"), ("backoff", "<f4"), ("children", "<u4")])


def _unpack(data: bytes, start: int, rows: int, widths: list[int]) -> tuple[list[Ints], int]:
    """Return the columns of a bit-packed array, and the offset at which the array ends."""
    size = (rows * sum(widths) + 7) // 8 + 8
    at_each_byte = np.ndarray(size - 7, "<i8", data, start, strides=(1,))
    bit = np.arange(rows) * sum(widths)
    columns = []
    for width in widths:
        columns.append((at_each_byte[bit >> 3] >> (bit & 7) & (1 << width) - 1).astype(np.int32))
        bit += width
    return columns, start + size


def _parents(first_children: Ints) -> Ints:
    return np.repeat(np.arange(len(first_children) - 1, dtype=np.int32), np.diff(first_children))


def read_sphinx(path: Path) -> tuple[list[str], list[Ngrams]]:
    data = path.read_bytes()
    magic, order, *counts, _ = _HEADER.unpack_from(data)
    if (magic, order) != (b"Trie Language Model", 3):
        raise ModelError(f"{path}: not a Sphinx trigram model. Reinstall pocketsphinx.")
    quantised = np.frombuffer(data, "<f4", 3 << _INDEX_BITS, _HEADER.size)
    tables = quantised.reshape(3, -1) * np.float64(_TO_LOG10)
    at = _HEADER.size + quantised.nbytes
    unigrams = np.frombuffer(data, _UNIGRAM, counts[0] + 1, at)
    word_bits = counts[0].bit_length()
    widths = [word_bits, _INDEX_BITS, _INDEX_BITS, counts[2].bit_length()]
    bigrams, at = _unpack(data, at + unigrams.nbytes, counts[1] + 1, widths)
    trigrams, at = _unpack(data, at, counts[2] + 1, widths[:2])
    words = data[at + 4 :].decode().split("\0")[: counts[0]]

    # The header overstates the counts, so they are taken from the child pointers.
    last = _parents(unigrams["children"])
    before, backoff, probability = (column[: len(last)] for column in bigrams[:3])
    bigram = _parents(bigrams[3][: len(last) + 1])
    first, trigram_probability = (column[: len(bigram)] for column in trigrams)
    return words, [
        Ngrams(
            np.arange(len(words))[None],
            unigrams["probability"][:-1] * np.float64(_TO_LOG10),
            unigrams["backoff"][:-1] * np.float64(_TO_LOG10),
        ),
        Ngrams(np.stack([before, last]), tables[0][probability], tables[1][backoff]),
        Ngrams(
            np.stack([first, before[bigram], last[bigram]]),
            tables[2][trigram_probability],
            np.zeros(0),
        ),
    ]
