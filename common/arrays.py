"""Array types, and the one array helper that every layer needs."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]


def sum_by(groups: Ints, values: Ints, size: int) -> Ints:
    """The sum of the values in each of at least `size` groups."""
    return np.bincount(groups, values, size).astype(np.int64)
