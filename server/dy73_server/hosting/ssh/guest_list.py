"""The visits under way. A key has one at a time, so whoever returns gets their own seat."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from dy73_server.hosting.ssh.homes import Homes

ELSEWHERE = "You have come in from somewhere else with the same ssh key."
STOPPING = "The host has stopped the server."


class _Entry(NamedTuple):
    key: bytes | None
    end: Callable[[str], None]


class GuestList:
    def __init__(self, homes: Homes) -> None:
        self.homes = homes
        self._visits: dict[asyncio.Task[None], _Entry] = {}

    def start(
        self, key: bytes | None, play: Callable[[], Awaitable[None]], end: Callable[[str], None]
    ) -> asyncio.Task[None]:
        """After a cut, the same guest's last visit may not have noticed yet. It is ended first."""
        earlier = [task for task, entry in self._visits.items() if key and entry.key == key]
        for task in earlier:
            self._visits[task].end(ELSEWHERE)

        async def take_over() -> None:
            await asyncio.gather(*earlier, return_exceptions=True)
            await play()

        task = asyncio.create_task(take_over())
        self._visits[task] = _Entry(key, end)
        task.add_done_callback(self._visits.pop)
        return task

    async def close(self) -> None:
        for entry in self._visits.values():
            entry.end(STOPPING)
        await asyncio.gather(*self._visits, return_exceptions=True)
