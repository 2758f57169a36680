"""A latecomer is invited to back a winner, and then follows their pick among other backers."""

import time
from contextlib import ExitStack, closing

from dy73_client import Player
from dy73_client.ui.games.catalogue import GAMES
from dy73_client.ui.screens.party.party_room import PartyRoom
from dy73_client.ui.table.live import LiveTable
from tests.client.ui.parties.crowd import GAME, crowd_of
from tests.harness import arrival, begin


def screens(session, others):
    names = [*crowd_of(others), "Zed"]
    with ExitStack() as stack:

        def joined(name):
            player = stack.enter_context(closing(Player(session.player.invite, name)))
            player.join_party()
            return player

        devices = [joined(name) for name in names[:2]]
        for number, guest in enumerate(names[2:]):
            devices[number % 2].add_guest(guest)
        seats = begin(devices, GAME.outline.name).seats
        table = watching(session)
        yield "backing offer", table
        for number, name in enumerate(names[:3]):
            joined(f"{name[:-2] or name} W").back(seats[number])
        session.player.back(seats[-1])
        devices[0].say("Well played!")
        session.player.say("Ha!")
        session.player.party()
        yield "backing backers", table


def watching(session):
    """Join the party during its game, and return the table's screen."""
    session.player.join_party()
    view = arrival(session.player)
    table = LiveTable(PartyRoom(session), GAMES[view.game].played_with(view.options), view)
    session.views.clear()
    table.update(time.perf_counter())
    return table
