"""Splits long work into short slices, so that other tables can be served in between."""

import time
from collections.abc import Iterator
from typing import TypeVar

T = TypeVar("T")
SLICE_SECONDS = 0.003


def next_slice(work: Iterator[T]) -> tuple[list[T], bool]:
    """Run the work for one slice. Return what it yielded, and whether there may be more."""
    # This counts CPU time, so that a busy machine does not split work that is really short.
    items, until = [], time.thread_time() + SLICE_SECONDS
    for item in work:
        items.append(item)
        if time.thread_time() > until:
            return items, True
    return items, False
