from dy73_client.ui.screens.extras import HELP  # MOVED  # noqa: F401
