"""Long work, done a slice at a time between batches, so that no other table waits for it."""

import time
from collections.abc import Iterator
from typing import TypeVar

T = TypeVar("T")
SLICE_SECONDS = 0.003


def next_slice(work: Iterator[T]) -> tuple[list[T], bool]:
    """What it yields in that time, and whether there may be more."""
    # By the CPU's clock, so that a busy machine does not cut short work into pieces.
    items, until = [], time.thread_time() + SLICE_SECONDS
    for item in work:
        items.append(item)
        if time.thread_time() > until:
            return items, True
    return items, False
