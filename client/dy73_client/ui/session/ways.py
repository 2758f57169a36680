"""Looking after the ways into the host's server: news of them, and opening them again."""

import contextlib
from functools import partial
from typing import TYPE_CHECKING

from dy73.invite import parse_invite
from dy73.notices import Ways, best_route
from dy73.refusal import Refused

if TYPE_CHECKING:
    from dy73_client.api.player import Player

KEEPING_ON = "Play goes on, and I keep trying."
MOVED = "The relay gave a new port, so what you sent is out of date. Press C for the new line."


def is_local(invite: str) -> bool:
    return parse_invite(invite).host in ("127.0.0.1", "::1", "localhost")


def relay_news(old: Ways | None, new: Ways) -> str | None:
    """What the host must be told, wherever they are."""
    was_down = old and old["trouble"]
    if new["trouble"]:
        return None if was_down else f"{new['trouble']} {KEEPING_ON}"
    if new["moves"] > (old["moves"] if old else 0):
        return MOVED
    if new["warning"] and new["warning"] != (old and old["warning"]):
        return new["warning"]
    return "The relay is answering. Friends can come in." if was_down and new["relayed"] else None


def reopen(player: "Player", ways: Ways) -> None:
    """A server that has been started again knows only its command line."""
    for wanted, request in (
        (not is_local(ways["direct"]["invite"]), player.open_network),
        (best_route(ways)["ssh"], player.open_door),
        (ways["relay"], partial(player.use_relay, ways["relay"])),
    ):
        with contextlib.suppress(Refused, ConnectionError):
            if wanted:
                request()
