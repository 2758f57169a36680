"""The banner that asks whether someone on another device may have their seat."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from dy73_client.ui.kit.keys import CTRL_N, CTRL_Y
from dy73_client.ui.kit.text import shorten

if TYPE_CHECKING:
    from dy73_client.api.player import Player

NOBODY_TO_ASK = "You get your seat once the host, or a player at this table, is here to agree."


def seat_question(player: "Player") -> tuple[str, dict[str, Callable[[], None]]]:
    """What to show over any screen, and the keys that answer it. No game uses those keys."""
    requests = player.seat_requests
    for request in requests:
        if player.name in request["deciders"]:
            name = request["name"]
            question = f"{shorten(name, 15)} asks for their seat from another device."
            return f"{question} Ctrl-Y yes, Ctrl-N no", {
                CTRL_Y: partial(player.give_seat, name),
                CTRL_N: partial(player.give_seat, name, agreed=False),
            }
    if not requests:
        return "", {}
    if deciders := requests[0]["deciders"]:
        return f"Waiting for {shorten(' or '.join(deciders), 36)} to give you your seat.", {}
    return NOBODY_TO_ASK, {}
