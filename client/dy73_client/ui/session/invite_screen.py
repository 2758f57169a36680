"""Inviting friends: the line to send them, and the host's choice of how they get in."""

from collections.abc import Callable
from functools import partial

from dy73.invite import checked_relay
from dy73.notices import Route, Ways
from dy73_client.local.settings import PUBLIC_RELAY
from dy73_client.ui.kit.app import App
from dy73_client.ui.kit.art.face import Mood
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.dialogs import Ask, Choice, confirm
from dy73_client.ui.kit.pages import draw_question
from dy73_client.ui.kit.screen import Hints, Screen
from dy73_client.ui.kit.text import shorten
from dy73_client.ui.kit.theme import ACCENT
from dy73_client.ui.kit.widgets import Item, Picker
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.session.invitation import best_way_in, line_to_copy, open_to_friends
from dy73_client.ui.session.ways import KEEPING_ON

TITLE = "Invite friends"
WHERE = "Company! Where are your friends?"
COPIED = "Send your friends the line below. It is on your clipboard, if this terminal lets me."
NOT_COPIED = "I cannot reach this terminal's clipboard. Select the line below, and send it."
WHAT_A_RELAY_SEES = (
    "It can see your address and your friends', and when and how much you all send."
    " It cannot read the games or the chat."
)
SSH_THROUGH_A_RELAY = " It could pose as the ssh door to a friend who ignores the fingerprint."
DOOR = (
    "Whoever has the invite could then play by ssh, with nothing installed. Their game runs on"
    " this machine, and gives them no shell and no files."
)


class InviteScreen(Screen[None]):
    """No terminal says whether it took the copy, so the mouse is left free to select."""

    takes_mouse = False

    def __init__(self, session: ClientSession) -> None:
        self._session = session
        self._player = session.player
        self._relayed = bool((ways := session.player.ways_in) and ways["relayed"])
        self._wanted = open_to_friends(session)  # there is a line to show
        self._calling = False  # a relay, which has yet to answer
        self._on_trial = False  # it was chosen here, and is given up if it does not answer
        self._copied: Route | None = None
        self._news, self._failed = WHERE, False
        self._picker = Picker(self._choices())

    @property
    def _route(self) -> Route | None:
        if not self._wanted or self._calling:
            return None
        ways = self._player.ways_in
        return ways["direct"] if ways and not self._relayed else best_way_in(self._session)

    def _choices(self) -> list[Item[Callable[[], None]]]:
        if not (ways := self._player.ways_in):
            return []
        near = "This network", "the same Wi-Fi or cable"
        if ways["named"]:
            near = "Your own address", ways["direct"]["invite"].partition("/")[0]
        relay = ways["relay"] or self._session.app.settings.relay
        items: list[Item[Callable[[], None]]] = [
            Item(near[0], self._open_network, near[1]),
            Item("The internet", self._use_relay, f"through {relay}"),
        ]
        if (route := self._route) and not route["ssh"]:
            items.append(Item("Let them in by ssh", self._open_door, "nothing to install"))
        if ways["relay"]:
            items.append(Item("Stop using the relay", self._stop_relay))
        return [*items, Item("Done", self._leave)] if route else items

    def update(self, now: float) -> None:
        session, ways = self._session, self._player.ways_in
        if self._calling and ways and ways["trouble"]:
            self._calling, self._wanted = False, False
            sequel = "We can play on here, or try again." if self._on_trial else KEEPING_ON
            self._tell(f"{ways['trouble']} {sequel}", failed=True)
            session.app.notify("")  # it has been said
            if self._on_trial:
                session.app.start(partial(self._player.use_relay, None))
        elif self._calling and ways and ways["relayed"]:
            self._calling = False
        self._picker.refill(self._choices())
        if (route := self._route) and route != self._copied:
            self._copied = session.copied = route
            sent = session.app.terminal.copy(" ".join(line_to_copy(route)))
            self._tell(COPIED if sent else NOT_COPIED)
            self._picker.press("end")

    def _tell(self, news: str, failed: bool = False) -> None:
        self._news, self._failed = news, failed

    def draw(self, canvas: Canvas) -> None:
        route, rows = self._route, len(self._picker.items)
        page = canvas
        if route:
            command, *rest = line_to_copy(route)
            page = canvas.split_y(-1 - len(rest))[0]
            line = canvas.part(1, page.height - 1, canvas.width - 2, 1 + len(rest))
            line.put(0, 0, command, ACCENT)
            line.lines(0, 1, rest)
        news, ways = self._news, self._player.ways_in
        if ways and ways["warning"]:
            news = f"{ways['warning']}\n{news}"
        mood: Mood = "sad" if self._failed else "startled" if self._calling else "glad"
        self._picker.draw(draw_question(page, TITLE, news, rows, mood))

    def hints(self) -> Hints:
        if not self._picker.items:
            return [("Any key", "back")]
        return [("↑↓", "choose"), ("Enter", "select"), ("Esc", "back")]

    def press(self, key: str) -> None:
        if key == "esc" or not self._picker.items:
            self._leave()
        elif key == "enter":
            self._session.app.beep()
            self._picker.value()
        else:
            self._picker.press(key)

    def _leave(self) -> None:
        if self._calling and self._on_trial:
            self._stop_relay()
        self.finish(None)

    def _show(self, relayed: bool) -> None:
        self._wanted, self._relayed, self._calling, self._copied = True, relayed, relayed, None

    def _open_network(self) -> None:
        if self._session.attempt(self._player.open_network):
            self._show(relayed=False)

    def _use_relay(self) -> None:
        session, ways = self._session, self._player.ways_in
        relay = ways and (ways["relay"] or _agreed_relay(session.app, ways))
        self._on_trial = not (ways and ways["relay"])
        if relay and session.attempt(partial(self._player.use_relay, relay)):
            self._show(relayed=True)
            self._tell(f"One moment. I am calling {relay}…")

    def _stop_relay(self) -> None:
        session, question = self._session, "Friends who came through the relay will be cut off."
        sure = self._calling or confirm(session.app, question, "No, keep it", "Yes, stop")
        if sure and session.attempt(partial(self._player.use_relay, None)):
            self._wanted = self._calling = False
            self._tell("I have left the relay. " + WHERE)

    def _open_door(self) -> None:
        question = DOOR + SSH_THROUGH_A_RELAY.replace("It", "The relay") * self._relayed
        if confirm(self._session.app, question, "No, keep it shut", "Yes, open the ssh door"):
            self._session.attempt(self._player.open_door)


def relay_question(app: App, ways: Ways) -> Choice[str]:
    relay = app.settings.relay
    whose = ", a public relay that somebody else runs." if relay == PUBLIC_RELAY else ", a relay."
    question = f"Your friends would come through {relay}{whose}\n{WHAT_A_RELAY_SEES}"
    answers = [
        Item(f"Yes, use {shorten(relay, 36)}", "yes"),
        Item("Name another relay", "another"),
        Item("No, go back", ""),
    ]
    return Choice(app, TITLE, question + SSH_THROUGH_A_RELAY * bool(ways["direct"]["ssh"]), answers)


def _agreed_relay(app: App, ways: Ways) -> str | None:
    while (answer := app.show(relay_question(app, ways))) == "another":
        ask_for_relay(app, TITLE)
    return app.settings.relay if answer else None


def ask_for_relay(app: App, title: str) -> None:
    question = f"Which bore relay? Give HOST or HOST:PORT, or nothing for {PUBLIC_RELAY}."
    ask = Ask(app, title, question, 260, lambda text: checked_relay(text.strip() or PUBLIC_RELAY))
    if relay := app.show(ask):
        app.settings.change("relay", relay)


def invite_friends(session: ClientSession) -> None:
    session.app.show(InviteScreen(session))
