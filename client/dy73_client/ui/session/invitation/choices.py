"""The screen on which the host chooses how friends come in, and gets the line to send them."""

from collections.abc import Callable
from functools import partial

from dy73.notices import Route
from dy73.speech import Mood
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.dialogs import confirm
from dy73_client.ui.kit.hints import BACK, CHOOSE, SELECT, Hint, Hints
from dy73_client.ui.kit.questions import draw_choices, draw_question
from dy73_client.ui.kit.screen import Screen
from dy73_client.ui.kit.text import wrap
from dy73_client.ui.kit.theme import ACCENT
from dy73_client.ui.kit.widgets import Item, Picker
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.session.invitation.relay import SSH_RISK, STILL_TRYING, agreed_relay
from dy73_client.ui.session.invitation.routes import (
    TITLE,
    line_to_copy,
    phones_can_reach,
    route_for_friends,
)

WHERE = "Company! Where are your friends?"
COPIED = "Send your friends the line below. It is on your clipboard, if this terminal lets me."
NOT_COPIED = "I cannot reach this terminal's clipboard. Select the line below, and send it."
TRUST = "Let phones in only on Wi-Fi that you trust, as plain http is not encrypted."
DOOR = (
    "Whoever has the invite could then play by ssh, with nothing installed. Their game runs on"
    " this machine, and gives them no shell and no files."
)


class InviteScreen(Screen[bool]):
    """Finishes with True if the player asks for the QR code. Only the host has any choices."""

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
        label, note = "This network", "terminals on the same Wi-Fi"
        if ways_in["named"]:
            label, note = "Your own address", ways_in["direct"]["invite"].partition("/")[0]
        relay = ways_in["relay"] or self._session.app.settings.relay
        items: list[Item[Callable[[], None]]] = [
            Item("Phones in the room", self._let_phones_in, "they scan a QR code"),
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
            self._picker.press("end")  # to Done, so that a stray Enter opens no door

    def draw(self, canvas: Canvas) -> None:
        if route := self._route:
            canvas = _draw_line_to_send(canvas, route)
        mood: Mood = "sad" if self._failed else "startled" if self._awaiting_relay else "glad"
        if self._picker.items:
            draw_choices(canvas, TITLE, self._speech(), self._picker, mood)
        else:
            draw_question(canvas, TITLE, self._speech(), 0, mood)

    def _speech(self) -> str:
        paragraphs = [self._message]
        if ways_in := self._player.ways_in:
            if ways_in["warning"]:
                paragraphs.insert(0, ways_in["warning"])
            if not phones_can_reach(self._player.browser_link):
                paragraphs.append(TRUST)
        return "\n".join(paragraphs)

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

    def _leave(self, to_qr_code: bool = False) -> None:
        if self._awaiting_relay and self._relay_is_new:
            self._stop_relay()
        self.finish(to_qr_code)

    def _let_phones_in(self) -> None:
        player, attempt = self._player, self._session.attempt
        is_open = phones_can_reach(player.browser_link)
        if is_open or (attempt(player.open_network) and attempt(player.open_browser_door)):
            self._leave(to_qr_code=True)

    def _open_network(self) -> None:
        if self._session.attempt(self._player.open_network):
            self._show_route, self._copied = True, None
            self._relayed = self._awaiting_relay = False

    def _use_relay(self) -> None:
        session, ways_in = self._session, self._player.ways_in
        if not ways_in:
            return
        relay = ways_in["relay"] or agreed_relay(session.app, ways_in)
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


def _draw_line_to_send(canvas: Canvas, route: Route) -> Canvas:
    """Draw it at the foot, and return the canvas that is left for the rest of the screen."""
    command, *rest = (wrap(part, canvas.width - 2) for part in line_to_copy(route))
    comment = [line for lines in rest for line in lines]
    page = canvas.split_y(-len(command) - len(comment))[0]
    canvas.lines(1, canvas.lines(1, page.height - 1, command, ACCENT), comment)
    return page
