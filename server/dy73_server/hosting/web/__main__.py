"""The door's child process. It prints one line, which gives its port or says why it failed."""

import asyncio
import logging

from dy73.text import plain
from dy73_server.errors import ServerError
from dy73_server.hosting.child_process import log_to_stderr
from dy73_server.hosting.web.service import serve

log_to_stderr()
logging.getLogger("aiohttp").setLevel(logging.CRITICAL)  # it quotes bad requests, secrets and all
try:
    asyncio.run(serve())
except ServerError as error:
    print(plain(str(error)))
