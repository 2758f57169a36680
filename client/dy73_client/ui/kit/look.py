from dy73_client.ui.kit.theme import Look as Look  # MOVED
from dy73_client.ui.kit.theme import distance as distance  # MOVED
from dy73_client.ui.kit.theme import rgb as rgb  # MOVED
from dy73_client.ui.kit.theme import terminal_colour as terminal_colour  # MOVED
from dy73_client.ui.kit.theme import tone as tone  # MOVED
