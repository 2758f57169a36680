"""The chat on any screen: it copies new lines into the feed, and takes the keys while typing."""

import re
from collections.abc import Collection
from functools import partial

from dy73.invite import code_pattern, parse_invite
from dy73.notices import ChatLine
from dy73.text import COMPUTER_NAME, MAX_CHAT
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.hints import BACK, Hint, Hints
from dy73_client.ui.kit.keys import command, direction
from dy73_client.ui.kit.questions import draw_sheet
from dy73_client.ui.kit.screen import Screen, draw_header
from dy73_client.ui.kit.text import wrap
from dy73_client.ui.kit.theme import ACCENT, DIM, PANEL, PLAIN
from dy73_client.ui.kit.widgets import PAGE, LineEditor
from dy73_client.ui.session.bubbles import Bubbles
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.session.feed import Feed
from dy73_client.ui.session.feed_lines import Exchange

LOBBY = None  # in place of a table's number: the chat that the lobby and the party share
HIDDEN_CODE = "(hidden)"
CHAT_KEYS = ("t", "tab")
REACTIONS = {"7": "Ha!", "8": "Wow!", "9": "Nooo!", "0": "Well played!"}  # no game has these keys
TALK_HINT = Hint("T", "talk", starts_typing=True)
REACT_HINT = Hint("7-0", "react", choices=tuple(Hint(*each) for each in REACTIONS.items()))
ANSWER_SECONDS = 2.0  # DY-73 answers a question sooner than this
_DY73 = re.compile(r"\bdy(\b|73)", re.IGNORECASE)


class ChatBox:
    """Shows what is said at the given tables, and lets the player type a line."""

    def __init__(
        self, session: ClientSession, feed: Feed, tables: Collection[int | None] = (LOBBY,)
    ) -> None:
        self._session = session
        self.feed = feed
        self._tables = tables
        self._bubbles = Bubbles()
        self._questions: list[tuple[ChatLine, Exchange]] = []  # those yet to be answered
        self._backlog_ends: int | None = None  # the number of DY-73's last line before this opened
        self._last_from_people = self._last_from_dy73 = 0  # the numbers of the last lines copied

    @property
    def typing(self) -> bool:
        return self._session.chat_draft is not None

    def lines(self) -> list[ChatLine]:
        return [line for line in self._session.player.chat if line.table in self._tables]

    def text_of(self, line: ChatLine) -> str:
        """Return the line's text, but hide any pasted invite's code from a browser guest."""
        if not self._session.by_browser:
            return line.text
        code = parse_invite(self._session.player.invite).code
        return code_pattern(code).sub(HIDDEN_CODE, line.text)

    def update(self, hold_back_dy73: bool = False) -> None:
        """Copy new lines into the feed. DY-73's can be held back until a later update."""
        lines = self.lines()
        if self._backlog_ends is None:
            numbers = [line.line for line in lines if line.name == COMPUTER_NAME]
            self._backlog_ends = max(numbers, default=0)
        for line in lines:
            if line.name != COMPUTER_NAME:
                if line.line > self._last_from_people:
                    self._last_from_people = line.line
                    self._copy_from_person(line)
            elif line.line > self._last_from_dy73 and not hold_back_dy73:
                self._last_from_dy73 = line.line
                self._copy_from_dy73(line, self._backlog_ends)

    def _copy_from_person(self, line: ChatLine) -> None:
        said_at, is_reaction = (
            self._session.chat_times.said_at(line),
            line.text in REACTIONS.values(),
        )
        exchange = self.feed.chat(line.name, self.text_of(line), said_at, brief=is_reaction)
        if is_reaction:
            self._bubbles.add(line.name, line.text, said_at)
        elif _DY73.search(line.text):
            self._questions.append((line, exchange))

    def _copy_from_dy73(self, line: ChatLine, backlog_ends: int) -> None:
        """Of its announcements from before this screen opened, show only the last."""
        party, said_at = self._session.player.party_news, self._session.chat_times.said_at(line)
        at_once = line.line <= backlog_ends or not self._session.app.settings.pace
        if line.table is not LOBBY:  # news about the table, which must not scroll away
            self.feed.chat(line.name, line.text, said_at)
        elif party and (question := self._take_question(line)):
            self.feed.answer(question, line.text, party["mood"], at_once, said_at)
        elif party and line.line >= backlog_ends:
            self.feed.say(line.text, party["mood"], at_once, said_at)

    def _take_question(self, reply: ChatLine) -> Exchange | None:
        """Return the question that this line of DY-73's answers, if it is an answer."""
        said_at = self._session.chat_times.said_at
        while self._questions and self._questions[0][0].line < reply.line:
            question, exchange = self._questions.pop(0)
            if said_at(reply) - said_at(question) < ANSWER_SECONDS:
                return exchange
        return None

    def talk_hints(self) -> Hints:
        """The hints for joining in. A terminal has no room to list the keys that react."""
        return [TALK_HINT, REACT_HINT] if self._session.app.look.touch else [TALK_HINT]

    def hints(self) -> Hints:
        return [
            Hint("Enter", "say it", main=True),
            Hint("PgUp", "earlier" if self._session.app.look.touch else "earlier lines"),
            Hint("Esc", "never mind"),
        ]

    def press(self, key: str, talk_keys: tuple[str, ...] = CHAT_KEYS) -> bool:
        """Handle the key if it is meant for the chat, and return whether it was."""
        session, draft = self._session, self._session.chat_draft
        if key == "pageup" or (draft and key == "up"):
            session.app.show(ChatHistory(self))
        elif draft and key in ("enter", "esc"):
            session.chat_draft = None
            to_send = key == "enter" and draft.text.strip()
            if to_send and not session.attempt(partial(session.player.say, draft.text)):
                session.chat_draft = draft
        elif draft:
            draft.press(key)
        elif command(key) in REACTIONS:  # not awaited, so that a game of Snake is not held up
            session.app.start(partial(session.player.say, REACTIONS[command(key)]))
        elif command(key) in talk_keys:
            session.chat_draft = LineEditor(MAX_CHAT)
        else:
            return False
        return True

    def draw(self, line: Canvas) -> None:
        """Draw the line being typed, if any, and have the reactions drawn over the screen."""
        line.draw_last(partial(self._bubbles.draw, name_styles=self.feed.name_styles))
        if draft := self._session.chat_draft:
            line.keep_clear()
            line.fill(PANEL)
            x = line.put(1, 0, "Say: ", ACCENT)
            draft.draw(line.part(x, 0, line.width, 1), "Say something", prose=True)


def draw_reactions(line: Canvas) -> None:
    """List the keys that react. A touch screen has `REACT_HINT`'s button instead."""
    if line.look.touch:
        return
    spare = line.width - sum(len(f"{key} {words}") for key, words in REACTIONS.items())
    x, gap = 0, max(min(spare // (len(REACTIONS) - 1), 3), 1)
    for key, words in REACTIONS.items():
        end = line.spans(x, 0, [(key, PLAIN), (f" {words}", DIM)])
        line.part(x, 0, end - x, 1).on_click(partial(str, key))
        x = end + gap


class ChatHistory(Screen[None]):
    def __init__(self, chat: ChatBox) -> None:
        self._chat = chat
        self._rows_back = 0  # from the latest

    def draw(self, canvas: Canvas) -> None:
        page = draw_header(canvas, "Chat")
        sheet, typing = draw_sheet(page, 80, page.height).split_y(-1)
        sheet = sheet.panel()
        canvas.keep_clear()
        entries = [
            self._chat.feed.spoken_by(line.name, self._chat.text_of(line))
            for line in self._chat.lines()
        ]
        rows = [(entry, row) for entry in entries for row in wrap(entry.text, sheet.width)]
        self._rows_back = max(min(self._rows_back, len(rows) - sheet.height), 0)
        end = len(rows) - self._rows_back
        for y, (entry, row) in enumerate(rows[max(end - sheet.height, 0) : end]):
            entry.draw(sheet, y, [row])
        if not rows:
            sheet.put(0, 0, "Nobody has said anything yet.", DIM)
        typing.fill(PANEL)
        draw_reactions(typing.inset(2))
        self._chat.draw(typing)

    def hints(self) -> Hints:
        if self._chat.typing:
            return [
                Hint("↑↓", "scroll"),
                Hint("Enter", "say it", main=True),
                Hint("Esc", "never mind"),
            ]
        return [Hint("↑↓", "scroll"), Hint("PgUp PgDn", "page"), *self._chat.talk_hints(), BACK]

    def scroll(self, rows: int) -> None:
        self._rows_back = max(self._rows_back - rows, 0)

    def press(self, key: str) -> None:
        move = key if self._chat.typing else direction(key) or key
        if rows := {"up": -1, "down": 1, "pageup": -PAGE, "pagedown": PAGE}.get(move):
            self.scroll(rows)
        elif self._chat.press(key):
            if key == "enter" or command(key) in REACTIONS:
                self._rows_back = 0
        elif key in ("esc", "enter"):
            self.finish(None)
