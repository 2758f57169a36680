"""How the party's tables differ from others, and how they are described to the party."""

from collections.abc import Callable, Sequence
from math import inf

from dy73.games.game import Game
from dy73.refusal import Refused
from dy73_server import limits
from dy73_server.party.messages import GameStatus, SeatResult
from dy73_server.tables.house_rules import HouseRules
from dy73_server.tables.table import Table


class PartyHouseRules(HouseRules):
    """In the party, nobody may run a game faster than the others can follow."""

    stays_open_for_secrets = False

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._last_manual_tick = -inf  # when a player last did what the game's clock does

    def check(self, game: Game, action: str) -> None:
        if action == game.outline.manual_tick and game.tick_seconds is not None:
            raise Refused(
                f"In the party, nobody can {action} while the caller runs."
                " You can change its pace, or pause it."
            )
        wait = limits.BY_HAND_SECONDS
        if action == game.outline.manual_tick and self._now() - self._last_manual_tick < wait:
            raise Refused(f"The party allows one {action} every {wait:g} seconds.", "too-fast")
        game.check_secrecy(action, in_party=True)

    def note_action(self, game: Game, action: str) -> None:
        if action == game.outline.manual_tick:
            self._last_manual_tick = self._now()

    def offered(self, game: Game, actions: list[Sequence[str]]) -> list[Sequence[str]]:
        manual_tick = game.outline.manual_tick
        if manual_tick is None or game.tick_seconds is None:
            return actions
        # A simple bot sends the first action again and again, so that one must change nothing.
        same_pace = game.outline.set_pace.format(game.tick_seconds)
        return [
            sorted(
                (each for each in own if each != manual_tick), key=lambda each: each != same_pace
            )
            for own in actions
        ]


def status_of(table: Table) -> GameStatus:
    # A game in real time goes on ticking with nobody steering, so only people's moves count there.
    real_time = table.rules.outline.tick_seconds(table.options) is not None
    return GameStatus(
        table.id,
        table.rules.outline,
        progress=table.last_move if real_time or not table.play else table.play.length,
        turn_seconds=table.turn_seconds,
        running=table.clock.running,
        deserted_since=table.clock.deserted_since,
        has_free_seat=table.takes_new_players and table.seating.fits(),
    )


def results_of(table: Table) -> list[SeatResult]:
    """Return each seat's result. A player who left gets no feats, as DY-73 played for them."""
    if table.closed:
        return []
    feats = table.play.game.feats if table.play else {}
    return [
        SeatResult(
            seat.name,
            table.placings[number],
            won=table.outcomes[number] == "won",
            left=seat.leaver,
            feats={feat: n for (by, feat), n in feats.items() if by == number and not seat.leaver},
        )
        for number, seat in enumerate(table.seating.seats)
    ]
