"""A seeded server on loopback, where Ada plays through the real client and her rivals are bots."""

import os
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self
from unittest import mock

from bench.tape import SMALL, Size, TapedClient
from dy73_client import Player, View
from dy73_client.local.identity import Identity
from tests.harness import ServerProcess

NAME = "Ada"
RIVALS = ("Bo", "Cy", "Di")


class Stage:
    """A `Player` with Ada's token sets her table up, and the client then returns to her seat.

    So she is always in seat 0, and no game's set-up screens need be known here.
    """

    def __init__(self, seed: int = 1) -> None:
        self.players: list[Player] = []  # by seat
        self._seed = seed
        self._parts = ExitStack()

    def __enter__(self) -> Self:
        with ExitStack() as parts:
            self.folder = Path(parts.enter_context(tempfile.TemporaryDirectory()))
            arguments = "--seed", str(self._seed), "--no-advertise"
            self.server = parts.enter_context(ServerProcess(self.folder / "data", *arguments))
            self._parts = parts.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._parts.close()

    @property
    def view(self) -> View:
        """The table as the last rival sees it, or a watcher if there is no rival."""
        return self._onlooker.wait(bool)

    def connect(self, name: str, token: str | None = None) -> Player:
        return self._parts.enter_context(Player(self.server.invite, name, token))

    def open(self, game: str, rivals: int = 0, computers: int = 0, **options: Any) -> None:
        with mock.patch.dict(os.environ, DY73_HOME=str(self.folder / "home")):
            identity = Identity(NAME)
        identity.release()
        ada = self.connect(NAME, identity.token)
        table = ada.open(game, turn_seconds=0, **options)
        self.players = [ada, *map(self.connect, RIVALS[:rivals])]
        for rival in self.players[1:]:
            rival.join(table)
        for _ in range(computers):
            ada.add_computer()
        if rivals:
            self._onlooker = self.players[-1]
        else:
            self._onlooker = self.connect(RIVALS[0])
            self._onlooker.watch(table)

    def start(self) -> None:
        """Before the client comes, so that the opening moves can be made at once."""
        self.players[0].start()
        self._onlooker.wait(lambda view: view.started)

    def act(self, seat: int, action: str) -> None:
        player, step = self.players[seat], self.view.step
        player.wait(lambda view: view.step >= step)
        player.act(action)
        self._onlooker.wait(lambda view: view.step > step)

    def launch(self, size: Size = SMALL) -> TapedClient:
        """The client takes over from Ada's `Player`, if she has a table."""
        if self.players:
            self.players[0].close()
        arguments = "play", "--name", NAME, "--data", self.server.data
        client = TapedClient(*arguments, size=size, home=self.folder / "home")
        self._parts.callback(client.close)
        return client

    def launch_and_start(self, size: Size = SMALL) -> TapedClient:
        """For a game in real time, which the client must see from its beginning."""
        client = self.launch(size)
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
