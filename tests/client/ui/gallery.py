"""Every screen of the client, in the middle of real games."""

import random
import time
from contextlib import closing
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from weakref import WeakSet

from dy73.invite import parse_invite
from dy73.party import LEG_GAMES
from dy73_client.local.known import KEPT, KnownServer
from dy73_client.local.settings import Settings
from dy73_client.ui.games.bingo.menu import LoadScreen
from dy73_client.ui.games.bingo.status import StatusPage
from dy73_client.ui.games.catalogue import GAMES
from dy73_client.ui.games.snake.classic import ClassicPrompt
from dy73_client.ui.games.snake.menu import FIELDS
from dy73_client.ui.kit.app import App
from dy73_client.ui.kit.dialogs import Busy, Choice, Form
from dy73_client.ui.kit.frame import draw_screens
from dy73_client.ui.kit.theme import Look
from dy73_client.ui.kit.widgets import Item
from dy73_client.ui.screens.extras import help_page
from dy73_client.ui.screens.find_server import rejoin_question
from dy73_client.ui.screens.host_controls import HostControlsScreen
from dy73_client.ui.screens.intro import Intro
from dy73_client.ui.screens.lobby import LobbyScreen
from dy73_client.ui.screens.main_menu import MainMenu
from dy73_client.ui.screens.party.more import more_menu
from dy73_client.ui.screens.party.party_room import PartyRoom
from dy73_client.ui.screens.party.party_screen import PartyScreen
from dy73_client.ui.screens.replays import ReplayList, ReplayScreen
from dy73_client.ui.screens.settings import settings_form
from dy73_client.ui.session import voice
from dy73_client.ui.session.chat import ChatBox, ChatHistory
from dy73_client.ui.session.client_session import ClientSession, LaunchPlan
from dy73_client.ui.session.feed import Feed
from dy73_client.ui.session.invitation.choices import InviteScreen
from dy73_client.ui.session.invitation.phones import PhonesScreen
from dy73_client.ui.session.invitation.relay import relay_question
from dy73_client.ui.session.names import SAME_OR_NOT, Welcome
from dy73_client.ui.table.live import LiveTable
from dy73_client.ui.table.room import Room
from dy73_client.ui.table.waiting_room import WaitingRoom
from dy73_server import Server
from dy73_server.hosting.relay.client import TURNED_AWAY
from tests.client.ui import gallery_cheese_mine, gallery_earthling, gallery_guide
from tests.harness import play_in_party, play_out

ROLLS = ["200d6!", "6x 4dF # 李雷", "d20 vs DY-73", "d20cs>2 / d8", "1+1", "9d100", "4d6kh3"]
FINGERPRINT = "SHA256:3r0Yq1mXo8Vt+u5cJb7nWk2/hLd9EaZs4PgTfR6iNyQ"
LINK = "http://192.168.100.200:47380/#k7qm2xwd94fhb3ra"
PROXIED_LINK = "https://arcade.wolfeschlegelsteinhausen.example.org/dy73/#k7qm2xwd94fhb3ra"
LONG_LINK = f"https://example.org/{'games/' * 20}#k7qm2xwd94fhb3ra"
CIRCLE = ["up", "left", "down", "right"]
TABLES = {
    "high-die": ("high-die", {}),
    "doubles": ("doubles", {}),
    "best-of-five": ("best-of-five", {}),
    "galaxy": ("cheese-galaxy", {}),
    "bingo": ("bingo", {}),
    "eyes down": ("bingo", {"marking": "daub"}),
    "liars": ("liars-dice", {"dice": 5}),
    "arena": ("snake", {"mode": "arena"}),
    "trails": ("snake", {"mode": "trails", "speed": "fast"}),
    "walls": ("snake", {"mode": "arena", "speed": "lockstep", "walls": "closing"}),
    "dice": ("dice", {}),
}

_devices = WeakSet()


class FakeDevice:
    """A device that shows nothing. It has the look that a screen was last drawn in."""

    round_trip = 0.0

    def __init__(self):
        self.look, self.rung = Look(), []
        _devices.add(self)

    def wake(self):
        pass

    def beep(self):
        self.rung.append(1)

    def copy(self, text):
        return True


def drawn(screen, size=(80, 24), look=None, clock=None):
    """The screen as a device with this look shows it. Its app keeps the look afterwards."""
    look = look or Look()
    for device in _devices:
        device.look = look
    return draw_screens([screen], size, look, clock)


def mostly_careful(view, chance):
    """Rockets that gamble on every other turn can take a thousand turns to arrive."""
    return (
        "pass" if "pass" in view.actions and chance.random() < 0.7 else chance.choice(view.actions)
    )


def session_with(server, name, door="ssh", host=True):
    """A session with no terminal, by default the host's. Its screens are drawn on canvases."""
    app = App(FakeDevice(), Settings(animation="none"))
    app.wait = lambda job, meanwhile=None: job.ended.wait() and job  # it cannot draw meanwhile
    plan, host_key = LaunchPlan(name, None, door), server.host_key if host else None
    return ClientSession(app, plan, server.invite, host_key, name, None)


def gallery(server, connect, names):
    """Yields each screen with a label. The first name is the player's, and None is DY-73."""
    session = session_with(server, names[0])
    pings = dict.fromkeys(filter(None, names), 9999)
    session.player.__class__ = type("FarPlayer", (type(session.player),), {"pings": pings})
    try:
        for label in TABLES:
            yield from _tables(session, label, names[1:])
        yield from _classic_snake(session)
        yield from gallery_cheese_mine.screens(session, names[1:])
        yield from gallery_earthling.screens(session, names[1:])
        for path in sorted(Path(__file__).with_name("parties").glob("*.py")):
            yield from _own_party(import_module(f"tests.client.ui.parties.{path.stem}"), names)
        yield from gallery_guide.screens(session)
        friends = [connect(server, name) for name in names[1:] if name]
        for friend in friends[:2]:
            friend.open("cheese-galaxy")
        friends[0].say("Is anyone for a game, or shall I go on admiring the view from here?")
        session.lobby = session.player.lobby()
        yield from _menus_and_dialogs(session)
        yield from _invitations(session)
        yield from _party(session, friends, lambda name: connect(server, name))
    finally:
        session.player.close()


def _tables(session, label, others):
    game, options = TABLES[label]
    player, entry, chance = session.player, GAMES[game].played_with(options), random.Random(1)
    room = Room(session)
    player.open(game, **options)
    for name in others[: 1 if label == "walls" else player.view.seat_range[1] - 1]:
        player.add_guest(name) if name else player.add_computer()
    yield f"{label} waiting", _updated(WaitingRoom(room, entry, player.view), session)
    player.start()
    if game == "dice":
        for roll in ROLLS:
            player.act(f"roll {roll}")
        player.close_table(player.view.table)
    elif label == "walls":
        play_out(player, choose=lambda view: CIRCLE[view.state["tick"] % 4])
    elif label == "eyes down":
        _daub_and_blunder(player)
    elif label == "liars":
        play_out(player, choose=lambda view: chance.choice(view.actions[-40:]))
    elif game == "snake":
        player.wait(lambda view: view.over)
    else:
        if game == "bingo":
            player.act("save")
        play_out(player, choose=lambda v: "draw" if game == "bingo" else mostly_careful(v, chance))
    views = [replace(view, mine=[0]) for view in player.replay(player.view.table)]
    moments = {"start": 0, "middle": len(views) * 2 // 3, "late": len(views) - 2}
    if game == "dice":
        moments |= {f"roll {number}": number for number in range(1, len(ROLLS))}
    if choosing := [n for n, view in enumerate(views) if "choose 1" in view.actions]:
        moments["choosing"] = choosing[0]
    if label == "eyes down":
        kinds = [view.events[-1]["kind"] if view.events else "" for view in views]
        moments |= {kind: kinds.index(kind) for kind in ("false-call", "prize")}
    if label == "liars":
        moments["our bid"] = next(n for n, v in enumerate(views) if v.actions and v.state["bid"])
    for moment, index in {**moments, "result": len(views) - 1}.items():
        table = LiveTable(room, entry, views[max(index - 1, 0)])
        session.views.clear()
        session.views.append(views[index])
        table.update(time.perf_counter())
        yield f"{label} {moment}", table
    if label == "high-die":
        yield "dice check", table._check
    table.press("b")
    yield f"{label} last board", table
    if game == "snake":
        quiet = _updated(LiveTable(room, entry, views[1]), session)
        quiet._board.feed = Feed()  # any news hides them
        assert "Ping 1 9999 ms" in drawn(quiet).text()
        yield f"{label} pings", quiet
    for seats in (2, 6) if label in ("eyes down", "liars") else ():
        shared = replace(views[moments["middle"]], mine=list(range(seats)))
        yield f"{label} at one keyboard for {seats}", LiveTable(room, entry, shared)
    yield f"{label} replay", ReplayScreen(session.app, views[len(views) // 2 :])
    yield f"{label} rules", entry.rules_page()
    if game == "bingo":
        yield f"{label} status", StatusPage(table._board)
        yield f"{label} saves", LoadScreen(session.app, player.save_details())
    player.leave()


def _own_party(module, names):
    """Each module in parties/ has a server to itself, so that its games count in no other's leg."""
    with TemporaryDirectory() as data, Server(data, seed=3) as server:
        session = session_with(server, names[0])
        with closing(session.player):
            for label, screen in module.screens(session, names[1:]):
                yield label, _updated(screen, session)


def _classic_snake(session):
    yield "classic prompt", ClassicPrompt()
    player = session.player
    player.open("snake", mode="classic")
    player.start()
    view = player.wait(lambda view: view.started)
    player.leave()
    yield "classic", LiveTable(Room(session), GAMES["snake"].played_with(view.options), view)


def _daub_and_blunder(player):
    player.act("auto 12")  # so that it is over before the caller has called
    while not (view := player.view).over:
        state, able = view.state, [seat for seat in view.mine if view.seat_actions[seat]]
        for seat in able:
            if (daub := f"daub {[0, *state['drawn']][-1]}") in view.seat_actions[seat]:
                player.act(daub, seat=seat)
        if len(state["drawn"]) % 20 == 19:
            player.act("claim", seat=able[-1])
        player.act("draw")


def _menus_and_dialogs(session):
    app, player = session.app, session.player
    menu = MainMenu(session)
    menu.greet()
    menu._party_job.ended.wait()
    for keys in ([], ["up", "up", "enter"]):  # to "More"
        for key in keys:
            menu.press(key)
        for item in menu._picker.items:
            yield f"menu {item.value}", _updated(menu, session)
            menu.press("down")
    snake = {"mode": "arena", "trail": False, "speed": "fast", "level": "easy", "rounds": 3}
    snake["walls"] = "closing"
    answers = [Item("DY-73", 1, "that is me"), Item("A guest", 2)]
    invite = parse_invite(player.invite)
    known = KnownServer(invite, player.name, None, 0)
    screens = {
        "intro": Intro(voice.INTRO, 0, skippable=False),
        "name": Welcome(app),
        "same person": Choice(
            app, "Hello", f"Are you the {player.name} who has 12 points?", SAME_OR_NOT
        ),
        "busy": Busy("Connecting", "One moment."),
        "choice": Choice(app, "Bingo", "You are player 1. Who is player 2?", answers),
        "popup": Choice(app, None, "Leave now, and this game is lost.", answers),
        "snake set-up": Form(app, "Snake", "Which kind of snake are we today?", FIELDS, snake),
        "settings": settings_form(app, player.name)[0],
        "help": help_page(session),
        "lobby": LobbyScreen(session),
        "rejoin": rejoin_question(app, [known] * KEPT, voice.INTRO[1] * 2, known),
        "shelf": ReplayList(app, player.finished()),
    }
    for label, screen in screens.items():
        yield label, _updated(screen, session)


def _invitations(session):
    app, player = session.app, session.player
    ways, invite = player.ways_in, parse_invite(player.invite)
    yield "invitation", _updated(InviteScreen(session), session)
    yield "relay", relay_question(app, {"direct": {"ssh": "open"}})
    yield "host", _updated(HostControlsScreen(session), session)
    far = {"invite": f"relay.example.org:41234/{invite.code}", "ssh": None}
    player.ways_in = ways | {"relay": "relay.example.org", "relayed": far, "moves": 1}
    yield "invitation through a relay", _updated(InviteScreen(session), session)
    ssh = {"ssh": f"ssh -p 38502 {invite.code}@relay.example.org", "fingerprint": FINGERPRINT}
    warning = f"The relay relay.example.org {TURNED_AWAY}."
    player.ways_in |= {"relayed": far | ssh, "warning": warning}
    yield "invitation with ssh and a warning", _updated(InviteScreen(session), session)
    player.ways_in |= {"trouble": "The relay relay.example.org does not answer."}
    yield "lobby with a lost relay", _updated(LobbyScreen(session), session)
    player.ways_in = ways | {"trouble": "The relay relay.example.org does not answer."}
    yield "host with a relay that never answered", _updated(HostControlsScreen(session), session)
    player.ways_in = ways
    links = {"": LINK, " behind a proxy": PROXIED_LINK, " with a long link": LONG_LINK}
    links |= {" on loopback": "http://127.0.0.1:7380/#k7qm2xwd94fhb3ra", " shut out": None}
    for label, link in links.items():
        player.browser_link = link
        yield f"invitation for phones{label}", _updated(PhonesScreen(session), session)
    player.browser_link = LINK
    yield "host with the browser door open", _updated(HostControlsScreen(session), session)
    player.ways_in, session.plan.door = None, "browser"
    yield "invitation for a browser guest", _updated(PhonesScreen(session), session)
    yield "lobby of a browser guest", _updated(LobbyScreen(session), session)
    yield "browser help", help_page(session)
    yield "browser settings", settings_form(app, player.name, in_browser=True)[0]
    player.ways_in, player.browser_link, session.plan.door = ways, None, "ssh"


def _party(session, friends, connect):
    player, room = session.player, PartyRoom(session)
    votes = room.votes

    def between_games():
        player.party()  # so that it has heard what the others did
        return _updated(PartyScreen(session, player.party_news, votes, has_menu=False), session)

    player.join_party()
    yield "party alone", between_games()
    for friend in friends:
        friend.leave()
        friend.join_party()
    player.add_computer()
    for number in range(1, LEG_GAMES + 1):
        play_in_party([*friends, player], "high-die")
        if number == 3:
            friends[0].vote("snake", mode="trails", rounds=5)
            friends[1].vote("doubles", turn_seconds=15)
            yield "party result", _updated(_party_table(room), session)
            yield "party room", between_games()
            votes.index = list(GAMES).index("snake")
            yield "party options", votes.form(player.party_news)[0]
            yield "party more", more_menu(session, player.party_news, exit=session.app.quit)
    for member in (*friends, player):
        member.vote("best-of-five")
    player.wait(lambda view: view.game == "best-of-five" and view.started)
    yield "party game", _updated(_party_table(room), session)
    for number in range(14):
        connect(f"{friends[0].name[:21]} {number}").join_party()
    yield "party crowd", between_games()
    player.browser_link, session.lobby = LINK, player.lobby()
    yield "invitation for a crowd", _updated(PhonesScreen(session), session)
    player.browser_link = None
    yield "party chat", ChatHistory(ChatBox(session, Feed()))


def _party_table(room):
    view = room.session.player.view
    return LiveTable(room, GAMES[view.game], view)


def _updated(screen, session):
    session.views.clear()
    screen.update(time.perf_counter())
    return screen


def pixels(canvas):
    """The colour of each, as a terminal with 256 would show it."""
    return [
        [
            style.colour if glyph == lit else style.background
            for glyph, style in zip(*row, strict=True)
        ]
        for row in zip(canvas.cells, canvas.styles, strict=True)
        for lit in "▀▄"
    ]


def patches(rows, colour):
    """How many separate areas have this colour."""
    left = {(x, y) for y, row in enumerate(rows) for x, pixel in enumerate(row) if pixel == colour}
    count = 0
    while left:
        count, edge = count + 1, {left.pop()}
        while edge:
            around = ((1, 0), (-1, 0), (0, 1), (0, -1))
            edge = {(x + a, y + b) for x, y in edge for a, b in around} & left
            left -= edge
    return count
