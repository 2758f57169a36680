"""How long a turn that everyone takes at once lasts, and whom it waits for."""

from collections import Counter
from math import inf

from dy73.games.game import Game
from dy73_server import limits
from dy73_server.tables.clock import Clock
from dy73_server.tables.seating import ON_PURPOSE, Seat


def usual_seconds(choice_seconds: float, seats: list[Seat], clock: Clock) -> float:
    """Return the length of a turn at a table that has set no timer of its own.

    Those who share a device choose one after another, so each of them needs the time. It starts
    once the screens have shown the last turn's outcome.
    """
    sharing = Counter(seat.player for seat in seats if not (seat.computer or seat.left))
    return choice_seconds * max(sharing.values(), default=1) + clock.seconds_until_shown()


def awaited_until(game: Game, seat: Seat, clock: Clock) -> float:
    """Return the time after which the turn no longer waits for a seat that has not chosen.

    Nobody waits for a player who is away, except for a moment in case they are reconnecting. After
    a restart everyone is reconnecting, so that moment is longer. A game with no timer always waits.
    """
    if seat.computer or seat.left:
        return -inf
    if seat.absence is None or game.choice_seconds is None:
        return inf
    if seat.absence.since == ON_PURPOSE:
        return -inf
    return max(seat.absence.since + limits.RETURN_SECONDS, clock.started + limits.GRACE_SECONDS)
