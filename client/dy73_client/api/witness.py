from dy73_client.api.finished_game import FinishedGame as Witness  # MOVED  # noqa: F401
