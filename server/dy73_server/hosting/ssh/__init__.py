"""The ssh door, which lets friends play with nothing installed.

The server imports only `door`. The rest runs in a child process, and only that loads asyncssh.
"""

import shlex
import sys

MISSING_EXTRA = (
    "The ssh door needs the extra dy73[ssh], which adds asyncssh."
    f" Install it with: {shlex.quote(sys.executable)} -m pip install asyncssh"
)
