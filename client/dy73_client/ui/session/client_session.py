"""The screens' connection to a server: the player, the views that have arrived, and requests."""

import contextlib
import os
import threading
from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from dy73.invite import parse_invite
from dy73.local.home import data_home
from dy73.notices import LobbyListing, Route
from dy73.party import PartyListing
from dy73.refusal import Refused
from dy73.requests import Claim
from dy73.text import COMPUTER_NAME
from dy73_client.api.view import View
from dy73_client.local.cards_seen import CardsSeen
from dy73_client.local.server import LocalServer
from dy73_client.ui.kit.app import App, Job
from dy73_client.ui.kit.widgets import LineEditor
from dy73_client.ui.session.chat_times import ChatTimes
from dy73_client.ui.session.voice import PartyVoice

RecordJob = Job[str | None]  # its result is the record's path
T = TypeVar("T")
MAX_QUEUED_VIEWS = 500  # beyond this, the oldest are never shown
LOBBY_REFRESH_SECONDS = 0.2
MAX_COUNTDOWN_SECONDS = 3599.0
RECORD_WAIT_SECONDS = 1.0  # how long quitting stays connected to fetch a record's missing steps
NO_ANSWER = "The host's server is not answering."
LOCAL_HOSTS = ("127.0.0.1", "::1", "localhost")


@dataclass
class PendingRecords:
    """The records of finished games that other threads are writing."""

    tables: dict[RecordJob, int] = field(default_factory=dict)

    def failures(self, table_on_screen: int | None = None) -> list[str]:
        """Return each new failure's message. The table on screen reports its own, so skip it."""
        ended = {job: self.tables.pop(job) for job in list(self.tables) if job.done}
        messages = [failure_message(job) for job in ended if ended[job] != table_on_screen]
        return [message for message in messages if message]

    def wait(self, seconds: float | None) -> bool:
        """Wait for the writing to end, and return whether it has."""
        return all(job.ended.wait(seconds) for job in self.tables)


def records_folder() -> str:
    return os.path.join(data_home(), "records")


def failure_message(job: RecordJob) -> str:
    """Return why the record could not be written, or "" if it has not failed."""
    try:
        if job.done:
            job.result()
    except (OSError, Refused) as problem:
        cause = getattr(problem, "strerror", None) or str(problem)
        return f"The record was not kept: {cause.removesuffix('.')}."
    return ""


@dataclass
class LaunchPlan:
    """What the command line asked for, and what the command must finish before it exits."""

    name: str | None
    game: str | None
    # The door that a guest came by. They are on the host's machine, so no record is saved for them.
    door: Literal["ssh", "browser"] | None = None
    invite: str | None = None
    server: LocalServer | None = None
    records: PendingRecords = field(default_factory=PendingRecords)
    on_browser_link: Callable[[str], None] = lambda link: None  # told the door's current link
    qr_code_seen: bool = False
    disconnect: Callable[[], None] = lambda: None  # keeps the seat; any thread may call it
    night: list[str] = field(default_factory=list)  # tonight's party, printed before `farewell`
    farewell: str = ""  # DY-73's goodbye, printed after the terminal is restored


class ClientSession:
    """One player's connection, with the state that outlives any one screen."""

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
        """Connect to the server. This blocks, and may take seconds."""
        # Imported here, while the intro plays: ZeroMQ would delay the first screen by about 35 ms.
        from dy73_client.api.player import Player

        self.app = app
        self.plan = plan
        self.is_host = host_key is not None
        self.requested_name = name
        self.changed_device = claim == "yes"
        self.views: deque[View | None] = deque(maxlen=MAX_QUEUED_VIEWS)  # waiting to be shown
        self.lobby = LobbyListing(tables=[], players=[])
        # Shared by all screens, so that typing does not turn into moves when a game starts.
        self.chat_draft: LineEditor | None = None
        self.chat_times = ChatTimes()
        self.party_voices: defaultdict[int, PartyVoice] = defaultdict(PartyVoice)  # by leg
        self.has_arrived = False  # in the party, and so is past being told about last time
        self.cards_seen = CardsSeen()
        self.copied_route: Route | None = None  # the last one that was copied for friends
        self.record_jobs: dict[int, RecordJob] = {}  # by table
        self._latest_view: View | None = None
        self._views_lock = threading.Lock()
        self._party: PartyListing | None = None
        self._party_arrived_at = 0.0
        self._lobby_job: Job[LobbyListing] | None = None
        self._lobby_changes: int | None = None  # the player's count of them at the last fetch
        self._lobby_due = 0.0
        self.player = Player(
            invite,
            name,
            token,
            host_key=host_key,
            records=None if plan.door else records_folder(),
            on_news=self._queue_view,
            claim=claim,
        )
        plan.disconnect = self.player.close
        self.chat_times.follow(self.player)

    @property
    def by_browser(self) -> bool:
        """Whether this player came by the browser door, and so must never be shown the invite."""
        return self.plan.door == "browser"

    @property
    def is_private(self) -> bool:
        """Whether only this machine can reach the server."""
        relayed = self.player.ways_in and self.player.ways_in["relayed"]
        return self.is_host and not relayed and is_local(self.player.invite)

    @property
    def open_to_friends(self) -> bool:
        """False if the server was started for solo play and nobody has been invited yet."""
        return not self.is_private or bool(self.plan.server and self.plan.server.hosting)

    def fetch(self, request: Callable[[], T]) -> T | None:
        """Make a request and return its result. If it fails, show why and return None."""
        if not self.player.connected:
            self.app.notify("Not connected just now. Try again in a moment.")
            return None
        # Outside the `try`, so that an error raised by a screen is not taken for a refusal.
        job = self.app.wait(self.app.start(request))
        try:
            return job.result()
        except Refused as refusal:
            self.app.notify(str(refusal))
        except ConnectionError as problem:
            self.app.notify(self.explain_outage(str(problem)))
        return None

    def explain_outage(self, trouble: str) -> str:
        """Return `trouble`, but not to a browser guest: it may name the invite's address."""
        return NO_ANSWER if self.by_browser else trouble

    def attempt(self, request: Callable[[], object]) -> bool:
        """Like `fetch`, but return only whether the request succeeded."""
        return self.fetch(lambda: [request()]) is not None

    def skip_to_latest_view(self) -> None:
        with self._views_lock:
            self.views.clear()
            self.views.append(self._latest_view)

    def refresh_lobby(self, now: float) -> float | None:
        """Fetch `lobby` again if it has changed. A screen calls this from its `update`."""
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
        self._lobby_changes, self._lobby_due = changes, now + LOBBY_REFRESH_SECONDS
        self._lobby_job = self.app.start(self.player.lobby)
        return None

    def seconds_to_start(self, now: float) -> float | None:
        """Return the time left before the party's next game, or None if there is no countdown."""
        party = self.player.party_news
        if party is not self._party:
            self._party, self._party_arrived_at = party, now
        if not party or party["seconds"] is None or not self.player.connected:
            return None
        return min(max(self._party_arrived_at + party["seconds"] - now, 0), MAX_COUNTDOWN_SECONDS)

    def save_last_record(self) -> None:
        """Start writing the last finished game's record, unless that has been started already."""
        game = self.player.last_game
        if game and (table := game.view.table) not in self.record_jobs and not self.plan.door:
            job = self.record_jobs[table] = self.app.start(game.save_record, in_order=False)
            self.plan.records.tables[job] = table

    def close(self) -> None:
        """Leave and disconnect. The seat is kept if a game or its record is unfinished."""
        self.save_last_record()
        self.app.hotkeys, self.app.hotkey_hints = {}, []
        written, view = self.plan.records.wait(RECORD_WAIT_SECONDS), self.player.view
        playing = view and view.mine and not view.over
        if written and self.player.connected and not playing:
            with contextlib.suppress(Refused, ConnectionError):
                self._leave_party_and_table()
        self.player.close()

    def say_goodbye_to_party(self) -> None:
        """Leave the party before quitting, and keep DY-73's goodbye to print at the very end."""
        player, earlier = self.player, self.player.chat
        player.leave_party()
        new_lines = [line for line in player.chat if line not in earlier]
        if goodbye := [line.text for line in new_lines if line.name == COMPUTER_NAME]:
            self.plan.farewell = f"{COMPUTER_NAME}: {goodbye[0]}"

    def _leave_party_and_table(self) -> None:
        if self.player.party_news:
            self.say_goodbye_to_party()
        if self.player.view:
            self.player.leave()

    def _queue_view(self, view: View | None) -> None:
        """Called on the player's thread whenever the server sends anything."""
        with self._views_lock:
            if view is not self._latest_view:
                self._latest_view = view
                self.views.append(view)
        self.chat_times.note_arrivals()
        self.app.device.wake()


def is_local(invite: str) -> bool:
    return parse_invite(invite).host in LOCAL_HOSTS
