"""The move that a player is putting together, and what their own cup says of it."""

from dy73.games.liars_dice import FACES, Bid, chance_of, least_quantity, matching

COMFORTABLE = 0.8  # the chance that an opening bid should keep
HOPELESS = 0.15


class BidPicker:
    """It starts on the raise that is likeliest to be true, unless a call is plainly better."""

    def __init__(self, cup: list[int], total: int, last: Bid | None) -> None:
        self.last = last
        self._cup = cup
        self._total = total
        self._faces = [face for face in FACES if self._least(face) <= total]
        self.face: int | None = None  # None is a call
        self.quantity = 0
        self._wanted = 0  # the quantity that was asked for, which some faces may not allow
        self.pick(max(self._faces, key=self._strength, default=None))
        while not last and self.face and self.chance(self.quantity + 1, self.face) > COMFORTABLE:
            self.add(1)
        if last and self.face:
            truth = self.chance(last["quantity"], last["face"])
            if not truth or (truth < 0.5 and self.chance(self.quantity, self.face) < HOPELESS):
                self.pick(None)

    def _strength(self, face: int) -> tuple[float, int]:
        return self.chance(self._least(face), face), matching(self._cup, face)

    def chance(self, quantity: int, face: int) -> float:
        """That such a bid is true, going by this cup alone."""
        return chance_of(quantity - matching(self._cup, face), self._total - len(self._cup))

    @property
    def options(self) -> list[int | None]:
        """From left to right."""
        return [*self._faces, *[None] * bool(self.last)]

    @property
    def action(self) -> str:
        return f"bid {self.quantity} {self.face}" if self.face else "call"

    def pick(self, face: int | None) -> None:
        if face in self.options:
            self.face = face
            self.quantity = max(self._wanted, self._least(face)) if face else 0

    def move(self, step: int) -> None:
        options = self.options
        self.pick(options[min(max(options.index(self.face) + step, 0), len(options) - 1)])

    def add(self, step: int) -> None:
        if self.face:
            least = self._least(self.face)
            self._wanted = self.quantity = min(max(self.quantity + step, least), self._total)

    def _least(self, face: int) -> int:
        return least_quantity(
            (last["quantity"], last["face"]) if (last := self.last) else None, face
        )
