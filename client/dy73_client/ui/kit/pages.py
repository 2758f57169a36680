from dy73_client.ui.kit.dialogs import draw_dy73 as draw_dy73  # MOVED
from dy73_client.ui.kit.dialogs import draw_question as draw_question  # MOVED
from dy73_client.ui.kit.dialogs import draw_sheet as draw_sheet  # MOVED
