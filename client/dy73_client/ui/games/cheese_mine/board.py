"""The board of Cheese Mine, with the mine above the two choices, and its entry in the menu."""

import time

from dy73.games.cheese_mine import CHEESE_MINE as OUTLINE
from dy73.games.cheese_mine import (
    CLIMB,
    DIG,
    DIVES,
    OUTCOMES,
    TOTALS,
    MineEvent,
    MineState,
)
from dy73_client.ui.games.cheese_mine import cover, highlight, layout, pictures, remarks, words
from dy73_client.ui.games.cheese_mine.panel import CLIMB_KEY, DIG_KEY, draw_panel
from dy73_client.ui.games.cheese_mine.scene import Phase, Scene, Sign
from dy73_client.ui.games.cheese_mine.scores import draw_roster
from dy73_client.ui.games.cheese_mine.show import Show
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.hints import Hint, Hints
from dy73_client.ui.kit.keys import direction
from dy73_client.ui.table.board import Animation, CheckedView, Controls, Shapes
from dy73_client.ui.table.game_entry import GameEntry
from dy73_client.ui.table.simultaneous import SimultaneousBoard

TRICKLE_SECONDS = 2.5  # dust falls for this long after a haul, and then the client can sleep
# A terminal does not say when a key is let go, so a held one is known only by its timing.
FIRST_REPEAT_SECONDS = 0.75  # a held key starts to repeat within this time
REPEAT_SECONDS = 0.2  # and then comes at least this often
ACTIONS = {CLIMB_KEY: CLIMB, "up": CLIMB, DIG_KEY: DIG, "down": DIG}
MOST_CARRIED = sum(TOTALS) * OUTLINE.seats[1]
PER_SEAT = ("carried", "banked", "choices")
SEAT_KEYS = ("inside", "chosen", "seats", "late", "dug", "climbed")
RANGES = {
    "dive": range(DIVES + 1),
    "totals": TOTALS,
    "faces": range(1, 7),
    "risk": range(OUTCOMES + 1),
    "share": range(MOST_CARRIED + 1),
    "carried": range(MOST_CARRIED + 1),
    "banked": range(DIVES * MOST_CARRIED + 1),
    "choices": (DIG, CLIMB),
}


class MineBoard(SimultaneousBoard[MineState, MineEvent]):
    shapes = Shapes(MineState, MineEvent, RANGES, PER_SEAT, SEAT_KEYS)
    _shaken_at = 0.0  # when the latest turn was shown, which starts the dust falling
    _deaf_until = 0.0  # until then, a key is taken to be held down or pressed twice
    _too_soon = False  # whether a key has just been ignored for that reason

    def jump(self, latest: CheckedView) -> None:
        super().jump(latest)
        self.scene = scene = Scene.of(self.state)
        scene.you = self.view.mine[0] if len(self.view.mine) == 1 else self.chooser
        scene.signs = {seat: sign for seat in scene.inside if (sign := self._sign(seat))}
        rolls = [event for event in self.events if event["kind"] != "climbed"]
        scene.faces = rolls[-1]["faces"] if rolls else []
        if self.events and (last := self.events[-1])["kind"] == "cave-in":  # it ended the game
            scene.phase, scene.inside = Phase.BURIED, last["seats"]
            for seat in scene.inside:
                scene.carried[seat] = abs(highlight.takings(self.events, seat).get(scene.dive, 0))
        self._too_soon = False

    def _sign(self, seat: int) -> Sign | None:
        """Return the seat's sign. Only a lone player's own choice, or a replay's, is shown."""
        choice = self.state["choices"][seat]
        if choice and self.view.mine in ([seat], []):
            return Sign.DIG if choice == DIG else Sign.CLIMB
        if seat in self.state["chosen"]:
            return Sign.READY
        return Sign.AWAY if self.view.presence[seat] == "away" else None

    def animate(self, events: list[MineEvent]) -> Animation:
        if events == self.events:  # the game has just begun, and `state` already has this haul
            everyone = list(range(len(self.view.seats)))
            nothing = [0 for _ in everyone]
            self.scene = Scene(
                self.state["dive"], [], everyone, nothing, nothing[:], self.scene.you
            )
        yield from Show(self.scene, self.seats, self.feed).play(events)
        self._shaken_at = time.perf_counter()
        # A key that was meant to skip the animation may come just too late.
        self._deaf_until = max(self._deaf_until, self._shaken_at + REPEAT_SECONDS)

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        scene, areas = self.scene, layout.divide(canvas, len(self.view.seats))
        trickled = canvas.clock.progress(self._shaken_at, TRICKLE_SECONDS)
        if scene.phase is not Phase.CHOOSING:
            trickled = scene.progress / 3
        pictures.draw_mine(areas.mine, scene, self.seats, trickled)
        if areas.roster.height:
            draw_roster(areas.roster, scene, self.seats)
        offered = self.chooser is not None and scene.phase is Phase.CHOOSING
        draw_panel(canvas, areas.panel_rows, scene, self.seats, offered)

    def draw_prompt(self, line: Canvas) -> None:
        request = "Climb out, or dig on?"
        if self._too_soon and time.perf_counter() < self._deaf_until:
            request = "Let go for a moment."
            line.clock.wake_at(self._deaf_until)
        elif self._too_soon:
            request = "That was too quick. Choose again."
        elif self.shared:
            request = "Others, look away! Climb out, or dig on?"
        self.draw_request(line, request)

    def draw_highlight(self, canvas: Canvas) -> None:
        best = max(range(len(self.view.seats)), key=self.scene.banked.__getitem__)
        highlight.draw_dives(canvas, self.events, self.seats, best)

    def status(self) -> str:
        return f"Dive {self.scene.dive} of {DIVES}"

    def score(self, seat: int) -> str:
        banked, load = self.scene.banked[seat], self.scene.at_stake(seat)
        return f"{banked} + {load}" if load and not self.view.over else f"{banked} cheese"

    def verdict(self) -> str:
        if self.view.closed or len(self.view.winners) != 1:
            return super().verdict()
        best, second = sorted(self.state["banked"], reverse=True)[:2]
        return f"{self.seats.winner_names()} wins by {best - second} cheese!"

    # Keys

    def hints(self) -> Hints:
        """Neither choice is the main hint, whose key or button also skips an animation."""
        if self.chooser is None:
            return []
        hints = [Hint(CLIMB_KEY, "climb out"), Hint(DIG_KEY, "dig on")]
        return hints[::-1] if self.look.touch else hints  # buttons are laid out from the right

    def press(self, key: str, controls: Controls) -> None:
        action, now = ACTIONS.get(direction(key) or key), time.perf_counter()
        if action is None:
            return
        if now < self._deaf_until or self.chooser is None:
            self._deaf_until, self._too_soon = max(self._deaf_until, now + REPEAT_SECONDS), True
        elif self.choose(action, controls):
            self._deaf_until = time.perf_counter() + FIRST_REPEAT_SECONDS


CHEESE_MINE = GameEntry(
    OUTLINE,
    MineBoard,
    blurb="Dig for more cheese, or climb out before the roof falls in. Everyone chooses at once.",
    cover=cover.draw_cover,
    rules=words.RULES,
    touch_rules=words.TOUCH_RULES,
    opening=remarks.OPENING,
    length="2 min",
)
