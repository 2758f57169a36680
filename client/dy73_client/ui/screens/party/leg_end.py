"""The end of a leg: its podium, and three awards."""

import time

from dy73.party import VOYAGE_LEGS, PartyListing
from dy73_client.ui.kit.art.podium import Finisher, draw_podium
from dy73_client.ui.kit.art.space import draw_confetti, draw_stars
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.hints import Hint, Hints
from dy73_client.ui.kit.screen import draw_header
from dy73_client.ui.kit.text import counted, line_width, ordinal, shorten
from dy73_client.ui.kit.theme import ACCENT, DIM, GOLD, PANEL, PLAIN, Span
from dy73_client.ui.session import members
from dy73_client.ui.session.chat import REACT_HINT, TALK_HINT
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.session.gathering import GatheringScreen

ANIMATION_SECONDS = 4.0
PODIUM_STEPS = MAX_AWARDS = 3
MIN_SECONDS = 1.0  # on screen after it is hurried, so that an extra Enter does not skip it


class LegEndScreen(GatheringScreen[None]):
    def __init__(self, session: ClientSession, party: PartyListing) -> None:
        super().__init__(session)
        self._party = party
        self._ranked = party["podium"] or []
        self._feed.name_styles = {s["name"]: members.style_of(s["colour"]) for s in self._ranked}
        self._began = time.perf_counter()
        self._hurried = False

    def draw(self, canvas: Canvas) -> None:
        legs = self._party["legs"]
        page = draw_header(canvas, "End of the leg", f"leg {legs}")
        progress = 1 if self._hurried else canvas.clock.progress(self._began, ANIMATION_SECONDS)
        top, below = page.split_y(-max(page.height // 5, 4) - 1)
        stage, awards = top.split_x(-max(top.width // 4, 28))
        draw_stars(top)
        draw_confetti(stage, min(progress * 1.5, 1))
        steps = []
        for step in self._ranked[:PODIUM_STEPS]:
            colour, place = members.colour_of(step["colour"]), self._place(step["points"])
            points = counted(step["points"], "point")
            steps.append(Finisher(step["name"], colour, place, place == 1, points))
        if steps:
            draw_podium(stage.inset(1).split_y(1)[1], steps, min(progress * 2, 1))
        self._draw_awards(awards.middle(awards.width - 2, min(awards.height - 2, 19)), progress)
        rest, feed = below.split_y(1)
        rest.fill(PANEL)
        self._draw_runners_up(rest.inset(1))
        self._chat.draw(rest)
        self._feed.draw(feed.inset(1))

    def _place(self, points: int) -> int:
        return 1 + sum(step["points"] > points for step in self._ranked)

    def _draw_awards(self, canvas: Canvas, progress: float) -> None:
        """Reveal the awards one by one, once the rockets have landed."""
        panel = canvas.panel("Awards")
        spacing = max(panel.height // 3, 4)
        for index, award in enumerate(self._party["awards"][:MAX_AWARDS]):
            if progress >= 0.4 + 0.25 * index:
                y, style = 1 + index * spacing, self._feed.name_styles.get(award["name"], ACCENT)
                panel.put(0, y, shorten(award["title"], panel.width), GOLD)
                panel.put(0, y + 1, shorten(award["name"], panel.width), style)
                panel.put(0, y + 2, shorten(award["reason"], panel.width), PLAIN)

    def _draw_runners_up(self, line: Canvas) -> None:
        spans: list[Span] = []
        for step in self._ranked[PODIUM_STEPS:]:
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

    def invite(self) -> None:
        """Do nothing: this screen has no invitation."""

    def own_hints(self) -> Hints:
        onward = "fly on" if self._party["legs"] <= VOYAGE_LEGS else "play on"
        return [
            Hint("Enter", onward if self._all_shown else "hurry", main=True),
            TALK_HINT,
            REACT_HINT,
        ]

    def own_press(self, key: str) -> None:
        if key not in ("enter", "esc"):
            return
        if not self._all_shown:
            self._hurried, self._began = True, time.perf_counter()
        elif self._has_lasted(MIN_SECONDS):
            self._app.beep()
            self.finish(None)

    @property
    def _all_shown(self) -> bool:
        return self._hurried or self._has_lasted(ANIMATION_SECONDS)

    def _has_lasted(self, seconds: float) -> bool:
        return time.perf_counter() - self._began >= seconds * self._app.settings.pace
