"""The party's Bingo, for a player who is sitting out on its last ball."""

from dataclasses import replace

from dy73.games.bingo.types import QUICK_BALLS
from dy73_client.ui.games.bingo.menu import BINGO, QUICK
from dy73_client.ui.table.live import LiveTable
from dy73_client.ui.table.room import Room


def screens(session, others):
    player = session.player
    player.open("bingo", **BINGO.party_options)
    for name in [name for name in others if name][:2]:
        player.add_guest(name)
    player.start()
    while len(player.wait(lambda view: view.actions).state["drawn"]) < QUICK_BALLS:
        player.act("draw")
    yield "quick bingo last ball", LiveTable(Room(session), QUICK, replace(player.view, mine=[0]))
    player.act("claim", seat=0)
    yield "quick bingo sitting out", LiveTable(Room(session), QUICK, replace(player.view, mine=[0]))
    yield "quick bingo rules", QUICK.rules_page()
    player.leave()
