"""The end of a leg: its podium, and three awards."""

import time

from dy73.party import VOYAGE_STEPS, PartyListing
from dy73_client.ui.kit.art.podium import Finisher, draw_podium
from dy73_client.ui.kit.art.space import draw_confetti, draw_stars
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.hints import Hint, Hints
from dy73_client.ui.kit.screen import draw_header
from dy73_client.ui.kit.text import counted, line_width, ordinal, shorten
from dy73_client.ui.kit.theme import ACCENT, DIM, GOLD, PANEL, PLAIN, SMALL_TABLE, SPACE, Span
from dy73_client.ui.session import members
from dy73_client.ui.session.chat import REACT_HINT, TALK_HINT
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.session.gathering import GatheringScreen

ANIMATION_SECONDS = 4.0
PODIUM_STEPS = MAX_AWARDS = 3
MIN_SECONDS = 1.0  # on screen after it is hurried, so that an extra Enter does not skip it
RUNNERS_UP_ROWS, NARROW_RUNNERS_UP_ROWS = 1, 2  # a crowd has twice as many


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
        rows = NARROW_RUNNERS_UP_ROWS if page.narrow else RUNNERS_UP_ROWS
        rows *= 2 if len(self._ranked) > SMALL_TABLE + 1 else 1  # DY-73 may have a place too
        stage, awards, rest, feed = (_stack if page.narrow else _side_by_side)(page, rows)
        draw_confetti(stage, min(progress * 1.5, 1))
        steps = []
        for step in self._ranked[:PODIUM_STEPS]:
            colour, place = members.colour_of(step["colour"]), self._place(step["points"])
            points = counted(step["points"], "point")
            steps.append(Finisher(step["name"], colour, place, place == 1, points))
        if steps:
            draw_podium(stage.inset(1).split_y(1)[1], steps, min(progress * 2, 1))
        self._draw_awards(awards, progress)
        rest.fill(SPACE if page.narrow else PANEL)
        self._draw_runners_up(rest.inset(1))
        self._feed.draw(feed.inset(1), spare_rows=1 if page.narrow and self._chat.typing else 0)
        self._chat.draw(feed.row(-1) if page.narrow else rest.row(-1))

    def _place(self, points: int) -> int:
        return 1 + sum(step["points"] > points for step in self._ranked)

    def _draw_awards(self, canvas: Canvas, progress: float) -> None:
        """Reveal the awards one by one, once the rockets have landed."""
        panel = canvas.panel("Awards")
        spacing = panel.height // MAX_AWARDS if panel.narrow else max(panel.height // MAX_AWARDS, 4)
        for index, award in enumerate(self._party["awards"][:MAX_AWARDS]):
            if progress < 0.4 + 0.25 * index:
                break
            entry = panel.split_y(index * spacing + (spacing > 2))[1]
            end = entry.put(0, 0, shorten(award["title"], entry.width), GOLD)
            name = entry.part(end + 2, 0, entry.width, 1) if entry.narrow else entry.row(1)
            style = self._feed.name_styles.get(award["name"], ACCENT)
            name.put(0, 0, shorten(award["name"], name.width), style)
            reason = entry.row(1).inset(2) if entry.narrow else entry.row(2)
            reason.put(0, 0, shorten(award["reason"], reason.width), PLAIN)

    def _draw_runners_up(self, area: Canvas) -> None:
        """List those who are not on the podium, and count any for whom there is no room."""
        entries: list[list[Span]] = [
            [
                (f"{ordinal(self._place(step['points']))} ", DIM),
                (shorten(step["name"], members.SHORT_NAME), members.style_of(step["colour"])),
                (f" {step['points']}", PLAIN),
            ]
            for step in self._ranked[PODIUM_STEPS:]
        ]
        if not entries and self._party["legs"] <= VOYAGE_STEPS:
            entries = [[("Five games, and the tank is full.", PLAIN)]]
        lines, kept = _flow(entries, area.width), len(entries)
        while len(lines) > area.height:
            kept -= 1
            lines = _flow([*entries[:kept], [(f"and {len(entries) - kept} more", DIM)]], area.width)
        for y, line in enumerate(lines):
            if area.narrow:
                area.centre_spans(y, line)
            else:
                area.spans(0, y, line)

    def invite(self) -> None:
        """Do nothing: this screen has no invitation."""

    def own_hints(self) -> Hints:
        onward = "fly on" if self._party["legs"] <= VOYAGE_STEPS else "play on"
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


def _side_by_side(page: Canvas, runners_up_rows: int) -> tuple[Canvas, Canvas, Canvas, Canvas]:
    """Split a wide page into areas for the podium, the awards, the runners-up and the feed."""
    top, below = page.split_y(-max(page.height // 5, 4) - runners_up_rows)
    stage, awards = top.split_x(-max(top.width // 4, 28))
    draw_stars(top)
    awards = awards.middle(awards.width - 2, min(awards.height - 2, 19))
    return stage, awards, *below.split_y(runners_up_rows)


def _stack(page: Canvas, runners_up_rows: int) -> tuple[Canvas, Canvas, Canvas, Canvas]:
    """Split a narrow page into the same areas."""
    rows_for_each_award = 3 if page.height >= 36 else 2
    top, feed = page.split_y(-(page.height // 5))
    top, awards = top.split_y(-(MAX_AWARDS * rows_for_each_award + 2))
    stage, runners_up = top.split_y(-runners_up_rows)
    draw_stars(stage)
    return stage, awards.inset(1), runners_up, feed


def _flow(entries: list[list[Span]], columns: int) -> list[list[Span]]:
    """Arrange the entries in lines, with as many on each as fit."""
    lines: list[list[Span]] = []
    for entry in entries:
        if lines and line_width(longer := [*lines[-1], ("   ", PLAIN), *entry]) <= columns:
            lines[-1] = longer
        else:
            lines.append(entry)
    return lines
