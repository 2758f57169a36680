"""The screens that all games share, with every seat of the largest table taken."""

import random
from contextlib import closing
from dataclasses import replace
from functools import partial

from dy73_client import Player
from dy73_client.ui.games.catalogue import GAMES
from dy73_client.ui.screens.lobby import LobbyScreen
from dy73_client.ui.screens.party.party_room import PartyRoom
from dy73_client.ui.screens.party.party_screen import PartyScreen
from dy73_client.ui.screens.party.vote import VotePicker
from dy73_client.ui.screens.replays import ReplayList, ReplayScreen
from dy73_client.ui.table.live import LiveTable
from dy73_client.ui.table.room import Room
from dy73_client.ui.table.waiting_room import WaitingRoom
from tests.harness import play_in_party

# Of the games with the most seats, the one with the longest title.
GAME = max(GAMES.values(), key=lambda game: (game.outline.seats[1], len(game.title)))
SEATS = GAME.outline.seats[1]


def crowd_of(names):
    """Enough names to fill every other seat. Each begins as one of `names` does."""
    names = [name for name in names if name]
    numbered = [f"{name[:-2] or name} {n}" for n in range(2, SEATS) for name in names]
    return [*names, *numbered][: SEATS - 1]


def screens(session, others):
    player, guests = session.player, crowd_of(others)
    player.open(GAME.outline.name)
    for seated, guest in enumerate(guests, 1):
        if seated in (1, SEATS - 1):
            yield f"crowd waiting with {seated}", WaitingRoom(Room(session), GAME, player.view)
        player.add_guest(guest)
    session.lobby = player.lobby()
    yield "crowd lobby", LobbyScreen(session)
    player.leave()
    session.lobby = player.lobby()

    player.join_party()
    votes = VotePicker(session)
    votes.follow_proposal(player.party())
    votes.index = list(GAMES).index(GAME.outline.name)
    yield "crowd yet to come", PartyScreen(session, player.party(), votes, has_menu=False)
    over = _play_in_a_full_party(player, guests)
    player.party()  # so that it has heard of the points
    over = replace(over, mine=over.mine[:1])
    yield "crowd result", LiveTable(PartyRoom(session), GAME, over)
    level = {"winners": [], "placings": [1] * (SEATS - 1) + [SEATS], "outcomes": ["drew"] * SEATS}
    drawn = replace(over, _facts=over._facts | level)
    yield "crowd draw", LiveTable(Room(session), GAME, drawn)
    views = player.replay(over.table)
    yield "crowd replay", ReplayScreen(session.app, views[len(views) // 3 :])
    yield "crowd shelf", ReplayList(session.app, player.finished()[:1])


def _play_in_a_full_party(player, others):
    """It takes two devices, as there is a limit to the guests that one can bring."""
    chance = random.Random(1)
    with closing(Player(player.invite, others[0])) as friend:
        friend.join_party()
        for number, guest in enumerate(others[1:]):
            (player, friend)[number % 2].add_guest(guest)
        choose = partial(any_move, chance=chance)
        return play_in_party([player, friend], GAME.outline.name, choose=choose)


def any_move(view, chance):
    """A move for which nothing has to be typed, or else a word as its text."""
    action = chance.choice(view.actions)
    return f"{action} Cheese {chance.randrange(20)}" if action == "answer" else action
