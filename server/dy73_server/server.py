"""`Server`: a whole DY-73 server, on a thread of this process."""

import contextlib
import logging
import os
import threading
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import Self

from dy73.invite import parse_address
from dy73.local.running import RunningServer
from dy73.notices import best_route
from dy73_server.errors import ServerError
from dy73_server.hosting.addresses import LOOPBACK, listening_address
from dy73_server.hosting.endpoints import Endpoints
from dy73_server.loop import Loop
from dy73_server.runtime.router import Router
from dy73_server.runtime.runtime import Runtime
from dy73_server.runtime.timers import Timers
from dy73_server.runtime.worker import Worker
from dy73_server.store.data_dir import DataDir
from dy73_server.store.database import startup_error
from dy73_server.store.store import Store
from dy73_server.store.transaction import JournalError, Transaction

log = logging.getLogger("dy73")


class Server:
    """Serves from the moment it is made until `close()`, or the end of a `with` block.

    By default it listens on loopback, on a free port. `seed` makes the dice repeatable.
    `address` is the `HOST[:PORT]` that the invite names; without it, the invite names the one
    among those listened on that friends are likeliest to reach.
    Raises `ServerError` if the directory, its journal or the port cannot be used, and
    `InviteError` for an `address` that is not one.
    """

    def __init__(
        self,
        data_dir: str | os.PathLike[str],
        seed: int | None = None,
        *,
        bind: str = LOOPBACK,
        port: int = 0,
        address: str | None = None,
        _attached: bool = False,
        _on_new_invite: Callable[[], None] = lambda: None,
        _on_failure: Callable[[str], None] = log.error,
        _monotonic: Callable[[], float] = time.perf_counter,
        _calendar: Callable[[], float] = time.time,
    ) -> None:
        bind = listening_address(bind)
        if address is not None:
            parse_address(address)  # to fail before any file is made
        self._attached = _attached
        self._on_new_invite = _on_new_invite
        with contextlib.ExitStack() as parts:
            self._data = data = parts.enter_context(closing(DataDir(os.fspath(data_dir))))
            transaction = parts.enter_context(closing(Transaction(data.journal)))
            try:
                store = Store(data, transaction)
                data.make_invite(store.journal.server_secret())
                # The endpoints close after the socket, so that a relay still carries the goodbyes.
                last = parts.enter_context(contextlib.ExitStack())
                self._router = parts.enter_context(closing(Router(bind, port, data.code)))
                self.endpoints = Endpoints(data, bind, self.port, address, self._ways_changed)
                last.callback(self.endpoints.close)
                worker = parts.enter_context(closing(Worker()))
                runtime = Runtime(self._router, Timers(_monotonic, _calendar), worker)
                self._loop = Loop(runtime, store, self.endpoints, self._invite_replaced, seed)
            except JournalError as error:
                raise startup_error(data.journal, error.__cause__ or error) from None
            self._write_running_file()
            serve = partial(_serve, self._loop, _on_failure)
            thread = threading.Thread(target=serve, name="dy73-server", daemon=True)
            thread.start()
            parts.callback(thread.join)
            parts.callback(self._loop.stop)
            parts.callback(self.endpoints.close_doors)  # first, so the server sees their guests go
            self._parts = parts.pop_all()

    @property
    def port(self) -> int:
        return self._router.port

    @property
    def invite(self) -> str:
        return best_route(self.endpoints.ways)["invite"]

    @property
    def local_invite(self) -> str:
        """An invite that works from this machine, which one with a public address may not."""
        return self.endpoints.local_invite

    @property
    def host_key(self) -> str:
        """The key that gives a `Player` the host's controls."""
        return self._data.host_key

    def close(self) -> None:
        self._parts.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _invite_replaced(self) -> None:
        self._write_running_file()
        self.endpoints.refresh()

    def _ways_changed(self) -> None:
        self._loop.announce_invite()
        self._on_new_invite()

    def _write_running_file(self) -> None:
        """Write the file that tells clients on this machine how to reach this server."""
        with contextlib.suppress(OSError):  # a full disk should not stop friends finishing a game
            running = RunningServer(self.local_invite, self.host_key, self._attached)
            running.write_to(self._data.path)


def _serve(loop: Loop, on_failure: Callable[[str], None]) -> None:
    try:
        loop.run()
    except ServerError as error:
        on_failure(str(error))
    except Exception:
        log.exception("A fault in the loop")
        on_failure("The server stopped after a fault; its log says which.")
