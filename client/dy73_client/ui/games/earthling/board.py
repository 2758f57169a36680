"""The board, and its entry in the menu."""

from dy73.games.earthling import EARTHLING as OUTLINE
from dy73.games.earthling import EarthlingState, Verdict
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.hints import Hint, Hints
from dy73_client.ui.table.board import Animation, Controls, Shapes
from dy73_client.ui.table.game_entry import GameEntry
from dy73_client.ui.table.simultaneous import SimultaneousBoard


class EarthlingBoard(SimultaneousBoard[EarthlingState, Verdict]):
    shapes = Shapes(EarthlingState, Verdict)

    def draw(self, canvas: Canvas) -> None:
        for seat in range(len(self.view.seats)):
            canvas.put(2, 1 + seat, self.score(seat))

    def draw_prompt(self, line: Canvas) -> None:
        self.draw_request(line, "Choose.")

    def score(self, seat: int) -> str:
        return f"{self.state['scores'][seat]} points"

    def animate(self, events: list[Verdict]) -> Animation:
        yield 0.5

    def hints(self) -> Hints:
        return [Hint("Enter", "choose", main=True)] if self.view.actions else []

    def press(self, key: str, controls: Controls) -> None:
        if key == "enter" and self.view.actions:
            self.choose(self.view.actions[0], controls)


EARTHLING = GameEntry(
    OUTLINE, EarthlingBoard, "A game.", lambda canvas, progress: None, "Rules.", length="5 min"
)
