"""The menu of games, and where each of its entries leads."""

from functools import partial

from dy73_client.ui.games.catalogue import GAMES, title_of
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import soonest
from dy73_client.ui.kit.dialogs import Choice, Page
from dy73_client.ui.kit.keys import command, direction
from dy73_client.ui.kit.screen import Hints, Screen, draw_header
from dy73_client.ui.kit.text import counted, wrap
from dy73_client.ui.kit.theme import DIM, PANEL
from dy73_client.ui.kit.widgets import Item, Picker
from dy73_client.ui.screens.covers import COVER_SECONDS, COVERS
from dy73_client.ui.screens.lobby import draw_free_seat, take_free_seat, visit_lobby
from dy73_client.ui.screens.party.evening import run_party
from dy73_client.ui.screens.places import HELP, go_to, places
from dy73_client.ui.screens.play import play, sit
from dy73_client.ui.session import voice
from dy73_client.ui.session.chat import TALK_HINT, Chat
from dy73_client.ui.session.feed import Feed
from dy73_client.ui.session.invitation import (
    HOW_TO_INVITE,
    INVITE_HINT,
    INVITE_KEY,
    draw_invitation,
    open_to_friends,
)
from dy73_client.ui.session.inviting import invite_friends
from dy73_client.ui.session.visit import Visit
from dy73_client.ui.table.live import played_alone

_COMPANY = [
    Item("The voyage", "voyage", "Five games make a leg, and twelve legs get me home. Come along?"),
    Item("Lobby", "lobby", "See who is here, talk, and join or watch a table."),
]


class MainMenu(Screen[tuple[str, bool]]):
    """Finishes with the entry, and whether the player wants to choose the company."""

    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        games = [Item(game.title, name, game.blurb) for name, game in GAMES.items()]
        self._picker = Picker([*games, *_COMPANY, *places(visit)])
        self._feed = Feed()
        self._chat = Chat(visit, self._feed)

    def greet(self) -> None:
        self._feed.clear()
        self._feed.remark(voice.IN_THE_MENU, name=self._visit.player.name)

    def update(self, now: float) -> float | None:
        self._chat.listen()
        times = [
            self._visit.follow_lobby(now),
            self._feed.update(now, self._visit.app.settings.pace),
        ]
        return soonest(*times)

    def draw(self, canvas: Canvas) -> None:
        visit = self._visit
        others = len(visit.lobby["players"]) - 1
        company = f"   {counted(others, 'friend')} here" if others > 0 else ""
        page = draw_header(canvas, "Games", visit.player.name + company)
        top, below = page.split_y(-6 if page.height < 34 else -11)
        entries, card = top.split_x(max(page.width // 6, 20), gap=1)
        self._draw_entries(entries)
        self._draw_card(card)
        talk, invitation = below.inset(1).split_y(-2)
        self._feed.draw(talk.split_y(talk.height // 9)[1])
        draw_free_seat(card.row(-1), visit)
        if open_to_friends(visit):
            draw_invitation(invitation, visit)
        else:
            invitation.put(0, 1, HOW_TO_INVITE, DIM)
        self._chat.draw(invitation.row(-1))

    def _draw_entries(self, column: Canvas) -> None:
        column.fill(PANEL)
        items = self._picker.items
        spacing = 2 if column.height > 2 * len(items) + 2 else 1
        gap = column.height > len(items)  # after the games
        rows = column.middle(column.width, spacing * len(items) + gap)
        for index, item in enumerate(items):
            line = rows.row(spacing * (index + (gap and index >= len(GAMES))))
            self._picker.draw_item(line, index, item.label)

    def _draw_card(self, card: Canvas) -> None:
        item = self._picker.items[self._picker.index]
        picture, words = card.split_y(-3)
        cover = GAMES[item.value].cover if item.value in GAMES else COVERS[item.value]
        cover(picture, card.clock.progress(self._picker.moved_at, COVER_SECONDS))
        words.fill(PANEL)
        for y, line in enumerate(wrap(item.note, words.width - 4)):
            words.centre(y, line)

    def scroll(self, rows: int) -> None:
        self._picker.scroll(rows)

    def hints(self) -> Hints:
        if self._chat.typing:
            return self._chat.hints()
        game = GAMES.get(self._picker.value)
        keys = [("Enter", "play" if game else "select")]
        if game and game.one_enter:
            keys = [("Enter", "play DY-73"), ("→", "company")]
        keys += [TALK_HINT] * (len(self._visit.lobby["players"]) > 1 or bool(self._feed.talk))
        return [
            ("↑↓", "choose"),
            *keys,
            INVITE_HINT,
            ("?", "rules" if game else "help"),
            ("Esc", "exit"),
        ]

    def press(self, key: str) -> None:
        app, entry = self._visit.app, self._picker.value
        game = GAMES.get(entry)
        if self._chat.press(key):
            return
        if key == "enter" or (game and direction(key) == "right"):
            app.beep()
            self.finish((entry, key != "enter"))
        elif command(key) == INVITE_KEY:
            self._invite()
        elif command(key) == "f":
            self.finish(("join", False))
        elif command(key) == "?":
            app.show(game.rules_page() if game else Page("Help", HELP))
        elif key == "esc" and entry == "exit":
            self.finish((entry, False))
        elif key == "esc":  # so that one Esc too many does not end the evening
            self._picker.index = len(self._picker.items) - 1
        else:
            self._picker.press(key)

    def _invite(self) -> None:
        """Friends arrive in the party, so whoever has just let them in goes there too."""
        before = open_to_friends(self._visit)
        invite_friends(self._visit)
        if open_to_friends(self._visit) and not before:
            self.finish(("voyage", False))


def run_menu(visit: Visit) -> None:
    """Ends only by `Quit`, `Rename`, or the loss of the server."""
    _arrive(visit)
    menu = MainMenu(visit)
    while True:
        menu.greet()
        entry, with_company = visit.app.show(menu)
        if entry in GAMES:
            play(visit, GAMES[entry], with_company)
        elif entry == "voyage":
            if refusal := run_party(visit, way_back=True):
                visit.app.notify(refusal)
        elif entry == "lobby":
            visit_lobby(visit)
        elif entry == "join":
            take_free_seat(visit)
        else:
            go_to(visit, entry)


def _arrive(visit: Visit) -> None:
    """Friends arrive in the party, unless it has no room."""
    plan, player = visit.plan, visit.player
    together = not plan.server or bool(plan.server.hosting)
    if visit.changed_device:
        _go_to_own_table(visit)
    at_the_party = bool(player.party_news and player.view and player.view.party)
    if player.party_news and not (together or at_the_party):
        visit.attempt(player.leave_party)
    if not at_the_party and not _resume(visit) and plan.game:
        play(visit, GAMES[plan.game])
    if (together or at_the_party) and (refusal := run_party(visit, way_back=not together)):
        visit_lobby(visit, f"{refusal} Here are the ordinary tables.")


def _go_to_own_table(visit: Visit) -> None:
    """Someone who has come from another device asks for the seat that they had there."""
    player, tables = visit.player, visit.fetch(visit.player.tables) or []
    own = [table["table"] for table in tables if table["open"] and player.name in table["seats"]]
    if own and visit.attempt(partial(player.join, own[-1])) and player.view and player.view.party:
        visit.attempt(player.join_party)


def _resume(visit: Visit) -> bool:
    """Return to the table that the player was at. If nobody is waiting there, ask first."""
    app, player, view = visit.app, visit.player, visit.player.view
    if view is None:
        return False
    if view.started and not view.over and played_alone(view):
        visit.attempt(player.pause)
        question = (
            f"Welcome back, {player.name}. I kept your game of {title_of(view.game)} as it was."
        )
        choices = [Item("Resume it", True), Item("Abandon it", False)]
        answer = app.show(Choice(app, "Hello again", question, choices))
        if answer is None:
            app.quit()
        elif not answer:
            return not visit.attempt(player.leave)
    visit.catch_up()
    sit(visit)
    return True
