"""The one error that an expression can cause."""


class DiceError(ValueError):
    """`message` is one sentence; `position` is the index in the expression that it is about."""

    def __init__(self, message: str, position: int = 0) -> None:
        super().__init__(message, position)
        self.message = message
        self.position = position

    def __str__(self) -> str:
        return f"At character {self.position + 1}: {self.message}"


class NotationError(DiceError):
    """Text that is not our notation. `advice.py` looks at it for what was meant."""

    def __init__(self, position: int, message: str = "") -> None:
        general = "Try a modifier such as kh1, r1, !, >5 or adv, or put a space before a comment."
        super().__init__(message or general, position)
