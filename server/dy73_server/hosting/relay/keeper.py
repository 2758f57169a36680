from dy73_server.hosting.relay.client import TURNED_AWAY  # MOVED  # noqa: F401
