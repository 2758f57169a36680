"""The ssh door, which lets friends play with nothing installed.

The server imports only `door`. The rest runs in a child process, and only that loads asyncssh.
"""
