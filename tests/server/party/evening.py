"""A server whose clocks stand still until they are moved, and the things that a party does."""

import contextlib
import sqlite3

import msgspec

from dy73_server import Server
from dy73_server.store.records import PartyRecord
from tests.harness import Time, begin, eventually, play_out

NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hy", "Ivy")
HOUR = 3600


class Evening:
    def __init__(self, data, connect):
        self.data, self._connect = data, connect
        self.clock, self.calendar = Time(), Time()
        self.calendar.now = 2e9
        self.players = []
        self._serve(port=0)

    def _serve(self, port):
        self.server = Server(
            self.data, 1, port=port, _monotonic=self.clock, _calendar=self.calendar
        )

    def connect(self, name, token=None, **more):
        """The same name is the same player, unless there is another token."""
        self.players.append(self._connect(self.server, name, token or name, **more))
        return self.players[-1]

    def host(self):
        return self.connect("Hal", host_key=self.server.host_key)

    def arrive(self, name, token=None):
        member = self.connect(name, token)
        member.join_party()
        return member

    def gather(self, count):
        return [self.arrive(name) for name in NAMES[:count]]

    @property
    def connected(self):
        return [player for player in self.players if not player.ended]

    def pass_time(self, seconds):
        self.clock.now += seconds
        self.calendar.now += seconds
        self.connected[0].players()  # alarms ring after the requests of their batch
        self.settle()

    def settle(self):
        """Whatever was sent before these answers has now arrived."""
        for player in self.connected:
            player.players()

    def restart(self, meanwhile=lambda: None):
        self.server.close()
        for player in self.connected:
            eventually(lambda player=player: not player.connected)
        meanwhile()
        self._serve(self.server.port)
        for player in self.connected:
            eventually(lambda player=player: player.connected)
        self.settle()

    def journal(self):
        return contextlib.closing(
            sqlite3.connect(self.data / "journal.sqlite3", isolation_level=None)
        )

    def record(self):
        with self.journal() as db:
            [(packed,)] = db.execute("SELECT record FROM party ORDER BY id DESC LIMIT 1")
        return msgspec.msgpack.decode(packed, type=PartyRecord)


def finish(players):
    """In Cheese Galaxy they play safe, which is quickest."""
    return play_out(*players, choose=lambda view: view.actions[-(view.game == "cheese-galaxy")])


def play(voters, game="high-die", **options):
    begin(voters, game, **options)
    return finish(voters)


def column(player, key):
    """One fact about each member, by name."""
    return {member["name"]: member[key] for member in player.party()["members"]}


def earned(view):
    """A point for every seat placed below."""
    places = zip(view.seats, view.placings, strict=True)
    return {name: sum(other > place for other in view.placings) for name, place in places}


def remarks(player):
    player.players()
    return [line.text for line in player.chat if line.name == "DY-73"]


def said(player):
    player.players()
    return [(line.name, line.text) for line in player.chat if line.name != "DY-73"]
