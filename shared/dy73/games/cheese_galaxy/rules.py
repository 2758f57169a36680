"""Cheese Galaxy: a race of rockets to square 64."""

from collections.abc import Sequence
from typing import Literal, TypedDict

from dy73.games.events import Throw
from dy73.games.game import Game
from dy73.games.outline import AwardKind, Options, Outline
from dy73.games.rng import Rng

CHEESE_GALAXY = Outline(
    "cheese-galaxy",
    "Cheese Galaxy",
    (2, 4),
    awards=(
        AwardKind("explosions", "Most combustible", "exploded once", "exploded {} times", 1.5),
        AwardKind("gambles", "Nerves of cheese", "took one gamble", "took {} gambles", 6),
        AwardKind("squares taken", "Space pirate", "stole one square", "stole {} squares", 25),
    ),
)
GOAL = 64
CHEESE = frozenset({8, 15, 19, 28, 33, 45, 55, 59})
EXPLODE, CRASH, BLAST, BOOST, JOIN, SWAP = FACES = range(1, 7)
BOOST_SQUARES = 6
NEEDS_TARGET = (JOIN, SWAP)


class GalaxyState(TypedDict):
    positions: list[int]
    turn: int
    choosing: Literal["join", "swap"] | None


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


GalaxyEvent = Throw | Tactics | Choose | Pass


def after_tactics(positions: list[int], seat: int, face: int, target: int = 0) -> list[int]:
    """The new positions. `target` is the chosen seat, for the faces that need one."""
    here = positions[seat]
    if face in (CRASH, BLAST):
        moved = [0 if square == here else square for square in positions]
    else:
        moved = list(positions)
    if face == EXPLODE:
        moved[seat] = 0
    elif face == BLAST:
        moved[seat] = here
    elif face == BOOST:
        moved[seat] = here + BOOST_SQUARES
    elif face in NEEDS_TARGET:
        moved[seat] = positions[target]
        if face == SWAP:
            moved[target] = here
    return moved


class CheeseGalaxy(Game):
    outline = CHEESE_GALAXY

    def __init__(self, seats: int, options: Options, dice: Rng) -> None:
        super().__init__(seats, options, dice)
        self.positions = [0] * seats
        self.turn = 0
        self.face_to_aim: int | None = None  # a rolled 5 or 6 that waits for its target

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
        here = self.positions[seat]
        if action == "pass":
            event = {"kind": "pass", "seat": seat}
        elif self.face_to_aim:
            target = int(action.removeprefix("choose "))
            moved = self.positions = after_tactics(self.positions, seat, self.face_to_aim, target)
            if self.face_to_aim == SWAP:  # joining takes nothing from anyone
                self.feats[seat, "squares taken"] += max(moved[seat] - here, 0)
            self.face_to_aim = None
            event = {"kind": "choose", "seat": seat, "target": target, "positions": list(moved)}
        else:
            [face] = self.roll_dice(seat, 1)
            self.feats[seat, "gambles"] += here not in CHEESE
            if face in NEEDS_TARGET:
                self.face_to_aim = face
            else:
                before, self.positions = self.positions, after_tactics(self.positions, seat, face)
                for each, square in enumerate(self.positions):
                    self.feats[each, "explosions"] += square < before[each]
            event = {"kind": "tactics", "seat": seat, "face": face, "positions": self.positions[:]}
        if self.face_to_aim or self._check_for_win():
            return [event]
        self.turn = (seat + 1) % self.seats
        return [event, self._fairies_roll()]

    def _fairies_roll(self) -> Throw:
        """Every turn opens with this move, which the player does not have to ask for."""
        [face] = self.roll_dice(self.turn, 1)
        square = self.positions[self.turn] = self.positions[self.turn] + face
        self._check_for_win()
        return {"kind": "roll", "seat": self.turn, "faces": [face], "square": square}

    def _check_for_win(self) -> bool:
        if self.positions[self.turn] >= GOAL:
            self.winners = [self.turn]
        return self.winners is not None

    def result(self, seat: int) -> int:
        return self.positions[seat]

    def state(self) -> GalaxyState:
        face = self.face_to_aim
        return {
            "positions": self.positions[:],
            "turn": self.turn,
            "choosing": None if face is None else "join" if face == JOIN else "swap",
        }
