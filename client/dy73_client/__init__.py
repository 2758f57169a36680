"""The DY-73 client. `Player` is the API for bots and tests."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dy73.refusal import Refused
    from dy73_client.api.player import Player
    from dy73_client.api.view import View

__all__ = ["Player", "Refused", "View"]


def __getattr__(name: str) -> object:
    # `dy73 roll` imports this package too, and ZeroMQ would make its start too slow.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from dy73_client.api import player

    return getattr(player, name)
