"""Reaching the server through a bore relay, so that the host need not forward a port.

The server imports only `client`. The rest runs in a child process, so that forwarding a guest's
traffic and running the games never delay each other.
"""
