"""Chat, for any screen: it adds to a feed, and takes the keys while a line is being typed."""

from dy73.text import MAX_CHAT
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.editor import LineEditor
from dy73_client.ui.kit.keys import command
from dy73_client.ui.kit.screen import Hints
from dy73_client.ui.kit.theme import ACCENT, PANEL
from dy73_client.ui.session.feed import Feed
from dy73_client.ui.session.visit import Visit

CHAT_KEYS = ("t", "tab")


class Chat:
    def __init__(self, visit: Visit, feed: Feed, table: int | None) -> None:
        self._visit = visit
        self._feed = feed
        self._table = table
        self._heard = 0

    @property
    def typing(self) -> bool:
        return self._visit.draft is not None

    def listen(self) -> None:
        for line in self._visit.player.chat:
            if line.line > self._heard and line.table == self._table:
                self._heard = line.line
                self._feed.chat(line.name, line.text)

    def hints(self) -> Hints:
        return [("Enter", "say it"), ("Esc", "never mind")]

    def press(self, key: str, openers: tuple[str, ...] = CHAT_KEYS) -> bool:
        """Returns whether the key was for the chat."""
        editor = self._visit.draft
        if editor is None:
            self._visit.draft = LineEditor(MAX_CHAT) if command(key) in openers else None
            return self.typing
        if key not in ("enter", "esc"):
            editor.press(key)
        elif (
            key == "esc"
            or not editor.text.strip()
            or self._visit.attempt(lambda: self._visit.player.say(editor.text))
        ):
            self._visit.draft = None
        return True

    def draw(self, line: Canvas) -> None:
        if self._visit.draft:
            line.fill(PANEL)
            x = line.put(1, 0, "Say: ", ACCENT)
            self._visit.draft.draw(line.part(x, 0, line.width, 1))
