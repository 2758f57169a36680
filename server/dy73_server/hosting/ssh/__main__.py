"""The door's child process. It prints one line, which says that it is ready or why it failed."""

import asyncio
import logging

from dy73.text import plain
from dy73_server.errors import ServerError
from dy73_server.hosting.child_process import log_to_stderr
from dy73_server.hosting.ssh import MISSING_EXTRA

log_to_stderr()
logging.getLogger("asyncssh").setLevel(logging.ERROR)  # it logs user names, which are codes here
try:
    from dy73_server.hosting.ssh.service import serve
except ImportError:  # asyncssh is optional
    print(MISSING_EXTRA)
else:
    try:
        asyncio.run(serve())
    except ServerError as error:
        print(plain(str(error)))
