from dy73_server.store.database import startup_error as unusable  # MOVED  # noqa: F401
