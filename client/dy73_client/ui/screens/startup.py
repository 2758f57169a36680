"""Takes a player from the command line to the menu: the intro, a name and a connection."""

from functools import partial

from dy73.local.running import RunningServer, read_running
from dy73.refusal import Refused
from dy73.requests import Claim
from dy73_client.local.identity import Identity
from dy73_client.local.known import KnownServer
from dy73_client.ui.kit.app import App, Job, Quit
from dy73_client.ui.kit.dialogs import Busy, confirm
from dy73_client.ui.screens.find_server import ask_for_invite, find_invite
from dy73_client.ui.screens.intro import Intro
from dy73_client.ui.screens.settings import NameChanged
from dy73_client.ui.session import voice
from dy73_client.ui.session.client_session import ClientSession, LaunchPlan
from dy73_client.ui.session.monitor import ConnectionMonitor
from dy73_client.ui.session.names import NAME_CLASH, Welcome, ask_for_another_name, ask_if_same


class Startup:
    """Makes a session. While the intro plays, the server starts and a known player connects."""

    def __init__(self, app: App, plan: LaunchPlan) -> None:
        self.app = app
        self.plan = plan
        self.server: Job[RunningServer] | None = None
        self.identity: Identity | None = None
        self.connection: Job[ClientSession] | None = None
        self.name = ""
        self._command_line_name = plan.name
        self._typed_name = ""
        self._claim: Claim = "ask"
        self._rejoining: KnownServer | None = None

    def run(self) -> ClientSession:
        app, plan = self.app, self.plan
        app.background = self._raise_failures
        if plan.server:
            self.server = app.start(plan.server.start)
        must_find_server = not plan.server and not plan.invite
        if must_find_server:
            self._use_server(find_invite(app))
            app.background = lambda now: None
        saved_name = app.settings.name
        if name := plan.name or saved_name:
            identity = self._identity(name)
            if plan.name or identity.first:
                self.connect(name, identity)
            else:  # another terminal is already that player, so this is someone else
                identity.release()
        if not (plan.game or must_find_server or plan.door == "browser"):  # a phone goes right in
            self._play_intro(returning=bool(saved_name and self.name))
        if not self.name:
            self.connect(self._ask_name())
        while must_find_server:
            try:
                self.wait()
                break
            except ConnectionError as problem:
                if self._rejoining:
                    self._use_server(find_invite(app, str(problem), self._rejoining))
                else:
                    self._use_server(ask_for_invite(app, f"{problem}\n", plan.invite or ""))
                self.connect(plan.name or self._typed_name or saved_name or self._ask_name())
        session = self.wait()
        if not saved_name:
            app.settings.change("name", self.name)
        return session

    def _ask_name(self) -> str:
        if (name := self.app.show(Welcome(self.app))) is None:
            raise Quit
        self._typed_name = name
        return name

    def _use_server(self, found: str | KnownServer | None) -> None:
        """Set the invite. A known server is rejoined under the name used there, to keep seats."""
        if found is None:
            raise Quit
        known = self._rejoining = found if isinstance(found, KnownServer) else None
        self.plan.invite = str(known.invite if known else found)
        self.plan.name = self._command_line_name
        if known and not self.plan.name and known.name != self.app.settings.name:
            self.plan.name = known.name

    def connect(self, name: str, identity: Identity | None = None) -> None:
        if self.identity:
            self.identity.release()
        self.name, self.identity = name, identity or self._identity(name)
        self._start_connecting("ask")

    def wait(self) -> ClientSession:
        busy = Busy("Connecting", "One moment. I am finding the arcade…")
        while True:
            assert self.connection is not None
            try:
                return self.app.wait(self.connection, busy).result()
            except Refused as refusal:
                if refusal.code != NAME_CLASH:
                    raise
                self._resolve_name_clash(str(refusal))

    def _resolve_name_clash(self, question: str) -> None:
        """Ask who the player is. A "no" is sent too, as they may already be "Sam (2)" here."""
        if self._claim == "ask":
            if (same := ask_if_same(self.app, "Hello", question)) is None:
                self.connect(self._ask_name())
            else:
                self._start_connecting("yes" if same else "no")
        elif name := ask_for_another_name(self.app, "Hello", self.name):
            self._typed_name = name
            if self.plan.door:  # a guest's settings are for this server alone
                self.app.settings.change("name", name)
            self.connect(name)
        else:
            self._start_connecting("ask")

    def _start_connecting(self, claim: Claim) -> None:
        assert self.identity is not None
        self._claim = claim
        make_session = partial(self._make_session, self.name, self.identity.token, claim)
        self.connection = self.app.start(make_session)

    def _identity(self, name: str) -> Identity:
        return Identity("" if self.plan.door else name)

    def _make_session(self, name: str, token: str, claim: Claim) -> ClientSession:
        invite, host_key = self.plan.invite or "", None
        if self.server and self.plan.server:
            # The host may have replaced the invite since the server started.
            started = self.server.result()
            running = read_running(self.plan.server.folder) or started
            invite, host_key = running.invite, running.host_key
        return ClientSession(self.app, self.plan, invite, host_key, name, token, claim)

    def _raise_failures(self, now: float) -> None:
        if self.server and self.server.done:
            self.server.result()
        self._connected()

    def _play_intro(self, returning: bool) -> None:
        lines: tuple[str, ...] = voice.INTRO
        if returning:
            lines = (voice.INTRO[0], voice.USUAL_VOICE.pick(voice.RETURNING, name=self.name))
        intro = Intro(lines, self.app.settings.pace, skippable=returning, server=self.plan.server)
        intro.should_skip = lambda: bool((session := self._connected()) and session.player.view)
        self.app.show(intro)

    def _connected(self) -> ClientSession | None:
        """Return the session if it is ready. Raise any failure but a name clash, which can wait."""
        try:
            return self.connection.result() if self.connection and self.connection.done else None
        except Refused as refusal:
            if refusal.code == NAME_CLASH:
                return None
            raise


def run_client(app: App, plan: LaunchPlan) -> None:
    startup = Startup(app, plan)
    session = startup.run()
    # Imported here: the games and menus would delay the first screen by about 45 ms.
    from dy73_client.ui.screens.arcade import run_menu

    if app.settings.problem:
        app.notify(app.settings.problem)
    while True:
        app.background = ConnectionMonitor(session).update
        app.may_quit = partial(_may_quit, session)
        try:
            run_menu(session)
        except NameChanged as change:
            name = str(change)
        finally:
            app.background = lambda now: None
            session.close()
        plan.game, plan.farewell = None, ""
        plan.invite = session.player.joined_with  # its code may have been replaced
        startup.connect(name)
        session = startup.wait()


def _may_quit(session: ClientSession) -> bool:
    """Ask for confirmation if quitting would stop a server that friends are playing on."""
    server, player = session.plan.server, session.player
    if not (server and server.owned and player.connected):
        return True
    lobby = session.fetch(player.lobby) or session.lobby
    playing = {table["table"] for table in lobby["tables"] if table["stage"] == "playing"}
    party = player.party_news["members"] if player.party_news else []
    members = {member["name"] for member in party}
    friends = [
        each["name"]
        for each in lobby["players"]
        if (each["table"] in playing or each["name"] in members) and not each["host"]
    ]
    relay = player.ways_in and player.ways_in["relay"]
    same_command_reopens = server.hosting and relay in (None, server.via)
    reopen = "host again" if same_command_reopens else "invite them again with C"
    question = f"Friends are still playing: {', '.join(friends[:6])}. Quitting stops the server;"
    question += f" their games resume when you {reopen}."
    return not friends or confirm(session.app, question, "No, stay", "Yes, quit")
