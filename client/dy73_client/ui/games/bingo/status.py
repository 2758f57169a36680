from dy73_client.ui.games.bingo.board import StatusPage as Status  # MOVED  # noqa: F401
