"""A party game's result with all that it can have to say, and the boards with a crown on them."""

from dataclasses import replace

from dy73_client.ui.games.catalogue import GAMES
from dy73_client.ui.table.live import LiveTable
from dy73_client.ui.table.room import Room
from dy73_client.ui.table.scoreboard import party_scoreboard
from dy73_server.party.stops import STOPS
from tests.harness import play_in_party

LONGEST_ERRAND = max((stop.errand.text.format(240) for stop in STOPS), key=len)
REASONS = (["in the sun"], [], ["12 scrapped", "backed the winner"], ["counted ×3"])


class FixedRoom(Room):
    """A room with the party's scoreboard, for a listing that does not change."""

    def __init__(self, session, party):
        super().__init__(session)
        self.party = party

    def scoreboard(self, view):
        return party_scoreboard(self.party, view)


def crowned(view, seat, mine=(0,)):
    """The view as a game of the party's, in which this seat wears the crown."""
    colours = {name: number for number, name in enumerate(view.seats)}
    party = {"leg": 1, "game": 1, "colours": colours, "worth": 3, "crowned": view.seats[seat]}
    return replace(view, mine=list(mine), _facts=view._facts | {"party": party})


def eventful(party, over):
    """The listing, with reasons for the points, backers, and an errand that the game helped."""
    winner = over.seats[over.placings.index(1)]
    members = [
        member
        | {"gained": 12 - 2 * number, "reasons": REASONS[number % len(REASONS)]}
        | {"backs": None if member["name"] in over.seats else winner}
        for number, member in enumerate(party["members"])
    ]
    errand = {"text": LONGEST_ERRAND, "done": 150, "needed": 240, "gained": 104, "games": {}}
    return party | {"members": members, "errand": errand, "crowned": over.seats[1]}


def screens(session, others):
    player = session.player
    player.join_party()
    for name in filter(None, others):
        player.add_guest(name)
    for name, game in (("race", "cheese-galaxy"), ("bluff", "liars-dice")):
        over = play_in_party([player], game, choose=_safe_move)
        room, views = FixedRoom(session, eventful(player.party(), over)), player.replay(over.table)
        last = over.placings.index(max(over.placings))
        moments = {"result": (over, [last])}
        if name == "race":
            moments |= {"start": (views[0], [0]), "watched result": (over, [])}
        else:
            out = (view for view in views if not view.state["counts"][last])
            moments["out"] = next(view for view in out if len(view.state["bids"]) > 2), [last]
        for moment, (view, mine) in moments.items():
            yield f"party {name} {moment}", LiveTable(room, GAMES[game], crowned(view, 1, mine))


def _safe_move(view):
    """Never gamble. Raise by as little as possible, and call the fourth bid."""
    if len(view.state.get("bids", ())) > 3 and "call" in view.actions:
        return "call"
    return "pass" if "pass" in view.actions else view.actions[0]
