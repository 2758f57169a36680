"""The DY-73 client. `Player` is the API for bots and tests."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from dy73.refusal import Refused
    from dy73_client.api.player import Player
    from dy73_client.api.view import View

__all__ = ["Player", "Refused", "View"]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that `dy73 roll` does not pay for ZeroMQ.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from dy73_client.api import player

    return getattr(player, name)
