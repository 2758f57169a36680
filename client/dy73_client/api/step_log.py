"""Stores the steps of a long game in a temporary file, to save memory."""

import contextlib
import tempfile
import threading
import weakref
import zlib
from array import array
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import IO, Any

import msgpack

BLOCK_BYTES = 64 * 1024


class StepLog:
    """A list of steps in order, each beginning with its number. Any thread may read it.

    Each full block is compressed into a temporary file, so a short game needs no file. A block
    that cannot be written stays in memory, where it is still far smaller than its steps.
    """

    def __init__(self) -> None:
        self.last = -1  # the number of the latest step
        self.size = 0  # in bytes, before compression
        self._lock = threading.Lock()
        self._file: IO[bytes] | None = None
        self._open_block = bytearray()
        self._first_steps = array("q")  # the number of each block's first step
        self._offsets = array("q", [0])  # where the blocks begin and end in the file
        self._unwritten: dict[int, bytes] = {}

    def append(self, step: Sequence[Any]) -> None:
        packed = msgpack.packb(step)
        with self._lock:
            if not self._open_block:
                self._first_steps.append(step[0])
            self._open_block += packed
            self.last, self.size = step[0], self.size + len(packed)
            if len(self._open_block) >= BLOCK_BYTES:
                self._store(zlib.compress(self._open_block, 1))
                self._open_block.clear()

    def since(self, number: int) -> Iterator[list[Any]]:
        """Yield copies of the steps, starting at this step number."""
        first_block = max(bisect_right(self._first_steps, number) - 1, 0)
        for index in range(first_block, len(self._first_steps)):
            steps = msgpack.Unpacker(read_size=BLOCK_BYTES)
            steps.feed(self._block(index))
            yield from (step for step in steps if step[0] >= number)

    def _store(self, block: bytes) -> None:
        end = self._offsets[-1]
        with contextlib.suppress(OSError):
            if self._file is None:
                self._file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
                weakref.finalize(self, self._file.close)
            self._file.seek(end)
            if self._file.write(block) == len(block):
                self._offsets.append(end + len(block))
                return
        self._unwritten[len(self._offsets) - 1] = block
        self._offsets.append(end)

    def _block(self, index: int) -> bytes:
        with self._lock:
            if index == len(self._offsets) - 1:
                return bytes(self._open_block)
            if index in self._unwritten or self._file is None:
                return zlib.decompress(self._unwritten[index])
            self._file.seek(self._offsets[index])
            return zlib.decompress(self._file.read(self._offsets[index + 1] - self._offsets[index]))
