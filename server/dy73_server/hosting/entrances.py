from dy73_server.hosting.endpoints import Endpoints as Entrances  # MOVED  # noqa: F401
