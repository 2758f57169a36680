"""Being reachable through a bore relay, with no port to forward.

The server imports only `client`. The rest runs in a sidecar, so that guests' bytes never wait for
a game, nor a game for them.
"""
