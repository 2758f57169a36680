"""One visit to a server, as the screens see it: the player, its news, and its troubles."""

import contextlib
import threading
from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from dy73.invite import parse_invite
from dy73.notices import LobbyListing, Route, Ways
from dy73.party import PartyListing
from dy73.refusal import Refused
from dy73.requests import Claim
from dy73.text import COMPUTER_NAME, appearance
from dy73_client.local.known import remember
from dy73_client.local.server import LocalServer
from dy73_client.ui.kit.app import App, Job
from dy73_client.ui.kit.editor import LineEditor
from dy73_client.ui.session.records import Records, records_folder
from dy73_client.ui.session.seat_requests import seat_question
from dy73_client.ui.session.voice import PartyVoice
from dy73_client.ui.session.ways import is_local, relay_news, reopen

if TYPE_CHECKING:
    from dy73_client.api.view import View

T = TypeVar("T")
MOST_VIEWS = 500  # waiting to be shown; beyond that the oldest are skipped
LOBBY_SECONDS = 0.2  # between two fetches
GRACE_SECONDS = 0.4  # a shorter break is not worth a banner
RETRY_SECONDS = 1.0
EXPLAIN_SECONDS = 8.0
LONGEST_COUNTDOWN = 3599.0
RECORD_SECONDS = 1.0  # that quitting stays connected for a record's missing steps
STOPPED = "The host has stopped the server. If they return, so will you. Ctrl-C quits."


@dataclass
class LaunchPlan:
    """What the command line asked for, and what must be seen to before the command ends."""

    name: str | None
    game: str | None
    ssh_user: bool  # so this machine is not theirs
    invite: str | None = None
    server: LocalServer | None = None
    records: Records = field(default_factory=Records)
    farewell: str = ""  # DY-73's, for when the screen has been put back


class ClientSession:
    def __init__(
        self,
        app: App,
        plan: LaunchPlan,
        invite: str,
        host_key: str | None,
        name: str,
        token: str,
        claim: Claim = "assume",
    ) -> None:
        """Connects, which may take seconds."""
        from dy73_client.api.player import Player  # ZeroMQ and msgspec load while the intro plays

        self.app = app
        self.plan = plan
        self.host = host_key is not None
        self.views: deque[View | None] = deque(maxlen=MOST_VIEWS)
        self.lobby = LobbyListing(tables=[], players=[])
        # Here, not in a screen: when a game starts under it, the typing must not become moves.
        self.draft: LineEditor | None = None
        self.party_voices: defaultdict[int, PartyVoice] = defaultdict(PartyVoice)  # by leg
        self._latest: View | None = None
        self._party: tuple[PartyListing | None, float] = None, 0.0  # with when it was heard
        self._views_lock = threading.Lock()
        self._lobby_job: Job[LobbyListing] | None = None
        self._lobby_changes: int | None = None  # as counted when it was last fetched
        self._lobby_due = 0.0
        self._down_since: float | None = None
        self._revive_due = 0.0
        self.copied: Route | None = None  # for friends, most lately
        self.changed_device = claim == "yes"
        self._name = name
        self.recordings: dict[int, Job[str | None]] = {}  # by table
        self._remembered: tuple[str, str | None] | None = None  # the invite, and the host's name
        self._ways: Ways | None = None  # as the host last heard of them
        records = None if plan.ssh_user else records_folder()
        self.player = Player(
            invite, name, token, host_key=host_key, records=records, on_news=self._hear, claim=claim
        )
        self._called: str | None = None  # the name that the player last knew they had

    @property
    def private(self) -> bool:
        """Whether only this machine can reach the server."""
        relayed = (ways := self.player.ways_in) and ways["relayed"]
        return self.host and not relayed and is_local(self.player.invite)

    def seconds_to_start(self, now: float) -> float | None:
        """Until the party's vote carries, while that is being counted down."""
        party = self.player.party_news
        if party is not self._party[0]:
            self._party = party, now
        if not party or party["seconds"] is None or not self.player.connected:
            return None
        return min(max(self._party[1] + party["seconds"] - now, 0), LONGEST_COUNTDOWN)

    def fetch(self, request: Callable[[], T]) -> T | None:
        """Make a request. If it fails, the screen says why, and this returns None."""
        if not self.player.connected:
            self.app.notify("Not connected just now. Try again in a moment.")
            return None
        # Outside the `try`, as what a screen raises meanwhile is no refusal.
        job = self.app.wait(self.app.start(request))
        try:
            return job.result()
        except (Refused, ConnectionError) as problem:
            self.app.notify(str(problem))
            return None

    def attempt(self, request: Callable[[], object]) -> bool:
        """As `fetch`, for a request with no result. Returns whether it was done."""
        return self.fetch(lambda: [request()]) is not None

    def catch_up(self) -> None:
        """Forget the views that no screen was there to show."""
        with self._views_lock:
            self.views.clear()
            self.views.append(self._latest)

    def follow_lobby(self, now: float) -> float | None:
        """Keep `lobby` fresh, for as long as a screen calls this from its `update`."""
        if self._lobby_job:
            if not self._lobby_job.done:
                return None
            job, self._lobby_job = self._lobby_job, None
            with contextlib.suppress(Refused, ConnectionError):
                self.lobby = job.result()
        changes = self.player.lobby_changes
        if changes == self._lobby_changes or not self.player.connected:
            return None
        if now < self._lobby_due:
            return self._lobby_due
        self._lobby_changes, self._lobby_due = changes, now + LOBBY_SECONDS
        self._lobby_job = self.app.start(self.player.lobby)
        return None

    def keep_up(self, now: float) -> float | None:
        """Say so while the connection is down, and bring a server of our own back to life."""
        if ended := self.player.ended:
            raise ended
        self.keep_record()
        self.app.hotkeys = {}
        for trouble in self.plan.records.failures(view.table if (view := self._latest) else None):
            self.app.notify(trouble)
        if self.player.connected:
            self._tell_of_the_relay()
            self._remember()
            self._tell_of_a_new_name()
            self._down_since = None
            self.app.banner, answers = seat_question(self.player)
            self.app.hotkeys = {key: partial(self._answer, how) for key, how in answers.items()}
            return None
        down = now - (self._down_since or now)
        self._down_since = self._down_since or now
        if down >= GRACE_SECONDS:
            why = (
                self.player.trouble
                if down > EXPLAIN_SECONDS
                else "Your seat is kept. Ctrl-C quits."
            )
            self.app.banner = STOPPED if self.player.stopped_by_host else f"Reconnecting… {why}"
        if self.plan.server and now >= self._revive_due:
            self._revive_due = now + RETRY_SECONDS
            self.app.start(partial(self._revive, self.plan.server), in_order=False)
        return now + GRACE_SECONDS

    def keep_record(self) -> None:
        """Have the last game's record written, once, whether or not its result is ever shown."""
        game = self.player.last_game
        if game and (table := game.view.table) not in self.recordings and not self.plan.ssh_user:
            self.recordings[table] = self.app.start(game.save_record, in_order=False)
            self.plan.records.follow(self.recordings[table], table)

    def _answer(self, request: Callable[[], None]) -> None:
        """Without waiting, as a snake cannot. If someone else answered first, nothing is lost."""
        self.app.start(request)

    def _tell_of_a_new_name(self) -> None:
        before, name = self._called, self.player.name
        self._called = name
        if before is None:  # they have just arrived
            has_suffix = name.endswith(")")
            if has_suffix and appearance(name) != appearance(self._name):
                self.app.notify(f"The name {self._name} is taken here, so you are {name}.")
        elif name != before:
            self.app.notify(f"{before} is back on another device, so you are {name} now.")

    def _tell_of_the_relay(self) -> None:
        old, ways = self._ways, self.player.ways_in
        self._ways = ways
        if ways and ways is not old and (news := relay_news(old, ways)):
            self.app.notify(news)

    def _remember(self) -> None:
        """So that `dy73 join` can offer this server again."""
        host = next((each["name"] for each in self.lobby["players"] if each["host"]), None)
        visited = self.player.joined_with, host
        if visited != self._remembered and not (self.plan.server or self.plan.ssh_user):
            self._remembered = visited
            self.app.start(partial(remember, parse_invite(visited[0]), host, self._name))

    def _revive(self, server: LocalServer) -> None:
        ways, killed = self.player.ways_in, not self.player.stopped_by_host
        if server.revive() and ways and killed:
            reopen(self.player, ways)

    def close(self) -> None:
        """A game in progress keeps its seat, and so does a result whose record is unfinished."""
        self.keep_record()
        self.app.hotkeys = {}
        written, view = self.plan.records.wait(RECORD_SECONDS), self.player.view
        if written and self.player.connected and not (view and view.mine and not view.over):
            with contextlib.suppress(Refused, ConnectionError):
                self._take_leave()
        self.player.close()

    def _take_leave(self) -> None:
        player = self.player
        if player.party_news:
            heard = player.chat
            player.leave_party()
            new = (line for line in player.chat if line not in heard)
            farewell = next((line.text for line in new if line.name == COMPUTER_NAME), "")
            self.plan.farewell = farewell and f"{COMPUTER_NAME}: {farewell}"
        if player.view:
            player.leave()

    def _hear(self, view: "View | None") -> None:
        with self._views_lock:
            if view is not self._latest:
                self._latest = view
                self.views.append(view)
        self.app.terminal.wake()
