"""Runs array work on threads, in order and within a memory budget."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

import numpy as np

Item = TypeVar("Item")
Result = TypeVar("Result")

_LARGEST_KEPT = 30_000_000  # bytes; glibc raises its threshold no further than 32 MiB


def keep_freed_memory() -> None:
    """Stop glibc from returning each freed array to the system, only to ask for it again.

    Once glibc has freed a large block, it serves all smaller ones from its heap. See mallopt(3).
    """
    np.empty(_LARGEST_KEPT, np.uint8)


def ordered_map(
    work: Callable[[Item], Result],
    items: Iterable[Item],
    threads: int,
    share_of_budget: Callable[[Item], float] = lambda _: 0,
) -> Iterator[Result]:
    """Like `map`, on threads. An item waits to start while it would exceed the memory budget."""
    pending: deque[tuple[Future[Result], float]] = deque()
    pool = ThreadPoolExecutor(threads)
    keep_freed_memory()
    try:
        for item in items:
            share = share_of_budget(item)
            while pending and (len(pending) > threads or share + sum(s for _, s in pending) > 1):
                yield pending.popleft()[0].result()
            pending.append((pool.submit(work, item), share))
        while pending:
            yield pending.popleft()[0].result()
    finally:
        pool.shutdown(cancel_futures=True)
