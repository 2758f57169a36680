"""Watches the connection behind every screen, and tells the player what they need to know."""

import contextlib
from functools import partial

from dy73.invite import parse_invite
from dy73.notices import Reachability, best_route
from dy73.refusal import Refused
from dy73.text import lookalike_key
from dy73_client.local.known import remember
from dy73_client.local.server import LocalServer
from dy73_client.ui.kit.hints import Hint
from dy73_client.ui.kit.keys import CTRL_N, CTRL_Y
from dy73_client.ui.kit.text import shorten
from dy73_client.ui.session.client_session import ClientSession, is_local
from dy73_client.ui.session.invitation.relay import relay_news
from dy73_client.ui.session.night_watch import NightWatch

BANNER_AFTER_SECONDS = 0.4  # a shorter break in the connection is not worth a banner
EXPLAIN_AFTER_SECONDS = 8.0
RESTART_EVERY_SECONDS = 1.0
STOPPED = "The host has stopped the server. If they return, so will you."
SEAT_KEPT = "Your seat is kept."
SEAT_ANSWERS = [Hint("Ctrl-Y", "give seat"), Hint("Ctrl-N", "refuse")]
NOBODY_TO_ASK = "You get your seat once the host, or a player at this table, is here to agree."


class ConnectionMonitor:
    """`update` is the app's background task for as long as the session lasts."""

    def __init__(self, session: ClientSession) -> None:
        self._session = session
        self._app = session.app
        self._player = session.player
        self._night = NightWatch(session)
        self._down_since: float | None = None
        self._restart_due = 0.0
        # What the last update saw, so that each change is acted on once.
        self._name: str | None = None
        self._ways_in: Reachability | None = None
        self._invite_and_host: tuple[str, str | None] | None = None

    def update(self, now: float) -> float | None:
        if ended := self._player.ended:
            raise ended
        self._session.save_last_record()
        view = self._player.view
        for failure in self._session.plan.records.failures(view.table if view else None):
            self._app.notify(failure)
        self._app.hotkeys, self._app.hotkey_hints = {}, []
        if not self._player.connected:
            self._handle_outage(now)
            return now + BANNER_AFTER_SECONDS
        self._down_since = None
        old, new = self._ways_in, self._player.ways_in
        self._ways_in = new
        if new and new is not old and (news := relay_news(old, new)):
            self._app.notify(news)
        if link := self._player.browser_link:
            self._session.plan.on_browser_link(link)
        self._night.update()
        self._remember_server()
        self._report_name()
        self._show_seat_request()
        return None

    def _handle_outage(self, now: float) -> None:
        server = self._session.plan.server
        self._down_since = self._down_since or now
        seconds = now - self._down_since
        if seconds >= BANNER_AFTER_SECONDS:
            self._app.banner = self._outage_banner(lasting=seconds > EXPLAIN_AFTER_SECONDS)
        if server and now >= self._restart_due:
            self._restart_due = now + RESTART_EVERY_SECONDS
            self._app.start(partial(self._restart, server), in_order=False)

    def _outage_banner(self, lasting: bool) -> str:
        how_to_quit = "" if self._session.by_browser or self._app.look.touch else " Ctrl-C quits."
        if self._player.stopped_by_host:
            return STOPPED + how_to_quit
        if not lasting:
            return f"Reconnecting… {SEAT_KEPT}{how_to_quit}"
        return f"Reconnecting… {self._session.explain_outage(self._player.trouble)}"

    def _restart(self, server: LocalServer) -> None:
        """Start our own server again. After a crash, also reopen what the host had opened."""
        player = self._player
        ways_in, link, crashed = player.ways_in, player.browser_link, not player.stopped_by_host
        if not (server.restart_if_stopped() and ways_in and crashed):
            return
        for was_open, reopen in (
            (not is_local(ways_in["direct"]["invite"]), player.open_network),
            (best_route(ways_in)["ssh"], player.open_door),
            (link, player.open_browser_door),
            (ways_in["relay"], partial(player.use_relay, ways_in["relay"])),
        ):
            with contextlib.suppress(Refused, ConnectionError):
                if was_open:
                    reopen()

    def _remember_server(self) -> None:
        """Save the invite and the host's name, so that `dy73 join` can offer this server again."""
        session, invite = self._session, self._player.joined_with
        host = next((each["name"] for each in session.lobby["players"] if each["host"]), None)
        if session.plan.server or session.plan.door or (invite, host) == self._invite_and_host:
            return
        self._invite_and_host = invite, host
        self._app.start(partial(remember, parse_invite(invite), host, session.requested_name))

    def _report_name(self) -> None:
        """Tell the player if the server has added a number to their name."""
        before, name, requested = self._name, self._player.name, self._session.requested_name
        self._name = name
        if before is None:
            if name.endswith(")") and lookalike_key(name) != lookalike_key(requested):
                self._app.notify(f"The name {requested} is taken here, so you are {name}.")
        elif name != before:
            self._app.notify(f"{before} is back on another device, so you are {name} now.")

    def _show_seat_request(self) -> None:
        """Set the banner for someone who wants their seat from another device, or clear it."""
        app, player, requests = self._app, self._player, self._player.seat_requests
        if askers := [each["name"] for each in requests if player.name in each["deciders"]]:
            question = f"{shorten(askers[0], 15)} asks for their seat from another device."
            app.banner = question if app.look.touch else f"{question} Ctrl-Y yes, Ctrl-N no"
            app.hotkey_hints = SEAT_ANSWERS
            # No game uses these keys. The reply is not awaited, so a game of Snake is not held up.
            app.hotkeys = {
                CTRL_Y: partial(app.start, partial(player.give_seat, askers[0])),
                CTRL_N: partial(app.start, partial(player.give_seat, askers[0], agreed=False)),
            }
        elif not requests:
            app.banner = ""
        elif deciders := requests[0]["deciders"]:
            app.banner = f"Waiting for {shorten(' or '.join(deciders), 36)} to give you your seat."
        else:
            app.banner = NOBODY_TO_ASK
