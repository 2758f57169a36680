"""The end of a leg: its podium, and three awards."""

import time

from dy73.party import VOYAGE_LEGS, PartyListing
from dy73_client.ui.kit.art.podium import Step, draw_podium
from dy73_client.ui.kit.art.space import draw_confetti, draw_stars
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.screen import Hints, Screen, draw_header
from dy73_client.ui.kit.text import counted, line_width, ordinal, shorten
from dy73_client.ui.kit.theme import ACCENT, DIM, GOLD, PANEL, PLAIN, Span
from dy73_client.ui.session import members
from dy73_client.ui.session.chat import REACT_HINT, TALK_HINT, ChatBox
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.session.feed import Feed

SECONDS = 4.0
STEPS = 3
SETTLE_SECONDS = 1.0  # after it is hurried: an Enter too many must not skip it unseen


class LegEndScreen(Screen[None]):
    def __init__(self, session: ClientSession, party: PartyListing) -> None:
        self._session = session
        self._party = party
        self._ranked = party["podium"] or []
        self._feed = Feed()
        self._feed.name_styles = {s["name"]: members.style_of(s["colour"]) for s in self._ranked}
        self._chat = ChatBox(session, self._feed)
        self._began = time.perf_counter()
        self._hurried = False

    def update(self, now: float) -> float | None:
        self._chat.listen()
        return self._feed.update(now, self._session.app.settings.pace)

    def draw(self, canvas: Canvas) -> None:
        legs = self._party["legs"]
        page = draw_header(canvas, "End of the leg", f"leg {legs}")
        progress = 1 if self._hurried else canvas.clock.progress(self._began, SECONDS)
        top, below = page.split_y(-max(page.height // 5, 4) - 1)
        stage, awards = top.split_x(-max(top.width // 4, 28))
        draw_stars(top)
        draw_confetti(stage, min(progress * 1.5, 1))
        steps = [
            Step(
                step["name"],
                members.colour_of(step["colour"]),
                place := self._place(step["points"]),
                place == 1,
                counted(step["points"], "point"),
            )
            for step in self._ranked[:STEPS]
        ]
        if steps:
            draw_podium(stage.inset(1).split_y(1)[1], steps, min(progress * 2, 1))
        self._draw_awards(awards.middle(awards.width - 2, min(awards.height - 2, 19)), progress)
        rest, talk = below.split_y(1)
        rest.fill(PANEL)
        self._draw_the_rest(rest.inset(1))
        self._chat.draw(rest)
        self._feed.draw(talk.inset(1))

    def _place(self, points: int) -> int:
        return 1 + sum(step["points"] > points for step in self._ranked)

    def _draw_awards(self, canvas: Canvas, progress: float) -> None:
        """One after another, once the rockets have landed."""
        panel = canvas.panel("Awards")
        spacing = max(panel.height // 3, 4)
        for index, award in enumerate(self._party["awards"][:STEPS]):
            if progress >= 0.4 + 0.25 * index:
                y, style = 1 + index * spacing, self._feed.name_styles.get(award["name"], ACCENT)
                panel.put(0, y, shorten(award["title"], panel.width), GOLD)
                panel.put(0, y + 1, shorten(award["name"], panel.width), style)
                panel.put(0, y + 2, shorten(award["reason"], panel.width), PLAIN)

    def _draw_the_rest(self, line: Canvas) -> None:
        spans: list[Span] = []
        for step in self._ranked[STEPS:]:
            entry = [
                (f"{ordinal(self._place(step['points']))} ", DIM),
                (shorten(step["name"], 10), members.style_of(step["colour"])),
                (f" {step['points']}   ", PLAIN),
            ]
            if line_width(spans + entry) > line.width:
                break
            spans += entry
        if not spans and self._party["legs"] <= VOYAGE_LEGS:
            spans = [("Five games, and the tank is full.", PLAIN)]
        line.spans(0, 0, spans)

    def hints(self) -> Hints:
        if self._chat.typing:
            return self._chat.hints()
        onward = "fly on" if self._party["legs"] <= VOYAGE_LEGS else "play on"
        return [("Enter", onward if self._all_shown else "hurry"), TALK_HINT, REACT_HINT]

    def press(self, key: str) -> None:
        if self._chat.press(key) or key not in ("enter", "esc"):
            return
        if not self._all_shown:
            self._hurried, self._began = True, time.perf_counter()
        elif self._seconds_shown >= SETTLE_SECONDS * self._session.app.settings.pace:
            self._session.app.beep()
            self.finish(None)

    @property
    def _seconds_shown(self) -> float:
        return time.perf_counter() - self._began

    @property
    def _all_shown(self) -> bool:
        return self._hurried or self._seconds_shown >= SECONDS * self._session.app.settings.pace
