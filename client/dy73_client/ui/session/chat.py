"""Chat, for any screen: it adds to a feed, and takes the keys while a line is being typed."""

from functools import partial

from dy73 import notices
from dy73.text import COMPUTER_NAME, MAX_CHAT
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.editor import LineEditor
from dy73_client.ui.kit.keys import command, direction
from dy73_client.ui.kit.pages import draw_sheet
from dy73_client.ui.kit.screen import Hints, Screen, draw_header
from dy73_client.ui.kit.text import wrap
from dy73_client.ui.kit.theme import ACCENT, DIM, PANEL, PLAIN
from dy73_client.ui.kit.widgets import PAGE
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.session.feed import Feed

CHAT_KEYS = ("t", "tab")
REACTIONS = {"7": "Ha!", "8": "Wow!", "9": "Nooo!", "0": "Well played!"}  # no game has these keys
TALK_HINT, REACT_HINT = ("T", "talk"), ("7-0", "react")


class ChatBox:
    def __init__(self, session: ClientSession, feed: Feed, *tables: int | None) -> None:
        """It shows what was said at these tables. None is the lobby, and the party."""
        self._session = session
        self._feed = feed
        self._tables = tables or (None,)
        self._heard = 0
        self._remark: int | None = None  # the last of DY-73's that was heard

    @property
    def typing(self) -> bool:
        return self._session.draft is not None

    def lines(self) -> list[notices.Chat]:
        return [line for line in self._session.player.chat if line.table in self._tables]

    def listen(self, spoilers: bool = True) -> None:
        """Without `spoilers`, DY-73 waits: it knows a result before the board has shown it."""
        party, lines = self._session.player.party_news, self.lines()
        earlier = self._remark is None
        if earlier:  # of what it said before this screen, only the last line is still news
            remarks = [0, 0, *(line.line for line in lines if line.name == COMPUTER_NAME)]
            self._remark = remarks[-2]
        for line in lines:
            if line.name != COMPUTER_NAME and line.line > self._heard:
                self._heard = line.line
                self._feed.chat(line.name, line.text, fresh=not earlier)
            elif line.name == COMPUTER_NAME and line.line > (self._remark or 0) and spoilers:
                self._remark = line.line
                at_once = earlier or not self._session.app.settings.pace
                if party and line.table is None:
                    self._feed.say(line.text, party["mood"], at_once)
                elif line.table is not None:  # news of that table, which must not scroll away
                    self._feed.chat(line.name, line.text, fresh=not earlier)

    def hints(self) -> Hints:
        return [("Enter", "say it"), ("PgUp", "earlier lines"), ("Esc", "never mind")]

    def press(self, key: str, openers: tuple[str, ...] = CHAT_KEYS) -> bool:
        """Returns whether the key was for the chat."""
        if key == "pageup" or (key == "up" and self.typing):
            self._session.app.show(ChatHistory(self, self._feed))
            return True
        return self.write(key, openers)

    def write(self, key: str, openers: tuple[str, ...] = CHAT_KEYS) -> bool:
        session, editor = self._session, self._session.draft
        if editor is None and command(key) in REACTIONS:
            reaction = REACTIONS[command(key)]
            session.app.start(partial(session.player.say, reaction))  # a snake cannot wait
        elif editor is None:
            session.draft = LineEditor(MAX_CHAT) if command(key) in openers else None
            return self.typing
        elif key not in ("enter", "esc"):
            editor.press(key)
        else:
            session.draft = None
            said = key == "enter" and editor.text.strip()
            if said and not session.attempt(partial(session.player.say, editor.text)):
                session.draft = editor
        return True

    def draw(self, line: Canvas) -> None:
        if self._session.draft:
            line.fill(PANEL)
            x = line.put(1, 0, "Say: ", ACCENT)
            self._session.draft.draw(line.part(x, 0, line.width, 1))


def draw_reactions(line: Canvas) -> None:
    x = 0
    for key, words in REACTIONS.items():
        end = line.spans(x, 0, [(key, PLAIN), (f" {words}", DIM)])
        line.part(x, 0, end - x, 1).on_click(partial(str, key))
        x = end + 3


class ChatHistory(Screen[None]):
    def __init__(self, chat: ChatBox, feed: Feed) -> None:
        self._chat = chat
        self._feed = feed
        self._back = 0  # rows up from the latest

    def draw(self, canvas: Canvas) -> None:
        page = draw_header(canvas, "Chat")
        sheet, typing = draw_sheet(page, 80, page.height).split_y(-1)
        sheet = sheet.panel()
        entries = [self._feed.spoken_by(line.name, line.text) for line in self._chat.lines()]
        rows = [(entry, row) for entry in entries for row in wrap(entry.text, sheet.width)]
        self._back = max(min(self._back, len(rows) - sheet.height), 0)
        end = len(rows) - self._back
        for y, (entry, row) in enumerate(rows[max(end - sheet.height, 0) : end]):
            entry.draw(sheet, y, [row])
        if not rows:
            sheet.put(0, 0, "Nobody has said anything yet.", DIM)
        typing.fill(PANEL)
        draw_reactions(typing.inset(2))
        self._chat.draw(typing)

    def hints(self) -> Hints:
        if self._chat.typing:
            return [("↑↓", "scroll"), ("Enter", "say it"), ("Esc", "never mind")]
        return [("↑↓", "scroll"), ("PgUp PgDn", "page"), TALK_HINT, ("Esc", "back")]

    def scroll(self, rows: int) -> None:
        self._back = max(self._back - rows, 0)

    def press(self, key: str) -> None:
        way = key if self._chat.typing else direction(key) or key
        if rows := {"up": -1, "down": 1, "pageup": -PAGE, "pagedown": PAGE}.get(way):
            self.scroll(rows)
        elif self._chat.write(key):
            self._back = 0 if key == "enter" or command(key) in REACTIONS else self._back
        elif key in ("esc", "enter"):
            self.finish(None)
