from dy73_client.ui.session.client_session import ClientSession as Visit  # MOVED  # noqa: F401
from dy73_client.ui.session.client_session import LaunchPlan as Plan  # MOVED  # noqa: F401
