from dy73_client.ui.session.members import colour_of, game_of_leg, ping, style_of  # MOVED  # noqa
