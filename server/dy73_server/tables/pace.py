"""At the party's table, nobody may run the game faster than the others can follow."""

from collections.abc import Sequence

from dy73.games.play import Play
from dy73.refusal import Refused
from dy73_server import limits
from dy73_server.tables.table import Table


def check_fair_in_the_party(table: Table, play: Play, action: str) -> None:
    """Refuse to do the clock's work by hand while the clock runs, or faster than it could."""
    if action != table.rules.outline.by_hand:
        return
    if play.game.tick_seconds is not None:
        raise Refused(
            f"In the party, nobody can {action} while the caller runs."
            " You can change its pace, or pause it."
        )
    if table.clock.now() - table.last_by_hand < limits.BY_HAND_SECONDS:
        raise Refused(
            f"The party allows one {action} every {limits.BY_HAND_SECONDS:g} seconds.",
            "too-fast",
        )


def offered_in_the_party(table: Table, play: Play, actions: Sequence[str]) -> Sequence[str]:
    """The actions without one that would be refused. The first can be sent again and again."""
    seconds, by_hand = play.game.tick_seconds, table.rules.outline.by_hand
    if seconds is None or by_hand not in actions:
        return actions
    # The pace that is set already changes nothing.
    return sorted((a for a in actions if a != by_hand), key=lambda a: a != f"auto {seconds:g}")
