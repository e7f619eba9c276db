"""Keeps arrays on disk, so that memory does not grow with the corpus."""

import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Self

import numpy as np

from ngram_tui.arrays import Ints


class Spill:
    """A list of int32 arrays in a nameless file, which the system removes even after a kill."""

    def __init__(self, folder: Path) -> None:
        self._file = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115
        self._lock = threading.Lock()
        self._bounds = [0]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._file.close()

    def __len__(self) -> int:
        return len(self._bounds) - 1

    def __iter__(self) -> Iterator[Ints]:
        return map(self.read, range(len(self)))

    def append(self, array: Ints) -> None:
        with self._lock:
            self._file.seek(4 * self._bounds[-1])
            self._file.write(np.ascontiguousarray(array, np.int32).ravel().data)
            self._bounds.append(self._bounds[-1] + array.size)

    def read(self, index: int) -> Ints:
        array = np.empty(self._bounds[index + 1] - self._bounds[index], np.int32)
        self.read_into(array, index, 0)
        return array

    def read_into(self, flat: Ints, index: int, start: int) -> None:
        with self._lock:
            self._file.seek(4 * (self._bounds[index] + start))
            self._file.readinto(flat.data)
