"""The authoritative DY-73 server. `Server` runs one inside this process."""

from dy73_server.errors import ServerError
from dy73_server.server import Server

__all__ = ["Server", "ServerError"]
