"""A timed recording of the client's output, so that its screen can be examined afterwards."""

import os
import select
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from tests.terminal import CLIENT, Pty, Screen, Stream

Size = tuple[int, int]  # columns and rows
SMALL, LARGE = (80, 24), (200, 50)


@dataclass
class Tape:
    size: Size
    chunks: list[tuple[float, bytes]] = field(default_factory=list)  # by `time.monotonic()`

    def frames(self) -> Iterator[tuple[float, Screen]]:
        """Yield each frame's time, and the one reused screen with its changed rows dirty."""
        screen = Screen(*self.size)
        stream = Stream(screen)
        for at, data in self.chunks:
            stream.feed(data)
            if screen.dirty:
                yield at, screen
                screen.dirty.clear()


class TapedClient(Pty):
    """The real client on a pseudo-terminal, with its output recorded.

    `listen` only records. pyte is slow, so it is fed the bytes when the screen is next read.
    """

    def __init__(self, *arguments: str | Path, size: Size, home: Path) -> None:
        super().__init__(*arguments, command=CLIENT, size=size, DY73_HOME=home)  # type: ignore[no-untyped-call]
        self.tape = Tape(size)
        self._parsed = 0

    def listen(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            self._take(left)

    def listen_until(self, condition: Callable[[], object], timeout: float = 20) -> None:
        """Record until the condition holds. The condition must not depend on the screen."""
        deadline = time.monotonic() + timeout
        while not condition():
            if time.monotonic() > deadline:
                self.catch_up()
                raise TimeoutError(f"Gave up waiting, with this screen:\n{self.text}")
            self._take(0.005)

    def read(self, timeout: float = 0.05) -> bool:
        self._take(timeout)
        fresh = self.tape.chunks[self._parsed :]
        self._parsed += len(fresh)
        for _, data in fresh:
            self._stream.feed(data)
        return bool(fresh)

    def _take(self, timeout: float) -> None:
        if select.select([self.master], [], [], timeout)[0]:
            try:
                data = os.read(self.master, 65536)
            except OSError:
                last = b"".join(data for _, data in self.tape.chunks[-20:]).decode(errors="replace")
                raise RuntimeError(f"The client has ended, after writing:\n{last}") from None
            self.tape.chunks.append((time.monotonic(), data))
