"""The main menu. Its first page has the voyage and the games, and "More" leads to the rest."""

import contextlib

from dy73.party import VOYAGE_STEPS, PartyListing
from dy73.refusal import Refused
from dy73_client.ui.games.catalogue import GAMES
from dy73_client.ui.kit.app import Job
from dy73_client.ui.kit.art.face import FACE_ROWS
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import soonest
from dy73_client.ui.kit.dialogs import confirm
from dy73_client.ui.kit.hints import BACK, CHOOSE, Hint, Hints
from dy73_client.ui.kit.keys import command, direction
from dy73_client.ui.kit.screen import draw_header
from dy73_client.ui.kit.text import counted, width, wrap
from dy73_client.ui.kit.theme import DIM, PANEL
from dy73_client.ui.kit.widgets import LABEL_INDENT, Picker
from dy73_client.ui.screens import menu_groups
from dy73_client.ui.screens.covers import COVERS, STAGE_ROWS, draw_cover
from dy73_client.ui.screens.extras import help_page
from dy73_client.ui.screens.lobby import draw_free_seat, free_seat
from dy73_client.ui.screens.menu_groups import VOYAGE, Group, draw_column, lines_of, voyage_so_far
from dy73_client.ui.session import voice
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.session.gathering import GatheringScreen
from dy73_client.ui.session.invitation import HOW_TO_INVITE, INVITE_HINT, draw_invitation

CAPTION_ROWS = 3
SHORTEST_CARD = 11  # rows for a picture and its caption, in a narrow window
INVITATION_ROWS = 2


class MainMenu(GatheringScreen[tuple[str, bool]]):
    """Finishes with the entry, and whether the player asked to choose who plays."""

    def __init__(self, session: ClientSession) -> None:
        super().__init__(session)
        self._narrow = False  # as last drawn, which leaves less room for the hints
        self._party: PartyListing | None = None  # None until the voyage has begun
        self._party_job: Job[PartyListing] | None = None
        self._turn_to(menu_groups.first_page())

    def _turn_to(self, groups: list[Group]) -> None:
        self._groups = groups
        self._picker = Picker([item for group in groups for item in group.items])

    def _go_back(self) -> None:
        self._turn_to(menu_groups.first_page())
        self._highlight("more")

    def _highlight(self, entry: str) -> None:
        self._picker.index = [item.value for item in self._picker.items].index(entry)

    @property
    def _on_first_page(self) -> bool:
        return VOYAGE in self._picker.items

    def greet(self) -> None:
        self._feed.clear()
        self._feed.remark(voice.IN_THE_MENU, name=self._session.player.name)
        self._party_job = self._app.start(self._session.player.party)

    def update(self, now: float) -> float | None:
        if self._party_job and self._party_job.done:
            job, self._party_job = self._party_job, None
            with contextlib.suppress(Refused, ConnectionError):
                party = job.result()
                self._party = party if party["legs"] or party["played"] else None
        return soonest(self._session.refresh_lobby(now), super().update(now))

    def draw(self, canvas: Canvas) -> None:
        session = self._session
        others = len(session.lobby["players"]) - 1
        company = f"   {counted(others, 'friend')} here" if others > 0 else ""
        title = "Games" if self._on_first_page else "More"
        page = draw_header(canvas, title, session.player.name + company)
        self._narrow = canvas.narrow
        if canvas.narrow:
            self._draw_narrow(page)
        else:
            self._draw_wide(page)

    def _draw_narrow(self, page: Canvas) -> None:
        """Stack the cover, the groups in two columns, the feed and the invitation."""
        session = self._session
        body, invitation = page.split_y(page.height - (0 if page.look.touch else 1))
        # The voyage has a row to itself, above the first group and the others.
        left, *right = self._groups[1:] if self._on_first_page else self._groups
        above = 2 if self._on_first_page else 0
        room = body.height - FACE_ROWS - above
        columns = [lines_of(groups, spaced=True) for groups in ([left], right)]
        if max(map(len, columns)) > room - STAGE_ROWS - CAPTION_ROWS:
            columns = [lines_of(groups) for groups in ([left], right)]
        rows = min(max(map(len, columns)), room - SHORTEST_CARD)
        spare = max(room - rows - STAGE_ROWS - CAPTION_ROWS, 0)
        top, feed = body.split_y(-(FACE_ROWS + min(spare // 2, 3)))
        card, entries = top.split_y(-(above + rows))
        self._draw_card(card)
        voyage, entries = entries.split_y(above)
        if self._on_first_page:
            voyage, progress = voyage.split_x(voyage.width // 2, gap=LABEL_INDENT)
            draw_column(voyage, [VOYAGE], self._picker)
            self._draw_progress(progress)
        for column, lines in zip(entries.split_x(entries.width // 2), columns, strict=True):
            draw_column(column, lines, self._picker)
        if feed.height > FACE_ROWS or free_seat(session):
            seat, feed = feed.split_y(1)
            draw_free_seat(seat, session)
        self._feed.draw(feed.inset(1))
        draw_invitation(invitation.inset(1), session)
        self._chat.draw(page.row(-1))

    def _draw_wide(self, page: Canvas) -> None:
        session = self._session
        foot = INVITATION_ROWS if session.open_to_friends and not page.look.touch else 1
        body, invitation = page.split_y(-foot)
        labels = LABEL_INDENT + max(width(game.title) for game in GAMES.values()) + 2
        entries, beside = body.split_x(max(page.width // 6, labels), gap=1)
        card, feed = beside.split_y(-FACE_ROWS if page.height < 34 else -2 * FACE_ROWS - 1, gap=1)
        self._draw_entries(entries)
        self._draw_card(card)
        self._feed.draw(feed.split_x(-1)[0])
        draw_free_seat(beside.row(card.height), session)
        if session.open_to_friends:
            draw_invitation(invitation.inset(1), session)
        elif not page.look.touch:
            invitation.put(1, 0, HOW_TO_INVITE, DIM)
        self._chat.draw(invitation.row(-1))

    def _draw_card(self, card: Canvas) -> None:
        item = self._picker.items[self._picker.index]
        cover = GAMES[item.value].cover if item.value in GAMES else COVERS[item.value]
        note = voyage_so_far(self._party) if item is VOYAGE and self._party else item.note
        caption = wrap(note, card.width - (2 if card.narrow else 4))
        rows = CAPTION_ROWS if card.narrow else max(len(caption), CAPTION_ROWS - 1)
        draw_cover(card, cover, self._picker.moved_at, caption, rows)

    def _draw_entries(self, column: Canvas) -> None:
        column.fill(PANEL)
        lines = lines_of(self._groups, spaced=True)
        if len(lines) + 2 > column.height:
            lines = lines_of(self._groups)
        has_progress = self._on_first_page and self._party and len(lines) < column.height
        if has_progress:
            lines.insert(1, "")
        area = column.split_y(max(column.height - len(lines) + 1, 0) // 2)[1]
        draw_column(area, lines, self._picker)
        if has_progress:
            self._draw_progress(area.row(1).split_x(LABEL_INDENT)[1])

    def _draw_progress(self, line: Canvas) -> None:
        if self._party:
            menu_groups.draw_stops_reached(line, min(self._party["steps"], VOYAGE_STEPS))

    def own_hints(self) -> Hints:
        game, touch = GAMES.get(self._picker.value), self._app.look.touch
        words = "play" if game else "set off" if self._picker.value == VOYAGE.value else "select"
        keys = [Hint("Enter", words, main=True)]
        if game and game.starts_at_once:
            words = "play" if self._narrow and not touch else "play DY-73"
            keys = [Hint("Enter", words, main=True), Hint("→", "company")]
        if len(self._session.lobby["players"]) > 1 or self._feed.chat_lines:
            keys += self._chat.talk_hints()
        if touch and free_seat(self._session):
            keys.append(Hint("F", "free seat"))
        explain = Hint("?", "rules" if game else "help")
        leave = Hint("Esc", "exit") if self._on_first_page else BACK
        return [CHOOSE, *keys, INVITE_HINT, explain, leave]

    def own_press(self, key: str) -> None:
        entry = self._picker.value
        game = GAMES.get(entry)
        if key == "enter" or (game and direction(key) == "right"):
            self._app.beep()
            self._choose(entry, with_company=key != "enter")
        elif command(key) == "f":
            self.finish(("join", False))
        elif command(key) == "?":
            self._app.show(game.rules_page() if game else help_page(self._session))
        elif key == "esc":
            self._escape()
        else:
            self._picker.press(key)

    def _choose(self, entry: str, with_company: bool) -> None:
        if entry == "more":
            self._turn_to(menu_groups.second_page(self._session))
        elif entry == "back":
            self._go_back()
        else:
            self.finish((entry, with_company))

    def _escape(self) -> None:
        if not self._on_first_page:
            self._go_back()
        elif self._picker.value == "exit":
            self.finish(("exit", False))
        elif not self._app.look.touch:  # it only highlights Exit, so an extra Esc does not quit
            self._highlight("exit")
        elif confirm(self._app, "Leave the arcade?", "No, stay", "Yes, leave"):
            self.finish(("exit", False))

    def invite(self) -> None:
        """Invite friends. After the first invitation, go to the party, where they will arrive."""
        before = self._session.open_to_friends
        super().invite()
        if self._session.open_to_friends and not before:
            self.finish((VOYAGE.value, False))
