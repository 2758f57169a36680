"""`Server`: a whole DY-73 server, on a thread of this process."""

import contextlib
import os
import sqlite3
import threading
from collections.abc import Callable
from typing import Self

from dy73.invite import Invite, parse_address
from dy73.local.running import Running
from dy73_server.hosting.addresses import LOOPBACK, listening_address, reachable
from dy73_server.loop import Loop
from dy73_server.runtime.router import EVERYWHERE, Router
from dy73_server.runtime.worker import Worker
from dy73_server.store.data_dir import DataDir
from dy73_server.store.journal import Journal
from dy73_server.store.schema import damaged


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
    ) -> None:
        bind = listening_address(bind)
        self._local_host = LOOPBACK if bind in EVERYWHERE else bind
        if address is not None:
            self._public_host, self._public_port = parse_address(address)
        else:
            self._public_host = next(iter(reachable(bind)), self._local_host)
            self._public_port = None
        self._attached = _attached
        self._on_new_invite: list[Callable[[], None]] = [self._leave_note]
        with contextlib.ExitStack() as parts:
            self._data = data = DataDir(os.fspath(data_dir))
            parts.callback(data.close)
            self._router = Router(bind, port, data.code)
            parts.callback(self._router.close)
            journal = parts.enter_context(contextlib.closing(Journal(data.journal)))
            errands = parts.enter_context(contextlib.closing(Worker()))
            try:
                loop = Loop(
                    *(data, journal, self._router, errands, seed),
                    *(lambda: self.invite, self._invite_replaced),
                )
            except sqlite3.Error as error:
                raise damaged(data.journal, str(error)) from None
            self._leave_note()
            self._thread = threading.Thread(target=loop.run, name="dy73-server", daemon=True)
            self._thread.start()
            parts.callback(self._thread.join)
            parts.callback(loop.stop)
            self._parts = parts.pop_all()

    @property
    def port(self) -> int:
        return self._router.port

    @property
    def invite(self) -> str:
        return str(Invite(self._public_host, self._public_port or self.port, self._data.code))

    @property
    def local_invite(self) -> str:
        """The invite that works from this machine, as a public address may not."""
        return str(Invite(self._local_host, self.port, self._data.code))

    @property
    def host_key(self) -> str:
        """Given to a `Player`, it unlocks the host's controls."""
        return self._data.host_key

    def close(self) -> None:
        self._parts.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _invite_replaced(self) -> None:
        for listener in self._on_new_invite:
            listener()

    def _leave_note(self) -> None:
        with contextlib.suppress(OSError):  # a full disk should not stop friends finishing a game
            Running(self.local_invite, self.host_key, self._attached).leave_in(self._data.path)
