"""Runs NumPy's work on several cores, which it allows by letting go of Python's lock."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# More threads only wait for the lock, and fewer items do not repay starting any.
MOST_THREADS, FEWEST_ITEMS = 3, 4


def side_by_side(work: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    """As `map`. It keeps only a few results ahead, so they take little memory."""
    threads = min(os.cpu_count() or 1, MOST_THREADS)
    if threads == 1 or len(items) < FEWEST_ITEMS:
        yield from map(work, items)
        return
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(threads) as pool:
        ahead = deque(pool.submit(work, item) for item in items[:threads])
        for item in items[threads:]:
            ahead.append(pool.submit(work, item))
            yield ahead.popleft().result()
        yield from (future.result() for future in ahead)
