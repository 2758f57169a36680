"""What the ssh door and the browser door share.

A door is a child process that runs a client on the host's machine for each friend who comes in.
"""
