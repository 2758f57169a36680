from dy73_client.ui.session.client_session import PendingRecords as PendingRecords  # MOVED
