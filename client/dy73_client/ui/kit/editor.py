from dy73_client.ui.kit.widgets import LineEditor as LineEditor  # MOVED
