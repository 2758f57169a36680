from dy73_client.ui.screens.voyage.scenery import SHIP, home_world, violet_sun  # MOVED  # noqa
