"""Cheese Galaxy: a race of rockets to square 64.

Each turn opens with the fairies' roll, which moves the player's rocket. The player may then roll
the tactics die, and must do so if the rocket landed on cheese.
"""

from collections.abc import Sequence
from typing import Literal, TypedDict

from dy73.games.game import Game
from dy73.games.outline import AwardKind, Options, Outline
from dy73.games.rng import Rng

EXPLOSIONS = AwardKind("explosions", "Most combustible", "exploded once", "exploded {} times", 1.5)
GAMBLES = AwardKind("gambles", "Nerves of cheese", "took one gamble", "took {} gambles", 6)
THEFTS = AwardKind("squares taken", "Space pirate", "stole one square", "stole {} squares", 25)
AWARDS = (EXPLOSIONS, GAMBLES, THEFTS)
CHEESE_GALAXY = Outline("cheese-galaxy", "Cheese Galaxy", (2, 4), awards=AWARDS)

GOAL = 64
CHEESE = frozenset({8, 15, 19, 28, 33, 45, 55, 59})
EXPLODE, CRASH, BLAST, BOOST, JOIN, SWAP = FACES = range(1, 7)  # of the tactics die
BOOST_SQUARES = 6
NEEDS_TARGET = (JOIN, SWAP)


class GalaxyState(TypedDict):
    positions: list[int]
    turn: int
    choosing: Literal["join", "swap"] | None


class FairiesRoll(TypedDict):
    kind: Literal["roll"]
    seat: int
    faces: list[int]
    square: int  # where the rocket landed


class Tactics(TypedDict):
    kind: Literal["tactics"]
    seat: int
    face: int
    positions: list[int]  # after the die took effect


class Choose(TypedDict):
    kind: Literal["choose"]
    seat: int
    target: int
    positions: list[int]


class Pass(TypedDict):
    kind: Literal["pass"]
    seat: int


GalaxyEvent = FairiesRoll | Tactics | Choose | Pass


def after_tactics(positions: list[int], seat: int, face: int, target: int = 0) -> list[int]:
    """Return the positions after a tactics roll. `target` is the seat chosen for JOIN or SWAP."""
    here = positions[seat]
    moved = list(positions)
    if face == EXPLODE:
        moved[seat] = 0
    elif face in (CRASH, BLAST):  # all on this square go back, but a blast spares the roller
        moved = [0 if square == here else square for square in positions]
        moved[seat] = here if face == BLAST else 0
    elif face == BOOST:
        moved[seat] = here + BOOST_SQUARES
    elif face == JOIN:
        moved[seat] = positions[target]
    elif face == SWAP:
        moved[seat], moved[target] = positions[target], here
    return moved


class CheeseGalaxy(Game):
    outline = CHEESE_GALAXY

    def __init__(self, seats: int, options: Options, dice: Rng) -> None:
        super().__init__(seats, options, dice)
        self.positions = [0] * seats
        self.turn = 0
        self.face_to_aim: int | None = None  # a JOIN or SWAP that is waiting for its target
        self.furthest = 0  # the furthest square that any rocket has reached

    def actions(self, seat: int) -> Sequence[str]:
        if seat != self.turn:
            return ()
        if self.face_to_aim:
            return [f"choose {other}" for other in range(self.seats) if other != seat]
        return ("tactics",) if self.positions[seat] in CHEESE else ("tactics", "pass")

    def apply_server_action(self, action: str) -> list[GalaxyEvent]:
        return [self._fairies_roll()]

    def apply(self, seat: int, action: str) -> list[GalaxyEvent]:
        event: GalaxyEvent
        before = self.positions[seat]
        if action == "pass":
            event = {"kind": "pass", "seat": seat}
        elif self.face_to_aim:
            event = self._aim(seat, self.face_to_aim, int(action.removeprefix("choose ")))
        else:
            event = self._roll_tactics(seat)
        self.feats[seat, "short cuts"] += self.positions[seat] > before
        if self.face_to_aim or self._check_for_win():
            return [event]
        self.turn = (seat + 1) % self.seats
        return [event, self._fairies_roll()]

    def _fairies_roll(self) -> FairiesRoll:
        [face] = self.roll_dice(self.turn, 1)
        square = self.positions[self.turn] = self.positions[self.turn] + face
        self.feats[self.turn, "miles"] += face
        self.feats[self.turn, "cheese squares"] += square in CHEESE
        self._check_for_win()
        return {"kind": "roll", "seat": self.turn, "faces": [face], "square": square}

    def _roll_tactics(self, seat: int) -> Tactics:
        [face] = self.roll_dice(seat, 1)
        if self.positions[seat] not in CHEESE:
            self.feats[seat, GAMBLES.feat] += 1
        if face in NEEDS_TARGET:
            self.face_to_aim = face
        else:
            before, self.positions = self.positions, after_tactics(self.positions, seat, face)
            for rocket, square in enumerate(self.positions):
                if square < before[rocket]:
                    self.feats[rocket, EXPLOSIONS.feat] += 1
        return {"kind": "tactics", "seat": seat, "face": face, "positions": self.positions[:]}

    def _aim(self, seat: int, face: int, target: int) -> Choose:
        if face == SWAP:  # joining takes nothing from anyone
            gain = self.positions[target] - self.positions[seat]
            self.feats[seat, THEFTS.feat] += max(gain, 0)
        self.positions = after_tactics(self.positions, seat, face, target)
        self.face_to_aim = None
        return {"kind": "choose", "seat": seat, "target": target, "positions": self.positions[:]}

    def _check_for_win(self) -> bool:
        self.furthest = max(self.furthest, self.positions[self.turn])
        if self.positions[self.turn] >= GOAL:
            self.winners = [self.turn]
        return self.winners is not None

    def is_half_over(self) -> bool:
        return 2 * self.furthest >= GOAL

    def result(self, seat: int) -> int:
        return self.positions[seat]

    def state(self) -> GalaxyState:
        state: GalaxyState = {"positions": self.positions[:], "turn": self.turn, "choosing": None}
        if self.face_to_aim:
            state["choosing"] = "join" if self.face_to_aim == JOIN else "swap"
        return state
