"""The screens of Cheese Mine, from real games with the fewest seats and the most."""

import time
from dataclasses import replace

from dy73.games.cheese_mine import CHEESE_MINE, CLIMB, DIG
from dy73_client.ui.games.catalogue import GAMES
from dy73_client.ui.games.cheese_mine.scene import Phase
from dy73_client.ui.screens.replays import ReplayScreen
from dy73_client.ui.table.live import LiveTable
from dy73_client.ui.table.room import Room

ENTRY = GAMES[CHEESE_MINE.name]
MOST_SEATS = CHEESE_MINE.seats[1]


def screens(session, others):
    """Yields each screen with a label. `others` are the guests' names, and None is DY-73."""
    pair = played(session.player, others[:1])
    yield "mine for 2 choosing", table_at(session, max(pair, key=_tension), mine=[0])
    yield "mine for 2 cave-in", table_during(session, pair, Phase.BURIED)
    yield "mine for 2 result", table_at(session, pair[-1], mine=[0])
    stem = next(filter(None, others))[:21]
    crowd = played(session.player, [*others, *(f"{stem} {n}" for n in range(MOST_SEATS))])
    tense = max(crowd, key=_tension)
    yield "mine for 12 at one keyboard", table_at(session, tense, mine=list(range(MOST_SEATS)))
    yield "mine for 12 after climbing out", table_at(session, tense, mine=[_first_out(tense)])
    yield "mine for 12 reveal", table_during(session, crowd, Phase.REVEAL)
    yield "mine for 12 haul", table_during(session, crowd, Phase.SHARING)
    yield "mine for 12 replay", ReplayScreen(session.app, crowd[crowd.index(tense) :])
    yield "mine for 12 result", table_at(session, crowd[-1], mine=[0])
    yield "mine rules", ENTRY.rules_page()


def played(player, others):
    """Every view of a game at one device, with all its secrets."""
    player.open(CHEESE_MINE.name)
    for name in others[: MOST_SEATS - 1]:
        player.add_guest(name) if name else player.add_computer()
    player.start()
    while not (view := player.wait(lambda view: view.over or view.actions)).over:
        seat = next(seat for seat in view.mine if view.seat_actions[seat])
        player.act(_choice(view.state, seat), seat=seat)
    views = list(player.replay(view.table))
    player.leave()
    return views


def _choice(state, seat):
    """Seats lose their nerve at different depths, but seat 0 never does in the third dive."""
    if (seat, state["dive"]) == (0, 3):
        return DIG
    return DIG if len(state["totals"]) <= (3 * seat + state["dive"]) % 4 else CLIMB


def _tension(view):
    """Highest deep in a late dive, once some have climbed out and some have chosen."""
    state = view.state
    if view.over or 0 not in state["inside"]:
        return -1
    thinned = len(state["inside"]) < len(view.seats)
    half_chosen = len(state["chosen"]) == len(state["inside"]) // 2
    return min(len(state["totals"]), 3) + state["dive"] + 9 * thinned + half_chosen


def _first_out(view):
    return next((seat for seat in range(len(view.seats)) if seat not in view.state["inside"]), 0)


def table_at(session, view, mine):
    table = LiveTable(Room(session), ENTRY, replace(view, mine=mine))
    session.views.clear()
    table.update(time.perf_counter())
    return table


def table_during(session, views, phase, progress=0.6):
    """A table whose animation has stopped in this phase, in the third dive or later."""
    late = next(index for index, view in enumerate(views) if view.state["dive"] == 3)
    table = table_at(session, views[late], mine=[0])
    playback, now = table._playback, time.perf_counter()
    for view in views[late + 1 :]:
        playback.add(replace(view, mine=[0]))
        while playback.busy:
            playback.update(now := now + 1, pace=1)
            scene = playback.board.scene
            split = phase is not Phase.REVEAL or scene.climbers
            if scene.phase is phase and scene.progress >= progress and split:
                return table
    raise AssertionError(f"The game never reached {phase}.")
