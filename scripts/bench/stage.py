"""A seeded server on loopback, where Ada plays through the real client and her rivals are bots."""

import os
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self
from unittest import mock

from bench.tape import SMALL, Size, TapedClient
from dy73.local.running import read_running
from dy73_client import Player, View
from dy73_client.local.identity import Identity
from tests.harness import QUICK_BINGO_SERVER, ServerProcess
from tests.newcomer import ROOM

NAME = "Ada"
RIVALS = ("Bo", "Cy", "Di")


class Stage:
    """A server and its players, for putting the real client into any situation.

    A `Player` with Ada's token sets her table up, and the client then returns to her seat. So this
    class need not know any game's set-up screens. With an `address`, the screens show an invite
    that names that address, although everyone still connects on loopback.
    """

    def __init__(self, seed: int = 1, address: str | None = None, web: bool = False) -> None:
        self.people: dict[str, Player] = {}
        self._flags = ["--seed", str(seed), "--no-advertise"]
        self._flags += ["--address", address] if address else []
        self._flags += ["--web", "0"] if web else []
        self._parts = ExitStack()

    def __enter__(self) -> Self:
        with ExitStack() as parts:
            self.folder = Path(parts.enter_context(tempfile.TemporaryDirectory()))
            parts.enter_context(mock.patch.dict(os.environ, DY73_CARDS="off"))
            server = ServerProcess(self.folder / "data", *self._flags, program=QUICK_BINGO_SERVER)
            self.server = parts.enter_context(server)
            self._parts = parts.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._parts.close()

    @property
    def view(self) -> View:
        """The table as the last rival sees it, or a watcher if there is no rival."""
        return self._observer.wait(bool)

    @property
    def _observer(self) -> Player:
        return next(self.people[name] for name in reversed(RIVALS) if name in self.people)

    @property
    def link(self) -> str:
        """The browser door's link. Somebody must be connected."""
        link = next(iter(self.people.values())).browser_link
        assert link
        return link

    @property
    def seat(self) -> int:
        """Ada's seat, which is 0 except in the party."""
        return self.view.seats.index(NAME)

    def connect(self, name: str) -> Player:
        running = read_running(str(self.server.data))
        assert running
        token = self._adas_token() if name == NAME else None
        self.people[name] = self._parts.enter_context(Player(running.invite, name, token))
        return self.people[name]

    def _adas_token(self) -> str:
        with mock.patch.dict(os.environ, DY73_HOME=str(self.folder / "home")):
            identity = Identity(NAME)
        identity.release()
        return identity.token

    def open(self, game: str, rivals: int = 0, computers: int = 0, **options: Any) -> None:
        ada = self.connect(NAME)
        table = ada.open(game, turn_seconds=0, **options)
        for name in RIVALS[:rivals]:
            self.connect(name).join(table)
        for _ in range(computers):
            ada.add_computer()
        if not rivals:
            self.connect(RIVALS[0]).watch(table)

    def start(self) -> None:
        """Start the game before launching the client, so that the opening moves are quick."""
        self.people[NAME].start()
        self._observer.wait(lambda view: view.started)

    def act(self, seat: int, action: str) -> None:
        player, step = self.people[self.view.seats[seat]], self.view.step
        player.wait(lambda view: view.step >= step)
        player.act(action)
        self._observer.wait(lambda view: view.step > step)

    def launch(self, size: Size = SMALL, invite: str | None = None) -> TapedClient:
        """Run the real client as Ada, in place of her `Player`. With an invite, it joins."""
        if NAME in self.people:
            self.people.pop(NAME).close()
        arguments = ["join", invite] if invite else ["play", "--data", self.server.data]
        client = TapedClient(*arguments, "--name", NAME, size=size, home=self.folder / "home")
        self._parts.callback(client.close)
        return client

    def replace_with_bot(self, client: TapedClient) -> None:
        """Close the client, and connect a `Player` as Ada again."""
        client.close()
        self.connect(NAME)

    def launch_and_start(self, size: Size = SMALL, invite: str | None = None) -> TapedClient:
        """Launch the client and start from it, so that it sees a real-time game from the start."""
        client = self.launch(size, invite)
        client.choose("Start the game")
        client.listen_until(lambda: self.view.started)
        return client


def skip_intro(client: TapedClient) -> None:
    client.listen_until(lambda: client.tape.chunks)
    for _ in range(20):
        client.send(" ")
        client.listen(0.3)
        client.catch_up()
        if "Cheese Galaxy" in client.text:
            break
    client.see("Cheese Galaxy")


def enter_the_room(client: TapedClient) -> None:
    """Go from the intro, through the menu, to the party's room."""
    skip_intro(client)
    client.choose("The voyage")
    client.see(ROOM)
