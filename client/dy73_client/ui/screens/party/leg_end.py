"""The ceremony at the end of a leg: the places, any roll-off, the crown, and then the awards."""

import math
import time

from dy73.party import Award, PartyListing, PodiumStep
from dy73.text import COMPUTER_NAME
from dy73_client.ui.kit.art.face import FACE_ROWS
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.hints import Hint, Hints
from dy73_client.ui.kit.screen import draw_header
from dy73_client.ui.kit.sections import (
    MARGINS,
    Line,
    Section,
    draw_sections,
    flow,
    flow_within,
    roomy_rows_of,
    rows_of,
    wrapped,
)
from dy73_client.ui.kit.text import counted, ordinal, shorten, width
from dy73_client.ui.kit.theme import ACCENT, BOLD, DIM, GOLD, PANEL, PLAIN
from dy73_client.ui.screens.ceremony.crowning import draw_crowning, winner_of
from dy73_client.ui.screens.ceremony.places import draw_places
from dy73_client.ui.screens.ceremony.roll_off import draw_roll_off
from dy73_client.ui.screens.ceremony.running_order import RunningOrder
from dy73_client.ui.screens.party.scores import score_bars
from dy73_client.ui.screens.voyage.errand import errand_outcome
from dy73_client.ui.screens.voyage.poster import STEADY_SECONDS
from dy73_client.ui.session import members
from dy73_client.ui.session.chat import REACT_HINT, TALK_HINT
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.session.gathering import GatheringScreen

OPENING = "Five games, and only one crown. Engines on, everybody!"
ON_PEDESTALS = 3
NARROW_STAGE_ROWS, WIDE_STAGE_ROWS = 10, 17  # a stage with more shares them with the other places
SIDE_COLUMNS = 28  # the fewest for the awards beside the podium


class LegEndScreen(GatheringScreen[None]):
    def __init__(self, session: ClientSession, party: PartyListing) -> None:
        """`party` must have a podium."""
        super().__init__(session)
        self._party = party
        self._podium = party["podium"] or []
        self._order = RunningOrder(self._podium, party["decider"])
        on_podium = {step["name"]: members.style_of(step["colour"]) for step in self._podium}
        self._feed.name_styles = members.name_styles(party["members"]) | on_podium
        self._began = self._last_key_at = time.perf_counter()
        self._announced = False
        self._tribute = self._line_about_the_winner()
        if self._app.settings.pace:
            self._feed.say(OPENING, "sly")

    def _line_about_the_winner(self) -> str:
        """DY-73 ends a leg with this and a line about the errand. The chat shows only the last."""
        party, winner = self._party, self._podium[0]["name"]
        said = [line.text for line in self._chat.lines() if line.name == COMPUTER_NAME]
        had_errand = party["moved_on"] or party["errand"]
        if party["played"] or not had_errand or len(said) < 2:
            return ""
        return said[-2] if winner == COMPUTER_NAME or winner in said[-2] else ""

    def _elapsed(self, now: float) -> float:
        """Return how far the ceremony has got, in seconds of its running order."""
        pace = self._app.settings.pace
        return (now - self._began) / pace if pace else math.inf

    def update(self, now: float) -> float | None:
        moment = self._order.at(self._elapsed(now))
        if moment.act in ("crown", "awards") and not self._announced:
            self._announced = True
            self._app.beep()
            if self._tribute:
                self._feed.say(self._tribute, "glad", at_once=moment.act == "awards")
        # DY-73's lines tell who won and whether the errand is done.
        self._chat.update(hold_back_dy73=moment.act != "awards")
        return self._feed.update(now, self._app.settings.pace)

    def draw(self, canvas: Canvas) -> None:
        page = draw_header(canvas, "End of the leg", f"leg {self._party['legs']}")
        seconds = self._order.seconds
        moment = self._order.at(canvas.clock.progress(self._began, seconds) * seconds)
        stage, feed = page.split_y(-max(page.height // 8, FACE_ROWS))
        if moment.act == "awards":
            self._draw_summary(stage, moment.progress)
        elif moment.act == "crown":
            draw_crowning(stage, self._party, moment.progress)
        elif moment.act == "roll":
            draw_roll_off(stage, self._party, moment)
        else:
            draw_places(stage, self._party, moment)
        self._feed.draw(feed.inset(1), spare_rows=1 if self._chat.typing else 0)
        self._chat.draw(feed.row(-1))

    def _draw_summary(self, canvas: Canvas, progress: float) -> None:
        """Draw the podium, the other places, the awards one by one, and how the errand went."""
        side_columns = canvas.width if canvas.narrow else max(canvas.width // 4, SIDE_COLUMNS)
        columns, unlisted = side_columns - MARGINS, self._podium[ON_PEDESTALS:]
        errand = errand_outcome(self._party, columns, progress)
        sections = [self._awards(columns, progress), *([errand] if errand else [])]
        if canvas.narrow:
            stage, side = canvas.split_y(-rows_of(sections))
            strip_rows = max((stage.height - NARROW_STAGE_ROWS) // 3, 2)
            stage = self._draw_other_places(stage, unlisted, strip_rows)
        else:
            points = Section("Points", score_bars(self._podium, columns, self._feed.name_styles))
            if roomy_rows_of([points, *sections]) < canvas.height:
                sections, unlisted = [points, *sections], []
            strip_rows = max((canvas.height - WIDE_STAGE_ROWS) // 3, 1)
            stage, side = self._draw_other_places(canvas, unlisted, strip_rows).split_x(
                -side_columns
            )
        draw_crowning(stage, self._party, 1)
        draw_sections(side, sections)

    def _awards(self, columns: int, progress: float) -> Section:
        awards, lines = self._party["awards"], list[Line]()
        for index, award in enumerate(awards):
            entry = self._award(award, columns)
            lines += entry if progress >= index / len(awards) else [[] for _ in entry]
        return Section("Awards", lines)

    def _award(self, award: Award, columns: int) -> list[Line]:
        style = self._feed.name_styles.get(award["name"], ACCENT)
        room = max(columns - width(award["title"]) - 2, members.SHORT_NAME)
        heading = [[(award["title"], GOLD)], [(shorten(award["name"], room), style)]]
        return flow(heading, columns, gap="  ") + wrapped(columns, (award["reason"], PLAIN))

    def _draw_other_places(self, canvas: Canvas, steps: list[PodiumStep], rows: int) -> Canvas:
        """At the foot, tell the reader how they did and list these others. Return the rest."""
        reader = self._party["mine"] if len(self._party["mine"]) == 1 else []
        entries: list[Line] = [[(words, BOLD)] for words in [self._verdict()] if words]
        entries += [
            [
                (f"{ordinal(step['place'])} ", DIM),
                (shorten(step["name"], members.SHORT_NAME), members.style_of(step["colour"])),
                (f" {step['points']}", PLAIN),
            ]
            for step in steps
            if step["name"] not in reader
        ]
        lines = flow_within(entries, canvas.width - MARGINS, rows)
        rest, strip = canvas.split_y(canvas.height - len(lines))
        strip.fill(PANEL)
        for y, line in enumerate(lines):
            strip.spans(1, y, line)
        return rest

    def _verdict(self) -> str:
        """Return "" if several people share the screen, or the reader was not in the leg."""
        own = next((step for step in self._podium if [step["name"]] == self._party["mine"]), None)
        if own is None:
            return ""
        if own is winner_of(self._party):
            return "The crown is yours for the next leg."
        place, behind = ordinal(own["place"]), self._podium[0]["points"] - own["points"]
        rolls = (roll for rolls in self._party["decider"] for roll in rolls)
        if any(roll["name"] == own["name"] for roll in rolls):
            return f"You came {place}, by one roll of a die."
        if behind and own in self._podium[:ON_PEDESTALS]:
            return f"You came {place}, {counted(behind, 'point')} behind."
        return f"You came {place}, with {counted(own['points'], 'point')}."

    def invite(self) -> None:
        """Do nothing: this screen has no invitation."""

    def own_hints(self) -> Hints:
        onward = "fly on" if self._party["moved_on"] else "play on"
        over = self._elapsed(time.perf_counter()) >= self._order.seconds
        return [Hint("Enter", onward if over else "hurry", main=True), TALK_HINT, REACT_HINT]

    def own_press(self, key: str) -> None:
        """Skip to the crown, or from there to the end. Once it is over, go on."""
        now, pace, order = time.perf_counter(), self._app.settings.pace, self._order
        if now - self._last_key_at < STEADY_SECONDS * pace:
            return
        if (elapsed := self._elapsed(now)) < order.seconds:
            to_crown = elapsed < order.crown_begins and key != "esc"
            self._began = now - pace * (order.crown_begins if to_crown else order.seconds)
            self._last_key_at = now
        elif key in ("enter", "esc"):
            self.finish(None)
