"""The lines that are waiting for one page."""

import asyncio

MAX_QUEUED_CHARACTERS = 2 * 1024 * 1024  # twice the longest line


class Outbox:
    """A page may go from a WebSocket to polling, so only the newest reader is given lines."""

    def __init__(self) -> None:
        self.is_open = True  # whether more lines may come
        self.finished = asyncio.Event()  # set when it is closed and nothing is left to read
        self._lines: list[str] = []
        self._characters = 0
        self._reader: object = None
        self._changed = asyncio.Event()

    def put(self, line: str) -> None:
        """Queue a line. If the page has fallen too far behind, discard them all and close."""
        if self.is_open:
            self._lines.append(line)
            self._characters += len(line)
            self._changed.set()
            if self._characters > MAX_QUEUED_CHARACTERS:
                self.discard()
                self.close()

    def discard(self) -> None:
        self._lines, self._characters = [], 0
        if not self.is_open:
            self.finished.set()

    def close(self) -> None:
        """Take no more lines. Those that are queued can still be read."""
        self.is_open = False
        self._changed.set()
        if not self._lines:
            self.finished.set()

    def new_reader(self) -> object:
        """Dismiss the current reader, and return the token that the next one reads with."""
        self._reader = object()
        self._changed.set()
        return self._reader

    def is_read_by(self, reader: object) -> bool:
        return reader is self._reader

    async def take(self, reader: object) -> list[str]:
        """Wait for lines, and take them all. There are none if this reader will get no more."""
        while self.is_read_by(reader) and self.is_open and not self._lines:
            self._changed.clear()
            await self._changed.wait()
        if not self.is_read_by(reader):
            return []
        lines = self._lines
        self.discard()
        return lines
