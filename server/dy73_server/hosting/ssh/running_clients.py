"""The ssh users' running clients. A key has only one, so a returning user gets their seat back."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from dy73_server.hosting.ssh.user_environment import Homes

ELSEWHERE = "You have come in from somewhere else with the same ssh key."
STOPPING = "The host has stopped the server."


class _Client(NamedTuple):
    key: bytes | None
    end: Callable[[str], None]


class RunningClients:
    def __init__(self, homes: Homes) -> None:
        self.homes = homes
        self._running: dict[asyncio.Task[None], _Client] = {}

    def start(
        self, key: bytes | None, play: Callable[[], Awaitable[None]], end: Callable[[str], None]
    ) -> asyncio.Task[None]:
        """Run `play` once any earlier client with the same key has been ended.

        There may be one if a connection dropped unnoticed. `end` stops this client, with a message.
        """
        earlier = [task for task, entry in self._running.items() if key and entry.key == key]
        for task in earlier:
            self._running[task].end(ELSEWHERE)

        async def take_over() -> None:
            await asyncio.gather(*earlier, return_exceptions=True)
            await play()

        task = asyncio.create_task(take_over())
        self._running[task] = _Client(key, end)
        task.add_done_callback(self._running.pop)
        return task

    async def close(self) -> None:
        for entry in self._running.values():
            entry.end(STOPPING)
        await asyncio.gather(*self._running, return_exceptions=True)
