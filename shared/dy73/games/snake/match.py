"""A match of Arena or Trails: rounds and scores."""

from dy73.games.rng import Rng
from dy73.games.snake.arena import Arena
from dy73.games.snake.field import WHOLE, Start, point_of
from dy73.games.snake.types import SnakeEvent, SnakeState
from dy73.games.snake.walls import Walls
from dy73.wire.patch import Change


class Match:
    def __init__(self, seats: int, trails: bool, wins_needed: int, dice: Rng) -> None:
        self.trails = trails
        self.wins_needed = wins_needed
        self.dice = dice
        self.scores = [0] * seats  # food eaten, or in Trails cells travelled
        self.wins = [0] * seats
        self.outlasted = [0] * seats  # how many rivals each snake has outlived, over all rounds
        self.round = 0

    def new_round(self, starts: list[Start], walls: Walls | None = None) -> None:
        self.arena = Arena(starts, self.trails, self.dice)
        self.walls = walls
        self.snakes = self.arena.snakes
        self.round += 1
        self.round_over = False

    def move(self, changes: list[Change]) -> list[SnakeEvent]:
        events = self.arena.move(changes)
        if self.walls:
            events += self.walls.advance(self.arena, changes)
        alive = [seat for seat, snake in enumerate(self.snakes) if snake.alive]
        eaters = [event["seat"] for event in events if event["kind"] == "eat"]
        crashes = sum(event["kind"] == "crash" for event in events)
        for seat in alive:
            self.outlasted[seat] += crashes
        for seat in alive if self.trails else eaters:
            self.scores[seat] += 1
            changes.append(("set", ("snakes", seat, "score"), self.scores[seat]))
        # Alone, a snake plays until it dies or fills the field.
        if not self.arena.free or len(alive) < min(2, len(self.snakes)):
            self.round_over = True
            best = alive if len(alive) == 1 else []
            for seat in best:
                self.wins[seat] += 1
                changes.append(("set", ("snakes", seat, "wins"), self.wins[seat]))
            events.append({"kind": "round", "round": self.round, "best": best})
        return events

    def winners(self) -> list[int] | None:
        """Return the match's winners at the end of a round, or None if another round follows."""
        if len(self.wins) == 1 or self.wins_needed == 1:
            return [seat for seat, wins in enumerate(self.wins) if wins]
        return [seat for seat, wins in enumerate(self.wins) if wins == self.wins_needed] or None

    def state(self, tick: int, countdown: int) -> SnakeState:
        state: SnakeState = {
            "tick": tick,
            "food": [point_of(piece) for piece in self.arena.food],
            "snakes": [
                {
                    "body": [point_of(cell) for cell in snake.body],
                    "heading": snake.heading,
                    "alive": snake.alive,
                    "score": self.scores[seat],
                    "wins": self.wins[seat],
                }
                for seat, snake in enumerate(self.snakes)
            ],
            "field": self.walls.field if self.walls else list(WHOLE),
            "round": self.round,
            "countdown": countdown,
            "trail": [],
        }
        if self.walls:
            state["closing"] = self.walls.closing
        return state
