"""The main menu, where its entries lead, and where a player goes on arrival."""

import math
from functools import partial

from dy73_client.ui.games.catalogue import GAMES, title_of
from dy73_client.ui.kit.art.face import FACE_ROWS
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import soonest
from dy73_client.ui.kit.dialogs import Choice, confirm
from dy73_client.ui.kit.hints import CHOOSE, Hint, Hints
from dy73_client.ui.kit.keys import command, direction
from dy73_client.ui.kit.screen import draw_header
from dy73_client.ui.kit.text import counted, width, wrap
from dy73_client.ui.kit.theme import DIM, PANEL
from dy73_client.ui.kit.widgets import LABEL_INDENT, Item, Picker, draw_scroll_marks, lines_in_sight
from dy73_client.ui.screens.covers import COVERS, STAGE_ROWS, draw_cover
from dy73_client.ui.screens.extras import OPEN_EXTRA, extra_items, help_page
from dy73_client.ui.screens.lobby import draw_free_seat, free_seat, show_lobby, take_free_seat
from dy73_client.ui.screens.party.party_room import run_party
from dy73_client.ui.screens.play import follow, play
from dy73_client.ui.session import voice
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.session.gathering import GatheringScreen
from dy73_client.ui.session.invitation import HOW_TO_INVITE, INVITE_HINT, draw_invitation
from dy73_client.ui.table.live import played_alone
from dy73_client.ui.table.room import Room

CAPTION_ROWS = 3
_WITH_FRIENDS = [
    Item("The voyage", "voyage", "Five games make a leg, and twelve legs get me home. Come along?"),
    Item("Lobby", "lobby", "See who is here, talk, and join or watch a table."),
]


class MainMenu(GatheringScreen[tuple[str, bool]]):
    """Finishes with the entry, and whether the player asked to choose who plays."""

    def __init__(self, session: ClientSession) -> None:
        super().__init__(session)
        games = [Item(game.title, name, game.blurb) for name, game in GAMES.items()]
        self._picker = Picker([*games, *_WITH_FRIENDS, *extra_items(session)])
        self._narrow = False  # as last drawn, which leaves less room for the hints

    def greet(self) -> None:
        self._feed.clear()
        self._feed.remark(voice.IN_THE_MENU, name=self._session.player.name)

    def update(self, now: float) -> float | None:
        return soonest(self._session.refresh_lobby(now), super().update(now))

    def draw(self, canvas: Canvas) -> None:
        session = self._session
        others = len(session.lobby["players"]) - 1
        company = f"   {counted(others, 'friend')} here" if others > 0 else ""
        page = draw_header(canvas, "Games", session.player.name + company)
        self._narrow = canvas.narrow
        if canvas.narrow:
            self._draw_narrow(page)
        else:
            self._draw_wide(page)

    def _draw_narrow(self, page: Canvas) -> None:
        """Stack the cover, the games beside the other entries, the feed and the invitation."""
        session = self._session
        body, invitation = page.split_y(page.height - (0 if page.look.touch else 1))
        games, others = range(len(GAMES)), range(len(GAMES), len(self._picker.items))
        rows = min(max(len(games), len(others)), body.height * 2 // 5)
        spare = body.height - STAGE_ROWS - CAPTION_ROWS - rows - FACE_ROWS
        spacing = 2 if spare > rows + 2 else 1
        spare -= (spacing - 1) * rows
        top, feed = body.split_y(-(FACE_ROWS + min(spare // 3, 4)))
        card, entries = top.split_y(-spacing * rows)
        self._draw_card(card)
        left, right = entries.split_x(entries.width // 2)
        self._draw_lines(left, games, spacing)
        self._draw_lines(right, others, spacing)
        if feed.height > FACE_ROWS or free_seat(session):
            seat, feed = feed.split_y(1)
            draw_free_seat(seat, session)
        self._feed.draw(feed.inset(1))
        draw_invitation(invitation.inset(1), session)
        self._chat.draw(page.row(-1))

    def _draw_wide(self, page: Canvas) -> None:
        session = self._session
        top, below = page.split_y(-6 if page.height < 34 else -11)
        labels = LABEL_INDENT + max(width(item.label) for item in self._picker.items) + 1
        entries, card = top.split_x(max(page.width // 6, labels), gap=1)
        feed, invitation = below.inset(1).split_y(-2)
        if entries.height < len(self._picker.items):  # so they run on down beside the feed
            entries = page.part(0, 0, entries.width, entries.height + feed.height)
            feed = feed.split_x(entries.width)[1]
        self._draw_entries(entries)
        self._draw_card(card)
        self._feed.draw(feed.split_y(feed.height // 9)[1])
        draw_free_seat(card.row(-1), session)
        if session.open_to_friends:
            draw_invitation(invitation, session)
        elif not page.look.touch:
            invitation.put(0, 1, HOW_TO_INVITE, DIM)
        self._chat.draw(invitation.row(-1))

    def _draw_card(self, card: Canvas) -> None:
        item = self._picker.items[self._picker.index]
        cover = GAMES[item.value].cover if item.value in GAMES else COVERS[item.value]
        caption = wrap(item.note, card.width - (2 if card.narrow else 4))
        draw_cover(card, cover, self._picker.moved_at, caption, CAPTION_ROWS)

    def _draw_entries(self, column: Canvas) -> None:
        column.fill(PANEL)
        items = self._picker.items
        spacing = 2 if column.height > 2 * len(items) + 2 else 1
        if column.height <= len(items):
            self._draw_lines(column, range(len(items)), spacing)
            return
        rows = column.middle(column.width, spacing * len(items) + 1)
        games, others = rows.split_y(spacing * len(GAMES), gap=1)
        self._draw_lines(games, range(len(GAMES)), spacing)
        self._draw_lines(others.split_y(spacing - 1)[1], range(len(GAMES), len(items)), spacing)

    def _draw_lines(self, column: Canvas, indices: range, spacing: int) -> None:
        """Draw these entries. If there are too many, they scroll to keep the highlight in sight."""
        highlight, room = self._picker.index - indices.start, math.ceil(column.height / spacing)
        shown = lines_in_sight(highlight, len(indices), room)
        for y, index in enumerate(indices[shown.start : shown.stop]):
            self._picker.draw_item(column.row(spacing * y), index, self._picker.items[index].label)
        draw_scroll_marks(column, shown, len(indices))

    def own_hints(self) -> Hints:
        game, touch = GAMES.get(self._picker.value), self._app.look.touch
        keys = [Hint("Enter", "play" if game else "select", main=True)]
        if game and game.starts_at_once:
            words = "play" if self._narrow and not touch else "play DY-73"
            keys = [Hint("Enter", words, main=True), Hint("→", "company")]
        if len(self._session.lobby["players"]) > 1 or self._feed.chat_lines:
            keys += self._chat.talk_hints()
        if touch and free_seat(self._session):
            keys.append(Hint("F", "free seat"))
        explain = Hint("?", "rules" if game else "help")
        return [CHOOSE, *keys, INVITE_HINT, explain, Hint("Esc", "exit")]

    def own_press(self, key: str) -> None:
        app, entry = self._app, self._picker.value
        game = GAMES.get(entry)
        if key == "enter" or (game and direction(key) == "right"):
            app.beep()
            self.finish((entry, key != "enter"))
        elif command(key) == "f":
            self.finish(("join", False))
        elif command(key) == "?":
            app.show(game.rules_page() if game else help_page(self._session))
        elif key == "esc" and entry == "exit":
            self.finish((entry, False))
        elif key == "esc" and app.look.touch:
            if confirm(app, "Leave the arcade?", "No, stay", "Yes, leave"):
                self.finish(("exit", False))
        elif key == "esc":  # the first Esc only highlights Exit, so an extra one does not quit
            self._picker.index = len(self._picker.items) - 1
        else:
            self._picker.press(key)

    def invite(self) -> None:
        """Invite friends. After the first invitation, go to the party, where they will arrive."""
        before = self._session.open_to_friends
        super().invite()
        if self._session.open_to_friends and not before:
            self.finish(("voyage", False))


def run_menu(session: ClientSession) -> None:
    """Run the arcade until `Quit` or `NameChanged` is raised, or the server is lost."""
    _arrive(session)
    menu = MainMenu(session)
    while True:
        menu.greet()
        entry, with_company = session.app.show(menu)
        if entry in GAMES:
            play(session, GAMES[entry], with_company)
        elif entry == "voyage":
            if refusal := run_party(session, has_menu=True):
                session.app.notify(refusal)
        elif entry == "lobby":
            show_lobby(session)
        elif entry == "join":
            take_free_seat(session)
        else:
            OPEN_EXTRA[entry](session)


def _arrive(session: ClientSession) -> None:
    """Resume an unfinished game, or play the one asked for. Among friends, then join the party."""
    plan, player = session.plan, session.player
    among_friends = not plan.server or bool(plan.server.hosting)
    if session.changed_device:
        _reclaim_seat(session)
    at_the_party = bool(player.party_news and player.view and player.view.party)
    if player.party_news and not (among_friends or at_the_party):
        session.attempt(player.leave_party)
    if not at_the_party and not _resume(session) and plan.game:
        play(session, GAMES[plan.game])
    to_the_party = among_friends or at_the_party
    if to_the_party and (refusal := run_party(session, has_menu=not among_friends)):
        show_lobby(session, f"{refusal} Here are the ordinary tables.")


def _reclaim_seat(session: ClientSession) -> None:
    """Ask for the seat that the player had on their other device."""
    player, tables = session.player, session.fetch(session.player.tables) or []
    own = [table["table"] for table in tables if table["open"] and player.name in table["seats"]]
    if own and session.attempt(partial(player.join, own[-1])) and player.view and player.view.party:
        session.attempt(player.join_party)


def _resume(session: ClientSession) -> bool:
    """Go back to the table that the player was at, asking first if nobody else is playing there.

    Return False if there is no such table, or if they abandon it.
    """
    app, player, view = session.app, session.player, session.player.view
    if view is None:
        return False
    if view.started and not view.over and played_alone(view):
        session.attempt(player.pause)
        game = title_of(view.game)
        question = f"Welcome back, {player.name}. I kept your game of {game} as it was."
        choices = [Item("Resume it", True), Item("Abandon it", False)]
        answer = app.show(Choice(app, "Hello again", question, choices))
        if answer is None:
            app.quit()
        elif not answer:
            return not session.attempt(player.leave)
    session.skip_to_latest_view()
    follow(Room(session))
    return True
