"""Opens more ways to reach the server while it runs, and tells everyone the current invite."""

from collections.abc import Callable
from functools import partial
from typing import Protocol, TypeVar

from dy73.invite import DEFAULT_PORT, InviteError
from dy73.notices import NewBrowserLink, NewInvite, Reachability, WaysIn, best_route
from dy73.refusal import Refused
from dy73.requests import OpenBrowserDoor, OpenDoor, OpenNetwork, UseRelay
from dy73_server.errors import ServerError
from dy73_server.handlers.replies import Replies
from dy73_server.runtime.runtime import Runtime
from dy73_server.runtime.sessions import Session

T = TypeVar("T")
Opening = OpenNetwork | OpenDoor | OpenBrowserDoor | UseRelay


class Endpoints(Protocol):
    """The ways to reach the server. Opening one may be slow, and may raise `ServerError`."""

    @property
    def ways(self) -> Reachability: ...
    @property
    def on_the_network(self) -> bool: ...
    def open_network(self, port: int | None) -> None: ...
    def open_door(self) -> None: ...
    def open_web(self) -> None: ...
    def use_relay(self, relay: str | None) -> None: ...


class Invitations:
    def __init__(self, runtime: Runtime, replies: Replies, endpoints: Endpoints) -> None:
        self._router, self._sessions = runtime.router, runtime.sessions
        self._replies, self._endpoints = replies, endpoints
        self._ways = endpoints.ways  # as last announced
        self._network_port: int | None = None

    @property
    def invite(self) -> str:
        return best_route(self._ways)["invite"]

    @property
    def browser_link(self) -> str | None:
        return self._ways["browser"]

    def show(self, session: Session) -> None:
        """Tell a host all the ways in which friends can connect."""
        if session.host:
            self._router.post(session.peer, WaysIn(self._ways))

    def announce(self) -> None:
        """Tell everyone of a new invite or browser link, and the hosts of any other change."""
        before, invite, self._ways = self._ways, self.invite, self._endpoints.ways
        if self.browser_link != before["browser"]:
            self._router.post_to_all(self._sessions.by_peer, NewBrowserLink(self.browser_link))
        if self.invite != invite:
            self._router.post_to_all(self._sessions.by_peer, NewInvite(self.invite))
        if self._ways != before:
            for session in self._sessions.by_peer.values():
                self.show(session)

    def open(self, host: Session, number: int, request: Opening) -> None:
        check_host(host)
        work: Callable[[], None] = self._endpoints.open_door
        if isinstance(request, UseRelay):
            work = partial(self._endpoints.use_relay, request.relay)
        elif isinstance(request, OpenBrowserDoor):
            work = self._endpoints.open_web
        elif isinstance(request, OpenNetwork):
            if not (self._endpoints.on_the_network or self._network_port):
                self._network_port = _or_refuse(self._listen_everywhere)
            work = partial(self._endpoints.open_network, self._network_port)

        def opened(_: None) -> None:
            self.announce()
            self._replies.resume(host.player, number)

        self._replies.after_work(host, number, partial(_or_refuse, work), opened)

    def _listen_everywhere(self) -> int:
        try:
            return self._router.listen_also("*", DEFAULT_PORT)
        except ServerError:
            return self._router.listen_also("*", 0)


def check_host(session: Session) -> None:
    if not session.host:
        raise Refused("Only the host can do that.", "forbidden")


def _or_refuse(work: Callable[[], T]) -> T:
    try:
        return work()
    except InviteError as error:
        raise Refused(str(error), "malformed") from None
    except ServerError as error:
        raise Refused(str(error)) from None
