"""Tells the player how friends can join: at the foot of a screen, and on a screen of its own."""

from collections.abc import Callable
from functools import partial

from dy73.invite import checked_relay
from dy73.notices import Reachability, Route, best_route
from dy73.speech import Mood
from dy73_client.local.settings import PUBLIC_RELAY
from dy73_client.ui.kit.app import App
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.dialogs import Ask, Choice, confirm, draw_question
from dy73_client.ui.kit.hints import BACK, CHOOSE, SELECT, Hint, Hints
from dy73_client.ui.kit.screen import Screen
from dy73_client.ui.kit.text import shorten, width
from dy73_client.ui.kit.theme import ACCENT, ALERT, DIM, PLAIN, Span
from dy73_client.ui.kit.widgets import Item, Picker
from dy73_client.ui.session.client_session import ClientSession

INVITE_KEY, INVITE_HINT = "c", Hint("C", "invite")
HOW_TO_INVITE = "Press C to invite friends, on this network or over the internet."
BY_SSH = "With nothing installed: "
MAX_ROWS = 3
MAX_RELAY_LENGTH = 260  # the longest host name, with a port
TITLE = "Invite friends"
WHERE = "Company! Where are your friends?"
COPIED = "Send your friends the line below. It is on your clipboard, if this terminal lets me."
NOT_COPIED = "I cannot reach this terminal's clipboard. Select the line below, and send it."
STILL_TRYING = "Play goes on, and I keep trying."
NEW_PORT = "The relay gave a new port, so what you sent is out of date. Press C for the new line."
WHAT_A_RELAY_SEES = (
    "It can see your address and your friends', and when and how much you all send."
    " It cannot read the games or the chat."
)
SSH_RISK = "could pose as the ssh door to a friend who ignores the fingerprint."
DOOR = (
    "Whoever has the invite could then play by ssh, with nothing installed. Their game runs on"
    " this machine, and gives them no shell and no files."
)


def route_for_friends(session: ClientSession) -> Route:
    """Return the best way to join. Only the host knows about the ssh door and the relay."""
    if ways_in := session.player.ways_in:
        return best_route(ways_in)
    return Route(invite=session.player.invite, ssh=None, fingerprint=None)


def line_to_copy(route: Route) -> list[str]:
    """Return the parts of the line to send: a command, and a comment for those without DY-73."""
    join = f"join {route['invite']}"
    if route["ssh"]:
        return [f"dy73 {join}", "# or, with nothing installed:", *_ssh_and_fingerprint(route)]
    return [f"dy73 {join}", "# or, in a fresh copy of DY-73:", f"python3 scripts/play.py {join}"]


def _ssh_and_fingerprint(route: Route) -> tuple[str, str]:
    """Return the ssh command, and the comment that follows it.

    zsh and cmd.exe pass the comment on, and ssh sends it as a command, which the door ignores. With
    a command, ssh asks for a terminal only if it is given `-t`.
    """
    return f"{route['ssh']} -t", f"# fingerprint {route['fingerprint']}"


def _rows(session: ClientSession, columns: int, height: int) -> list[tuple[Span, str]]:
    """Return each row's label and command. The ssh line is never shown without its fingerprint."""
    ways_in, route = session.player.ways_in, route_for_friends(session)
    label: Span = "In another terminal: " if session.is_private else "Friends join with: ", PLAIN
    if ways_in and ways_in["moves"] and route != session.copied_route:
        label = "Press C, and send anew: ", ALERT
    rows = [(label, line_to_copy(route)[0])]
    if not session.open_to_friends:
        return [*rows, ((HOW_TO_INVITE, DIM), "")]
    if ways_in and ways_in["trouble"]:
        return [((ways_in["trouble"], ALERT), ""), *rows]
    if ways_in and ways_in["warning"]:  # the first sentence, as the rest would not fit
        what, _, why = ways_in["warning"].partition(". ")
        return [((f"{what}. Press C to see why." if why else what, ALERT), ""), *rows]
    if not route["ssh"]:
        return rows
    command, comment = _ssh_and_fingerprint(route)
    if height >= MAX_ROWS:
        return [*rows, ((BY_SSH, PLAIN), command), ((comment, PLAIN), "")]
    if width(whole := f"{command} {comment}") <= columns:
        return [*rows, ((BY_SSH, PLAIN), whole)]
    return [*rows, ((BY_SSH + "press C for the ssh line and its fingerprint.", PLAIN), "")]


def invitation_rows(session: ClientSession) -> int:
    return len(_rows(session, columns=0, height=MAX_ROWS)) if session.open_to_friends else 0


def draw_invitation(canvas: Canvas, session: ClientSession) -> None:
    """Draw on two or three rows. A label is dropped if its command needs the whole row."""
    for y, ((words, style), command) in enumerate(_rows(session, canvas.width, canvas.height)):
        fits = not command or width(words + command) <= canvas.width
        label = shorten(words, canvas.width) if fits else ""
        canvas.spans(0, y, [(label, style), (command, ACCENT)])
    canvas.on_click(lambda: INVITE_KEY)


def relay_news(old: Reachability | None, new: Reachability) -> str | None:
    """Return what the host must be told about a change in the relay, if anything."""
    was_down = old and old["trouble"]
    if new["trouble"]:
        return None if was_down else f"{new['trouble']} {STILL_TRYING}"
    if new["moves"] > (old["moves"] if old else 0):
        return NEW_PORT
    if new["warning"] and new["warning"] != (old["warning"] if old else None):
        return new["warning"]
    return "The relay is answering. Friends can come in." if was_down and new["relayed"] else None


class InviteScreen(Screen[None]):
    takes_mouse = False  # no terminal confirms a copy, so let the player select the line by hand

    def __init__(self, session: ClientSession) -> None:
        self._session = session
        self._player = session.player
        self._relayed = bool((ways_in := session.player.ways_in) and ways_in["relayed"])
        self._show_route = session.open_to_friends
        self._awaiting_relay = False
        self._relay_is_new = False  # a relay just chosen here is dropped if it does not answer
        self._copied: Route | None = None
        self._message, self._failed = WHERE, False
        self._picker = Picker(self._choices())

    @property
    def _route(self) -> Route | None:
        if not self._show_route or self._awaiting_relay:
            return None
        ways_in = self._player.ways_in
        if ways_in and not self._relayed:
            return ways_in["direct"]
        return route_for_friends(self._session)

    def _choices(self) -> list[Item[Callable[[], None]]]:
        if not (ways_in := self._player.ways_in):
            return []
        label, note = "This network", "the same Wi-Fi or cable"
        if ways_in["named"]:
            label, note = "Your own address", ways_in["direct"]["invite"].partition("/")[0]
        relay = ways_in["relay"] or self._session.app.settings.relay
        items: list[Item[Callable[[], None]]] = [
            Item(label, self._open_network, note),
            Item("The internet", self._use_relay, f"through {relay}"),
        ]
        if (route := self._route) and not route["ssh"]:
            items.append(Item("Let them in by ssh", self._open_door, "nothing to install"))
        if ways_in["relay"]:
            items.append(Item("Stop using the relay", self._stop_relay))
        return [*items, Item("Done", self._leave)] if route else items

    def update(self, now: float) -> None:
        session, ways_in = self._session, self._player.ways_in
        if self._awaiting_relay and ways_in and ways_in["trouble"]:
            self._awaiting_relay, self._show_route = False, False
            advice = "We can play on here, or try again." if self._relay_is_new else STILL_TRYING
            self._message, self._failed = f"{ways_in['trouble']} {advice}", True
            session.app.notify("")  # the monitor has just posted the same message
            if self._relay_is_new:
                session.app.start(partial(self._player.use_relay, None))
        elif self._awaiting_relay and ways_in and ways_in["relayed"]:
            self._awaiting_relay = False
        self._picker.refill(self._choices())
        if (route := self._route) and route != self._copied:
            self._copied = session.copied_route = route
            sent = session.app.device.copy(" ".join(line_to_copy(route)))
            self._message, self._failed = COPIED if sent else NOT_COPIED, False
            self._picker.press("end")

    def draw(self, canvas: Canvas) -> None:
        page, rows = canvas, len(self._picker.items)
        if route := self._route:
            command, *rest = line_to_copy(route)
            page = canvas.split_y(-1 - len(rest))[0]
            line = canvas.part(1, page.height - 1, canvas.width - 2, 1 + len(rest))
            line.put(0, 0, command, ACCENT)
            line.lines(0, 1, rest)
        message, ways_in = self._message, self._player.ways_in
        if ways_in and ways_in["warning"]:
            message = f"{ways_in['warning']}\n{message}"
        mood: Mood = "sad" if self._failed else "startled" if self._awaiting_relay else "glad"
        self._picker.draw(draw_question(page, TITLE, message, rows, mood))

    def hints(self) -> Hints:
        if not self._picker.items:
            return [Hint("Any key", "back", main=True)]
        return [CHOOSE, SELECT, BACK]

    def press(self, key: str) -> None:
        if key == "esc" or not self._picker.items:
            self._leave()
        elif key == "enter":
            self._session.app.beep()
            self._picker.value()
        else:
            self._picker.press(key)

    def _leave(self) -> None:
        if self._awaiting_relay and self._relay_is_new:
            self._stop_relay()
        self.finish(None)

    def _open_network(self) -> None:
        if self._session.attempt(self._player.open_network):
            self._show_route, self._copied = True, None
            self._relayed = self._awaiting_relay = False

    def _use_relay(self) -> None:
        session, ways_in = self._session, self._player.ways_in
        if not ways_in:
            return
        relay = ways_in["relay"] or _agreed_relay(session.app, ways_in)
        self._relay_is_new = not ways_in["relay"]
        if relay and session.attempt(partial(self._player.use_relay, relay)):
            self._show_route, self._copied = True, None
            self._relayed = self._awaiting_relay = True
            self._message, self._failed = f"One moment. I am calling {relay}…", False

    def _stop_relay(self) -> None:
        session, question = self._session, "Friends who came through the relay will be cut off."
        sure = self._awaiting_relay or confirm(session.app, question, "No, keep it", "Yes, stop")
        if sure and session.attempt(partial(self._player.use_relay, None)):
            self._show_route = self._awaiting_relay = False
            self._message, self._failed = f"I have left the relay. {WHERE}", False

    def _open_door(self) -> None:
        question = f"{DOOR} The relay {SSH_RISK}" if self._relayed else DOOR
        if confirm(self._session.app, question, "No, keep it shut", "Yes, open the ssh door"):
            self._session.attempt(self._player.open_door)


def relay_question(app: App, ways_in: Reachability) -> Choice[str]:
    relay = app.settings.relay
    whose = ", a public relay that somebody else runs." if relay == PUBLIC_RELAY else ", a relay."
    question = f"Your friends would come through {relay}{whose}\n{WHAT_A_RELAY_SEES}"
    if ways_in["direct"]["ssh"]:
        question += f" It {SSH_RISK}"
    answers = [
        Item(f"Yes, use {shorten(relay, 36)}", "yes"),
        Item("Name another relay", "another"),
        Item("No, go back", ""),
    ]
    return Choice(app, TITLE, question, answers)


def ask_for_relay(app: App, title: str) -> None:
    question = f"Which bore relay? Give HOST or HOST:PORT, or nothing for {PUBLIC_RELAY}."
    if relay := app.show(Ask(app, title, question, MAX_RELAY_LENGTH, _checked_or_public)):
        app.settings.change("relay", relay)


def _checked_or_public(text: str) -> str:
    return checked_relay(text.strip() or PUBLIC_RELAY)


def _agreed_relay(app: App, ways_in: Reachability) -> str | None:
    while (answer := app.show(relay_question(app, ways_in))) == "another":
        ask_for_relay(app, TITLE)
    return app.settings.relay if answer else None
