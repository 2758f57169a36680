"""The authoritative DY-73 server. `Server` runs one inside this process."""

from typing import TYPE_CHECKING

from dy73_server.errors import ServerError

__all__ = ["Server", "ServerError"]

if TYPE_CHECKING:
    from dy73_server.server import Server
else:

    def __getattr__(name: str) -> object:
        """Import `Server` on first use. That takes 0.2 s, which the child processes can save."""
        if name != "Server":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from dy73_server.server import Server

        return Server
