from dy73_client.ui.screens.voyage.pictures import SHIP, home_world, violet_sun  # MOVED  # noqa
