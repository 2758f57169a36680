"""The ssh door: friends play with nothing installed.

The server imports only `door`. The rest runs in a sidecar, which alone loads asyncssh.
"""
